"""One member's worst, against a server with the default limits, while someone reads another game.

`make limits` prints that reader's longest wait, and the largest process's peak of memory.
"""

import os
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL
from types import SimpleNamespace

import psutil
import pytest
import requests
from PIL import Image

from forum.web.gateway.exchange import UNASKED
from tests.deploy.topology import CADDYFILE, KEEP_TO_ITSELF
from tests.events.audit.forging import archive_of
from tests.support.people import Person
from tests.support.servers import ROLLBOOK, eventually, free_port, listening, running, serving
from tests.support.slow_clients import answer_on, bearer, begun

pytestmark = pytest.mark.long

LONGEST_WAIT, MOST_MEMORY = 1, 300
"""In seconds, and in MiB for each process."""

PROSE = "All work and no play. " * 2000


@pytest.fixture
def serve(app, table, env, tmp_path):
    """Gives a server of one web process, on which `watched` loads are put."""
    cy = Person(app, "cy")
    game = cy.api("POST", "/games", name="Elsewhere", system="freeform")["id"]
    thread = cy.api("POST", f"/games/{game}/threads", title="A quiet place")["id"]
    for _ in range(20):
        cy.post(thread, "Words. [roll 2d6]")
    cookies = {who: {"rollbook": who.browser.get_cookie("rollbook").value} for who in (cy, table.gale)}

    @contextmanager
    def started(*, proxied=False):
        limited = env | {"ROLLBOOK_RATE_LIMITS": "on", "ROLLBOOK_PROXIES": str(int(proxied))}
        with serving(limited, "serve", "--processes", "1") as server, ExitStack() as opened:
            url = opened.enter_context(caddy_before(server.url, tmp_path)) if proxied else server.url
            others = [f"{url}/threads/{thread}", f"{url}/healthz"]

            def get(path):
                sender = (
                    {"headers": bearer(table.gale)} if "/api/" in path else {"cookies": cookies[table.gale]}
                )
                answer = requests.get(url + path, timeout=600, **sender)
                assert answer.status_code == 200, (path, answer.text[:300])
                return answer

            yield SimpleNamespace(
                url=url,
                get=get,
                cookie={"Cookie": f"rollbook={cookies[table.gale]['rollbook']}"},
                begin=lambda path, *more: opened.enter_context(begun(url + path, *more)),
                watched=lambda name: watched(name, server, others, cookies[cy]),
            )

    return started


@contextmanager
def caddy_before(upstream, folder):
    port = free_port()
    (folder / "Caddyfile").write_text(CADDYFILE.read_text().replace("{\n", KEEP_TO_ITSELF, 1))
    env = {"SITE": f"http://127.0.0.1:{port}", "UPSTREAMS": upstream.removeprefix("http://")}
    env |= {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "PATH": os.environ["PATH"]}
    with running("caddy", "run", "--config", folder / "Caddyfile", env=env):
        eventually(lambda: listening(port))
        yield env["SITE"]


@contextmanager
def watched(name, server, pages, cookies):
    processes, over = psutil.Process(server.pid).children(recursive=True), threading.Event()
    for process in processes:
        Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # starts its peak of memory afresh

    def wait_for(page):
        began = time.monotonic()
        assert requests.get(page, cookies=cookies, allow_redirects=False, timeout=60).status_code == 200
        return time.monotonic() - began

    def read_on():
        waits = []
        while not over.wait(0.1) or len(waits) < 10:
            waits += map(wait_for, pages)
        return max(waits)

    wait_for(pages[0])
    with ThreadPoolExecutor() as pool:
        reader = pool.submit(read_on)
        try:
            yield
        finally:
            over.set()
    peak = max(map(peak_of, processes))
    print(f"\n{name}: {reader.result():.2f} s, {peak} MiB", end="")
    assert reader.result() < LONGEST_WAIT
    assert peak <= MOST_MEMORY


def at_once(count, work):
    with ThreadPoolExecutor(count) as pool:
        return [each.result() for each in [pool.submit(work) for _ in range(count)]]


def peak_of(process):
    """In MiB. One that has ended has none."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) // 1024 if found else 0


def rebuild_and_audit(table, env):
    archive = table.site.settings.data / "game.jsonl"
    archive.write_bytes(archive_of(table.site, table.game, table.gale.account.id))
    for command, subject in (("replay", table.game), ("verify", archive)):
        peak = 0
        with running(ROLLBOOK, command, subject, env=env, stdout=DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, peak_of(process))
                time.sleep(0.02)
        print(f"\nrollbook {command}: {peak} MiB", end="")
        assert (process.returncode, 0 < peak <= MOST_MEMORY) == (0, True)


@pytest.mark.parametrize("proxied", [False, True])
def test_bodies_that_trickle_in(serve, table, proxied):
    form = {"Content-Length": 200, "Content-Type": "application/x-www-form-urlencoded"}
    photo = bearer(table.ann) | {"Content-Length": 5_000_000}
    with serve(proxied=proxied) as site, site.watched("300 guests and 90 uploads that trickle"):
        slow = [site.begin("/login", "POST", form, b"user") for _ in range(300)]
        upload = f"/api/games/{table.game}/images"
        slow += [site.begin(upload, "POST", photo, bytes(2 * UNASKED)) for _ in range(90)]
        for _ in range(3):
            time.sleep(1)
            for each in slow:
                each.sendall(b"a")


def test_a_long_game_that_is_exported_and_read_slowly(serve, table, env):
    for _ in range(150):
        table.ann.post(table.thread, PROSE + "[roll 3d6]" * 20)
    game, gale = f"/api/games/{table.game}", bearer(table.gale)
    with serve() as site:
        with site.watched("eight exports of the story"):
            stories = at_once(8, lambda: site.get(f"{game}/export/story").text.count("All work"))
        assert stories == [150 * 2000] * 8
        with site.watched("sixty readers who stall"):
            whole = [site.begin(f"/threads/{table.thread}/whole", "GET", site.cookie) for _ in range(20)]
            for path, count in (("export", 5), ("rolls.csv", 5)):
                files = [site.begin(f"{game}/{path}", "GET", gale) for _ in range(count)]
            for _ in range(30):
                site.begin(f"/api/threads/{table.thread}/posts", "GET", gale)
            assert answer_on(files[-1])[1].count(b"\n") == 1 + 150 * 20
            assert answer_on(whole[0])[1].count(b"All work") == 150 * 2000
    rebuild_and_audit(table, env)


def test_fourteen_large_photos(serve, table):
    Image.effect_noise((1500, 1000), 30).resize((6000, 4000)).convert("RGB").save(photo := BytesIO(), "JPEG")
    with serve() as site, site.watched("fourteen photos of 24 million pixels"):
        upload = f"{site.url}/api/games/{table.game}/images"
        answers = at_once(14, lambda: requests.post(upload, photo.getvalue(), headers=bearer(table.ann)))
    assert {answer.status_code for answer in answers} == {201}


def test_twenty_posts_of_a_hundred_thousand_dice(serve, table, env):
    text, game = "[roll 1000d6]" * 100, f"games/{table.game}"
    for _ in range(18):
        table.ann.post(table.thread, text)
    with serve() as site:
        posts = f"/api/threads/{table.thread}/posts"
        with site.watched("posting them"):
            for _ in range(2):
                assert requests.post(site.url + posts, json={"text": text}, headers=bearer(table.ann)).ok
        with site.watched("four of their page at once"):
            assert max(at_once(4, lambda: len(site.get(f"/threads/{table.thread}").content))) < 3_000_000
        receipts = f"/api/{game}/receipts?rolls={','.join(map(str, range(1, 500, 100)))}"
        for path in (posts, receipts, f"/{game}/rolls", f"/api/{game}/rolls", f"/{game}/rolls.csv"):
            with site.watched(path.partition("?")[0].replace(table.game, "…")):
                site.get(path)
    rebuild_and_audit(table, env)


def test_a_post_with_376_edits(serve, table, env):
    post = table.gale.post(table.thread, PROSE)["id"]
    for edit in range(376):
        table.gale.api("PATCH", f"/posts/{post}", text=f"{edit} {PROSE}")
    with serve() as site, site.watched("its history, four times in each form"):
        assert max(at_once(4, lambda: len(site.get(f"/posts/{post}/history").content))) < 1_000_000
        assert max(at_once(4, lambda: len(site.get(f"/api/posts/{post}/history?skip=0").content))) < 600_000
        assert (
            at_once(4, lambda: len(site.get(f"/api/posts/{post}/history").json()["revisions"])) == [377] * 4
        )
    rebuild_and_audit(table, env)


def test_the_actions_of_500_npcs(serve, table, env):
    rolls = {
        f"roll-{n}-{part}": value
        for n in range(1, 21)
        for part, value in (("name", f"Roll {n}"), ("dice", "1d20"))
    }
    for number in range(500):
        table.gale.api("POST", f"/games/{table.game}/forms/npc", answers=rolls | {"name": f"Goblin {number}"})
    actions = f"/api/games/{table.game}/actions"
    with serve() as site, site.watched("their actions, whole and by the page, and the game's pages"):
        assert min(at_once(4, lambda: len(site.get(actions).json()["offers"]))) >= 500
        assert len(site.get(f"{actions}?skip=0").content) < 600_000
        for page in (f"/games/{table.game}", f"/threads/{table.thread}"):
            at_once(4, lambda page=page: site.get(page))
    rebuild_and_audit(table, env)


def test_a_purge_that_holds_the_database(serve, table):
    table.ann.post(table.thread, "News.")
    with serve() as site, ThreadPoolExecutor(12) as pool:
        posts = f"{site.url}/api/threads/{table.thread}/posts"
        with table.site.database.write(), site.watched("twelve posts that wait, and a page that is unread"):
            senders = [bearer(who) for who in (table.ann, table.bo, table.gale)] * 4
            waiting = [pool.submit(requests.post, posts, json={"text": "Soon."}, headers=h) for h in senders]
            assert "News." in site.get(f"/threads/{table.thread}").text
        assert {each.result().status_code for each in waiting} == {201}
