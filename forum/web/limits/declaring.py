"""A route says which limit it is under. One that doesn't is free to read, and its writes are `other` ones."""

from collections.abc import Callable
from functools import cache
from inspect import unwrap
from typing import Any, NamedTuple

from forum.web.api import V
from forum.web.limits.policy import LANES, LaneName, LimitKind


class _Declared(NamedTuple):
    kind: LimitKind
    reads: bool
    guests_only: bool


_declared: dict[Callable[..., Any], _Declared] = {}
_lanes: dict[Callable[..., Any], LaneName] = {}


def limited(kind: LimitKind, *, reads: bool = False, guests_only: bool = False) -> Callable[[V], V]:
    """Counts a view's writes, and with `reads` all of its requests, against the limit of that kind."""

    def declare(view: V) -> V:
        _declared[unwrap(view)] = _Declared(kind, reads, guests_only)
        return view

    return declare


def slow(lane: LaneName) -> Callable[[V], V]:
    """Runs all of a view's requests in that lane. A limit on slow work names a lane by itself."""

    def declare(view: V) -> V:
        _lanes[unwrap(view)] = lane
        return view

    return declare


@cache
def lane_of(view: Callable[..., Any], *, writes: bool, guest: bool) -> LaneName | None:
    kind = limit_on(view, writes=writes, guest=guest)
    return _lanes.get(unwrap(view)) or (LANES.get(kind) if kind else None)


def limit_on(view: Callable[..., Any], *, writes: bool, guest: bool) -> LimitKind | None:
    own = _declared.get(unwrap(view))
    if own and (writes or own.reads) and (guest or not own.guests_only):
        return own.kind
    return "other" if writes else None
