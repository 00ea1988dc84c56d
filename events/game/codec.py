"""Decodes one system's log, and folds it."""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec import Struct, json

from events.errors import Unreadable
from events.game import calls, changes, protocol  # noqa: F401 (their parts must exist to be found)
from events.game.state import Game, State
from events.log.event import Event, Stored, read_header
from events.log.merkle import leaf_hash
from events.log.parts import Facts, Part, Planned
from rules.moves import Command, Fact, Move, Step
from rules.registry import SYSTEMS
from rules.system import System


class Codec:
    def __init__(self, system: System[Any]) -> None:
        self.system = system
        self.start = State(0, Game(), system.start)
        packages = ("rules.table.", system.package + ".")
        fact, command, step = (_union(_stored_types(base, packages)) for base in (Fact, Command, Step))
        fixed = [kind for kind in _stored_types(Part, ("events.",)) if kind not in (Facts, Planned)]
        parts = _union([*fixed, Facts[fact], Planned[Move[command, step]]])  # type: ignore[valid-type]
        self.part = json.Decoder(parts).decode
        self._state = json.Decoder(tuple[int, Game, type(system.start)]).decode  # type: ignore[misc]

    def event(self, position: int, stored: Stored) -> Event:
        try:
            parts = [part and self.part(part.data) for part in stored.parts]
            return Event(position, read_header(stored.header).time, leaf_hash(stored.header), parts)
        except ValueError as error:
            raise Unreadable(position) from error

    def state(self, snapshot: bytes) -> State:
        return State(*self._state(snapshot))

    def fold(self, state: State, parts: Iterable[tuple[int, bytes]], size: int) -> State:
        """`state` after the stored parts that fold, each given with its event's position."""
        _, game, table = state
        decode = self.part
        for position, data in parts:
            try:
                part = decode(data)
                if type(part) is Facts:
                    for fact in part.facts:
                        table = fact.evolve(table)
                else:
                    game = part.evolve(game)
            except Exception as error:
                raise Unreadable(position) from error
        return State(size, game, table)


@cache
def codec_for(system: str) -> Codec:
    return Codec(SYSTEMS[system])


def _stored_types(base: type[Struct], packages: tuple[str, ...]) -> list[Any]:
    """The subclasses in `packages` that have a stored name, which always ends in a version."""
    found = dict.fromkeys(_descendants(base))
    return [
        kind
        for kind in found
        if f"{kind.__module__}.".startswith(packages) and "/" in str(kind.__struct_config__.tag)
    ]


def _descendants(base: type[Struct]) -> Iterator[type[Struct]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _descendants(kind)


def _union(kinds: list[Any]) -> Any:
    return reduce(or_, kinds)
