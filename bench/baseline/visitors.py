"""Two players in a long thread, and the bursts of requests that they send."""

import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from bench.baseline.releases import Release
from bench.baseline.usage import Usage
from bench.client import member
from bench.load import SERIAL, Burst, burst, request
from bench.prose import long_post
from bench.sites import Played
from events.log.hashing import commit_nonce
from events.reading.threads import PAGE
from tests.support.signers import Signer, leaf_of, text

PAGES, SECONDS = 100, 2
TOO_MANY_PAGES = 300
"""For a process to remember their posts until it comes round to them again."""


class Cost(NamedTuple):
    """Of one request or command, in seconds. Requests that overlap share their time."""

    time: float
    cpu: float


class Visitors:
    def __init__(self, server: Any, played: Played, signs: bool, rolls: bool = True) -> None:
        self._url, self._played, self._rolls = server.url, played, rolls
        self._players = [member(server.url, number) for number in (1, 2)]
        self._signers = [Signer(each, played.game).added() for each in self._players if signs]
        self._texts = [
            f"{long_post(Random())}\n\n[roll Athletics + Physical: try {SERIAL}]" for _ in range(200)
        ]
        page = self._players[0].get(f"{played.address}?page={PAGES}").body
        assert page.count(b"<blockquote>") == PAGE
        self.usage, self._posts = Usage(server.pid), PAGES * PAGE

    def can(self, load: "Callable[[Visitors], Cost]") -> bool:
        return self._rolls or load != Visitors.post_as_scripts_do

    def read_pages(self, count: int = PAGES) -> Cost:
        pages = [request(self._players[0], f"{self._played.address}?page={n + 1}") for n in range(count)]
        return self._cost(lambda: burst(self._url, pages, 4, 200, SECONDS))

    def read_forgotten_pages(self) -> Cost:
        while self._posts < TOO_MANY_PAGES * PAGE:
            self.post()
        return self.read_pages(TOO_MANY_PAGES)

    def read_last_page(self) -> Cost:
        """Through two pages' worth of posts. The time of posting is left out, and so is the worker's."""
        reader, writer = self._players
        costs = []
        for number in range(40):
            typed = self._texts[number].replace(SERIAL, serial := secrets.token_hex(4))
            posted = writer.must("POST", self._played.address, {"text": typed, "voice": 2, "key": serial})
            before = self.usage.web_cpu()
            page = reader.get(posted.location.partition("#")[0])
            time.sleep(0.002)  # It is marked read after it has been sent, which counts as processor time.
            costs.append((page.seconds, self.usage.web_cpu() - before))
            assert serial.encode() in page.body
        self.usage.await_rest()
        return Cost(*map(mean, zip(*costs, strict=True)))

    def post(self) -> Cost:
        # With `known` the server looks for posts that the writer missed, and with this one it finds none.
        forms = [
            request(
                self._players[n % 2],
                self._played.address,
                {"text": typed, "voice": n % 2 + 1, "key": SERIAL, "known": 10**8},
            )
            for n, typed in enumerate(self._texts)
        ]

        def send() -> Burst:
            sent = burst(self._url, forms, 2, 303, SECONDS)
            self._posts += sent.answers
            return sent

        return self._cost(send)

    def post_as_scripts_do(self) -> Cost:
        def both() -> Burst:
            began = time.perf_counter()
            with ThreadPoolExecutor() as pool:
                posts = sum(pool.map(self._commit_and_open, (0, 1)))
            return Burst(posts, time.perf_counter() - began)

        return self._cost(both)

    def _commit_and_open(self, who: int) -> int:
        """Each post commits to a nonce. A second request opens it, and signs it if the release can."""
        player, game = self._players[who], self._played.game
        posts, since, end = 0, 0, time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            nonce, typed = secrets.token_bytes(32), self._texts[posts % len(self._texts)]
            body = {"text": typed, "character": who + 1, "commitment": text(commit_nonce(nonce))}
            post = player.api("POST", f"{self._played.address}/posts", **body, since=since)
            event, since = post["receipt"]["events"][0], int(post["receipt"]["note"].split("\n")[1])
            opening = {"nonce": text(nonce), "since": since}
            if self._signers:
                signed = self._signers[who].signed(b"deed", leaf_of(event), (1).to_bytes(4))
                opening["signatures"] = [{"event": event["position"], **signed}]
            opened = player.api("POST", f"/games/{game}/rolls/{post['rolls'][0]['number']}/open", **opening)
            assert "faces" in opened["post"]["rolls"][0]
            posts += 1
        return posts

    def _cost(self, load: Callable[[], Burst]) -> Cost:
        answers = 0
        while not answers:  # On a busy machine, a process's first page can outlast a burst.
            before = self.usage.cpu()
            answers, seconds = load()
        self.usage.await_rest()
        return Cost(seconds / answers, (self.usage.cpu() - before) / answers)


@contextmanager
def visiting(release: Release) -> Iterator[Visitors]:
    env, played = release.copy("busy_thread")
    with release.serving(env) as server:
        visitors = Visitors(server, played, release.current)
        visitors.usage.await_rest()
        yield visitors
