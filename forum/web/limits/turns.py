"""Decides whether a request runs now, or waits, without a thread, for its body or for its turn in a lane."""

import threading
from functools import partial
from typing import NoReturn, cast

from flask import has_request_context, request
from werkzeug.exceptions import RequestEntityTooLarge, Unauthorized

from forum.web.limits import policy
from forum.web.limits.lanes import Job, Lane, Shares, SingleFile
from forum.web.limits.policy import LaneName
from forum.web.sizes import LARGEST_REQUEST

TURN = "rollbook.turn"
"""Where the gateway puts a request's `RequestTurn` in its environ. Under any other server, nothing waits."""


class Postponed(BaseException):
    """Passes every handler on its way to the gateway. Whatever was done before it will be done again."""


class Busy(Exception):
    """Its sender has too much under way."""


class Traffic:
    """One process's threads, and what each person has under way."""

    def __init__(self, *, in_turn: bool = False) -> None:
        """With `in_turn`, ordinary reads run one at a time while they are quick, and so do writes."""
        self.reading, self.writing = (SingleFile(policy.IN_TURN if in_turn else 0) for _ in range(2))
        self.lanes = {name: Lane(name, threads) for name, threads in policy.THREADS.items()}
        self.writes = Lane("writes", policy.ORDINARY_THREADS)
        self.shares = Shares(policy.SHARE, policy.QUICK)
        self.held: dict[str, set[RequestTurn]] = {}
        self.lock = threading.RLock()


class RequestTurn:
    def __init__(self, traffic: Traffic) -> None:
        self._traffic, self._who = traffic, ""
        self._lane: LaneName | None = None
        self._share: float | None = None
        self._held = False
        self.has_body, self.largest = True, 0
        self.afterwards: list[Job] = []

    def take(self, who: str, lane: LaneName | None, *, guest: bool, bounded: bool) -> None:
        """Returns if the request may run. `lane` is the one that its route names."""
        self._who = self._who or who
        if not self.has_body:
            self._await_body(lane, guest, bounded)
        if self._lane == "refusals":
            raise Busy
        if self._lane:
            return
        if bounded and not self._held and len(self._traffic.held.get(self._who, ())) >= policy.UNDER_WAY:
            raise Busy
        if lane or (share := self._traffic.shares.take(self._who)) is None:
            self.move_to(lane or "excess")
        else:
            self._share = share

    def move_to(self, lane: LaneName) -> None:
        if not self._lane:
            self._lane = lane
            self.hold()
            raise Postponed

    def queue(self, job: Job) -> None:
        if self._lane:
            self._traffic.lanes[self._lane].add(self._who, job)
        else:
            # Each step is in line by itself, since the thread that ran the last may have taken on others.
            self._traffic.writes.add(job, partial(self._traffic.writing.run, job))

    def step_aside(self) -> None:
        """Gives back its share of the ordinary threads."""
        if self._share is not None:
            self._traffic.shares.give_back(self._who, self._share)
            self._share = None

    def hold(self) -> None:
        """Counts it as under way until it ends."""
        with self._traffic.lock:
            self._traffic.held.setdefault(self._who, set()).add(self)
            self._held = True

    def end(self) -> None:
        if self._held:
            with self._traffic.lock:
                self._held = False
                self._traffic.held[self._who].remove(self)
                if not self._traffic.held[self._who]:
                    del self._traffic.held[self._who]

    def _await_body(self, lane: LaneName | None, guest: bool, bounded: bool) -> NoReturn:
        most = request.max_content_length or 0
        # A body of no stated length is held already when it has run past the most.
        if self._held or (request.content_length or 0) > most:
            raise RequestEntityTooLarge
        self.largest = request.content_length or most
        if guest and self.largest > LARGEST_REQUEST:
            raise Unauthorized
        with self._traffic.lock:
            others = self._traffic.held.get(self._who, ())
            sizes = [self.largest, *(other.largest for other in others)]
            room = policy.GUEST_BYTES if guest else policy.MEMBER_BYTES
            if bounded and (len(sizes) > policy.UNDER_WAY or sum(sizes) > room):
                refused = sum(other._lane == "refusals" for other in others)
                if (
                    request.blueprint == "api"
                    or self.largest > LARGEST_REQUEST
                    or refused >= policy.GIVEN_BACK
                ):
                    raise Busy
                lane = "refusals"
            self.hold()
        self._lane = lane
        raise Postponed


def current_turn() -> RequestTurn | None:
    return cast(RequestTurn | None, request.environ.get(TURN))


def after_answer(job: Job) -> None:
    """Runs it on this thread once the answer is on its way. It has no request then, and must not raise."""
    if turn := current_turn():
        turn.afterwards.append(job)
    else:
        job()


def move_to(lane: LaneName) -> None:
    """For a read that turns out to be slow: it starts again in that lane, unless it is in one already."""
    if turn := current_turn():
        turn.move_to(lane)


def move_bulky_read() -> None:
    """A write stays where it is, since it may have been committed."""
    if has_request_context() and request.method in ("GET", "HEAD"):
        move_to("excess")
