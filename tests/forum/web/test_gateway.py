"""Against the real web server, with more slow clients than it has threads."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from types import SimpleNamespace

import pytest
import requests

from events import disk
from forum.web.gateway import transfers
from forum.web.gateway.exchange import AT_ONCE, UNASKED
from forum.web.limits import policy
from forum.web.sizes import LARGEST_REQUEST
from tests.support.people import csrf_token
from tests.support.servers import eventually, serving
from tests.support.slow_clients import answer_on, bearer, begun


def test_slow_clients_and_waiting_writes_hold_up_nobody_and_are_answered_in_full(table, env):
    prose = "All work and no play. " * 2000
    for _ in range(8):
        table.ann.post(table.thread, prose)
    post, ann = json.dumps({"text": prose}).encode(), bearer(table.ann)
    session = {"rollbook": table.ann.browser.get_cookie("rollbook").value}
    form = {"csrf_token": csrf_token(table.ann.page("/games/new")), "text": prose}
    limited = env | {"ROLLBOOK_RATE_LIMITS": "on"}
    with serving(limited, "serve", "--processes", "1", "--no-worker") as server, ExitStack() as opened:
        posts, page = f"{server.url}/api/threads/{table.thread}/posts", f"{server.url}/threads/{table.thread}"
        read = partial(requests.get, posts, headers=bearer(table.bo), timeout=20)

        def begin(*request):
            return opened.enter_context(begun(*request))

        guests = [begin(f"{server.url}/login", "POST", {"Content-Length": 9}, b"user") for _ in range(30)]
        readers = [begin(posts, "GET", bearer(table.gale)) for _ in range(10)]
        readers.append(begin(f"{server.url}/api/games/{table.game}/export/story", "GET", bearer(table.gale)))
        sized = ann | {"Content-Length": len(post)}
        senders = [begin(posts, "POST", sized, post[: UNASKED + 1]) for _ in range(policy.UNDER_WAY)]
        assert len(read().content) > AT_ONCE

        eventually(lambda: requests.get(f"{server.url}/api/account", headers=ann).status_code == 429)
        busy = requests.post(page, form | {"text": "Kept."}, cookies=session)
        assert (busy.status_code, busy.headers["Retry-After"]) == (429, "5")
        assert "busy with your other requests" in busy.text
        assert "Kept.</textarea>" in busy.text
        for _ in range(policy.GIVEN_BACK + 1):
            long = requests.post(page, form, cookies=session, timeout=20)
            assert (long.status_code, f"{prose}</textarea>" in long.text) == (429, True)
        typed = {"Cookie": f"rollbook={session['rollbook']}", "Content-Length": 10**6}
        flood = [begin(page, "POST", typed, bytes(UNASKED + 1)) for _ in range(policy.GIVEN_BACK)]

        def is_past_giving_back():
            # The last try may have overtaken one of the flood, which was then turned away.
            flood.append(begin(page, "POST", typed, bytes(UNASKED + 1)))
            return "Go back to the form" in requests.post(page, form, cookies=session, timeout=20).text

        eventually(is_past_giving_back)
        for sender in senders[1:] + flood:
            sender.close()
        eventually(lambda: requests.get(f"{server.url}/api/account", headers=ann).status_code == 200)

        senders[0].sendall(post[UNASKED + 1 :])
        assert answer_on(senders[0])[0] == 201
        guests[0].sendall(b"name=")
        assert answer_on(guests[0])[0] == 400
        assert [answer_on(each)[1].count(b"All work") >= 8 * 2000 for each in readers[-2:]] == [True, True]
        assert requests.get(f"{page}/whole", cookies=session, timeout=20).text.count("All work") == 9 * 2000

        # Bodies of no stated length.
        assert requests.post(posts, iter([post[:9], post[9:]]), headers=ann).status_code == 201
        endless = begin(posts, "POST", ann | {"Transfer-Encoding": "chunked"}, b"%x\r\n" % 10**9)
        endless.sendall(bytes(LARGEST_REQUEST + 1))
        assert answer_on(endless)[0] == 413
        assert requests.post(posts, bytes(30_000_000), headers=ann, timeout=20).status_code == 413
        upload = f"{server.url}/api/games/{table.game}/images"
        assert answer_on(begin(upload, "POST", {"Content-Length": 10**7}, bytes(UNASKED + 1)))[0] == 401

        with ThreadPoolExecutor(12) as pool:
            with table.site.database.write():
                write = partial(requests.post, posts, json={"text": "Soon."}, headers=ann)
                waiting = [pool.submit(write) for _ in range(12)]
                assert [read().status_code for _ in range(5)] == [200] * 5
                assert not any(each.done() for each in waiting)
            assert {each.result().status_code for each in waiting} == {201}


def test_a_page_is_marked_read_after_it_has_been_sent(table, env):
    table.gale.post(table.thread, "News.")
    session = {"rollbook": table.ann.browser.get_cookie("rollbook").value}
    with serving(env, "serve", "--processes", "1", "--no-worker") as server:

        def is_unread():
            return 'id="unread"' in requests.get(f"{server.url}/threads/{table.thread}", cookies=session).text

        assert is_unread()
        eventually(lambda: not is_unread())


@pytest.mark.parametrize(("each_time", "given_up_after"), [(0, 60), (50, 70), (250, 110), (5000, None)])
def test_a_sender_is_given_up_once_it_falls_a_minute_behind(tmp_path, monkeypatch, each_time, given_up_after):
    clock, asked, failures = SimpleNamespace(now=0), [], []
    stopped = SimpleNamespace(monotonic=lambda: clock.now)
    monkeypatch.setattr(transfers, "time", stopped)
    monkeypatch.setattr(transfers.Deadlines, "_watch", lambda _: None)
    reader = SimpleNamespace(read=lambda arrived, _: asked.append(arrived) or (lambda: None))
    deadlines, protocol = transfers.Deadlines(), SimpleNamespace(reader=lambda: reader)
    incoming = transfers.Incoming(
        protocol, deadlines, tmp_path, lambda status, _: failures.append((status, clock.now))
    )
    with incoming.file:
        incoming.receive(10**9, pytest.fail)
        for clock.now in range(10, 1000, 10):
            deadlines.expire(clock.now)
            asked[-1](bytes(10 * each_time), False)
    assert failures == ([(408, given_up_after)] if given_up_after else [])


@pytest.mark.parametrize(
    ("size", "short_by", "ending"),
    [(transfers.IN_MEMORY, 1, "whole"), (transfers.IN_MEMORY + 1, 1, 503), (10**6, 0, "whole")],
)
def test_an_upload_leaves_room_on_the_disk_for_posts(tmp_path, monkeypatch, size, short_by, ending):
    usage, endings = SimpleNamespace(free=disk.KEPT_FREE + size - short_by), []
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: usage)
    monkeypatch.setattr(transfers.Deadlines, "_watch", lambda _: None)
    reader = SimpleNamespace(read=lambda arrived, _: arrived(bytes(size), True))
    protocol = SimpleNamespace(reader=lambda: reader)
    incoming = transfers.Incoming(
        protocol, transfers.Deadlines(), tmp_path, lambda status, _: endings.append(status)
    )
    with incoming.file:
        incoming.receive(10**9, partial(endings.append, "whole"))
    assert endings == [ending]


def test_a_large_file_is_refused_before_it_takes_the_room_that_posts_need(table, monkeypatch):
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: SimpleNamespace(free=disk.KEPT_FREE))
    export = partial(table.gale.request, "GET", f"/games/{table.game}/export")
    assert export().status_code == 200
    for _ in range(7):
        table.ann.post(table.thread, "All work and no play. " * 2000)
    form = {"archive": (BytesIO(bytes(10**6)), "game.jsonl")}
    for refused in (export(), table.gale.browser.post("/games/import", data=form)):
        assert (refused.status_code, "disk is too full" in refused.text) == (503, True)
