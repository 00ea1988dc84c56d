"""The thread page, posting, memory and the weight of a page's scripts and styles, beside FlaskBB's."""

import gzip
import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urljoin

from bench import report
from bench.baseline.usage import Usage
from bench.client import Client, member
from bench.load import SERIAL, rate, request
from bench.prose import long_post
from bench.sites import Workshop, busy_thread

PAGES = 100


class Figures(NamedTuple):
    page: float
    every_page: float
    posts: float
    memory: int
    assets: int


def run(shop: Workshop) -> None:
    env, games = shop.copy(busy_thread)
    with shop.serving(env) as server:
        players, thread = [member(server.url, number) for number in (1, 2)], games["thread"].address
        page = players[0].get(f"{thread}?page={PAGES}").body
        assert (page.count(b'class="act-roll'), page.count(b'class="whisper"')) == (20, 4)
        forms = [
            {"text": f"{text}\n\n[roll Athletics + Physical: try {SERIAL}]", "voice": n % 2 + 1}
            # With `known` the server looks for posts that the writer missed, and with this one it finds none.
            | {"key": SERIAL, "known": 10**8}
            for n, text in enumerate(_texts())
        ]
        ours = _measure(server, players, thread, forms, 303)
    with shop.peers.flaskbb(shop.scratch) as server:
        thread = "/topic/1-story"
        players = [Client(server.url, f"member{n}", "/auth/login").take_token(thread) for n in (1, 2)]
        forms = [{"content": text, "submit": "Reply"} for text in _texts()]
        theirs = _measure(server, players, thread, forms, 302)
    _show(ours, theirs)


def _measure(server: Any, players: list[Client], thread: str, forms: list[Any], posted: int) -> Figures:
    reader, url = players[0], server.url
    pages = [f"{thread}?page={number}" for number in range(1, PAGES + 1)]
    assert reader.get(pages[-1]).body.count(b"<blockquote>") == 20
    assets = _assets(reader, pages[-1])
    best = max(rate(url, [request(reader, page)], 4, 200) for page in (pages[0], pages[-1]))
    every = rate(url, [request(reader, page) for page in pages], 4, 200)
    posts = rate(url, [request(players[n % 2], thread, form) for n, form in enumerate(forms)], 2, posted)
    return Figures(best, every, posts, Usage(server.pid).memory(), assets)


def _texts() -> list[str]:
    return [f"{long_post(Random())} {SERIAL}" for _ in range(200)]


def _assets(client: Client, page: str) -> int:
    """The gzipped size of the page's scripts and styles, and of every module that those may import."""
    html = client.get(page).body.decode()
    waiting = re.findall(r'<(?:script[^>]*src|link[^>]*href)="(/[^"]*\.(?:js|css)\b[^"]*)"', html)
    sizes: dict[str, int] = {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            sizes[path] = len(gzip.compress(body := client.get(path).body))
            imports = re.findall(r"""(?:from|import)\s*\(?["'](\.\.?/[\w./-]+\.js)["']""", body.decode())
            waiting += [urljoin(path, each) for each in imports]
    return sum(sizes.values())


def _show(ours: Figures, theirs: Figures) -> None:
    def row(what: str, field: str, shown: Callable[[float], str] = "{:,.0f}/s".format) -> tuple[str, ...]:
        mine, peer = getattr(ours, field), getattr(theirs, field)
        return what, shown(mine), shown(peer), f"{mine / peer:.2f}x"

    rows = [
        row("Each of a thread's 100 pages in turn, signed in", "every_page"),
        row("One of them again and again", "page"),
        row("Posting, two clients", "posts"),
        row("Memory (PSS) of all its processes", "memory", report.mib),
        row("Scripts and styles, gzipped", "assets", lambda size: f"{size / 1000:.1f} kB"),
    ]
    report.table("Beside FlaskBB", ["", "Rollbook", "FlaskBB", "Ratio"], rows)
