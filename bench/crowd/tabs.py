"""Members who each have a thread open, and who read, poll and post as their browsers would."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count, cycle
from random import Random
from typing import Any, NamedTuple

from flask import Flask
from flask.sessions import SecureCookieSessionInterface

from bench.client import Answer, Client
from bench.prose import short_post
from bench.sites import Games, Played
from events.site import Site
from events.store.log import read_head
from forum.people.accounts import credentials
from forum.web.account import Account

MARK = "At the table:"
"""Begins each post that a tab makes."""
TABS_IN_A_GAME, CLIENTS = 2, 12

_NEWS = re.compile(rb'data-news="([^"]+)"')
_SINCE, _REACTED = re.compile(rb'data-since="(\d+)"'), re.compile(rb'data-reacted="(\d+)"')


class Acknowledged(NamedTuple):
    author: Client
    game: str
    text: str
    post: dict[str, Any]
    time: float


class Outcome(NamedTuple):
    deed: str
    seconds: float
    error: str


class Tab:
    def __init__(self, client: Client, played: Played, posted: list[Acknowledged]) -> None:
        self._client, self._played, self._posted, self.in_use = client, played, posted, threading.Lock()
        self.read()

    def read(self) -> Answer:
        answer = self._client.send("GET", f"{self._played.address}?page=last")
        if found := _NEWS.search(answer.body):
            self._news = found[1].decode().replace("&amp;", "&")
        return self._seen(answer)

    def poll(self) -> Answer:
        return self._seen(self._client.send("GET", f"{self._news}&{self._known}"))

    def post(self) -> Answer:
        text = f"{MARK} {short_post(Random())} [roll sum 3d6]"
        answer = self._client.send("POST", f"/api{self._played.address}/posts", {"text": text})
        if answer.status == 201:
            self._posted.append(
                Acknowledged(self._client, self._played.game, text, json.loads(answer.body), time.time())
            )
        return answer

    def go_home(self) -> Answer:
        return self._client.send("GET", "/")

    def see_game(self) -> Answer:
        return self._client.send("GET", f"/games/{self._played.game}")

    def _seen(self, answer: Answer) -> Answer:
        if (since := _SINCE.search(answer.body)) and (reacted := _REACTED.search(answer.body)):
            self._known = f"since={since[1].decode()}&reacted={reacted[1].decode()}"
        return answer


DEEDS: dict[str, tuple[Callable[[Tab], Answer], int]] = {
    "Asking for news": (Tab.poll, 14),
    "The thread's last page": (Tab.read, 2),
    "Posting with a roll": (Tab.post, 2),
    "The home page": (Tab.go_home, 1),
    "The game's front page": (Tab.see_game, 1),
}
"""Each with its share of twenty requests."""


class Crowd:
    def __init__(self, app: Flask, url: str, games: Games) -> None:
        self.posted: list[Acknowledged] = []
        seats = [(played, each) for played in games.values() for each in _sessions(app, played.game)]

        def open_tab(played: Played, session: str) -> Tab:
            return Tab(Client(url, "", "/display", session), played, self.posted)

        with ThreadPoolExecutor(4) as pool:
            tabs = list(pool.map(open_tab, *zip(*seats, strict=True)))
        self._turns = _turns(tabs)

    def play(self, seconds: float, pace: float | None) -> list[Outcome]:
        """At `pace` requests a second, or flat out. A paced request's time runs from when it was due."""
        began, numbers, taking, outcomes = time.monotonic(), count(), threading.Lock(), []

        def client() -> None:
            while True:
                with taking:
                    due = began + next(numbers) / pace if pace else time.monotonic()
                    if max(due, time.monotonic()) >= began + seconds:
                        return
                    deed, tab = next(self._turns)
                time.sleep(max(0, due - time.monotonic()))
                error = _attempt(deed, tab)
                outcomes.append(Outcome(deed, time.monotonic() - due, error))

        with ThreadPoolExecutor(CLIENTS) as pool:
            for each in [pool.submit(client) for _ in range(CLIENTS)]:
                each.result()
        return outcomes


def _attempt(deed: str, tab: Tab) -> str:
    try:
        with tab.in_use:
            status = DEEDS[deed][0](tab).status
    except (OSError, HTTPException) as error:
        return type(error).__name__
    return "" if status < 300 else str(status)


def _turns(tabs: list[Tab]) -> Iterator[tuple[str, Tab]]:
    """Each deed goes round all the tabs, so that no game is busier than another."""
    rng, deeds = Random(), [deed for deed, (_, share) in DEEDS.items() for _ in range(share)]
    rounds = {deed: cycle(rng.sample(tabs, len(tabs))) for deed in DEEDS}
    return ((deed, next(rounds[deed])) for deed in cycle(rng.sample(deeds, len(deeds))))


def _sessions(app: Flask, game: str) -> list[str]:
    """Cookies for the GM and a player. To check a thousand passwords would take longer than the play."""
    site: Site = app.extensions["rollbook"]
    with site.database.read() as con:
        members = list(site.states.current(con, read_head(con, game)).game.members.values())
    secrets = (
        credentials.issue(site, Account(m.account, "", False), "session") for m in members[:TABS_IN_A_GAME]
    )
    signer = SecureCookieSessionInterface().get_signing_serializer(app)
    assert signer
    return [signer.dumps({"secret": secret}) for secret in secrets]
