"""Decodes one system's log, and folds it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec import Raw, json

from events.errors import Unreadable
from events.game import changes, imports, pages, protocol, signing  # noqa: F401 (their stored types)
from events.game.state import Game, State
from events.log.event import Event, Stored, read_header
from events.log.merkle import leaf_hash
from events.log.parts import Facts, Part
from events.upgrades import outdated_parts
from rules.audience import Audience
from rules.moves import Remark
from rules.registry import SYSTEMS
from rules.state import Table
from rules.stored import StoredTypes
from rules.system import System


class _Unread(Mapping[Audience, Any]):
    """A partition whose values are decoded as they are asked for."""

    def __init__(self, decoder: json.Decoder[Any], saved: dict[Audience, Raw]) -> None:
        self._held, self._value = saved, cache(lambda audience: decoder.decode(saved[audience]))

    def __getitem__(self, audience: Audience) -> Any:
        return self._value(audience)

    def __iter__(self) -> Iterator[Audience]:
        return iter(self._held)

    def __len__(self) -> int:
        return len(self._held)


class Codec:
    def __init__(self, system: System) -> None:
        self.system = system
        self.start = State(0, Game(), system.start)
        self.types = StoredTypes({*system.folders, "events.game", "events.log", "rules.dice"}, Remark)
        self.stored_part: Callable[[bytes], Part] = json.Decoder(
            reduce(or_, outdated_parts(system, self.types), self.types.union(Part))
        ).decode
        mapping: Any = dict
        self._partitions = {
            each.name: json.Decoder(mapping[Audience, self.types.concrete(each.type)])
            for each in system.partitions
        }
        self._values = {each.name: json.Decoder(self.types.concrete(each.type)) for each in system.partitions}

    def part(self, data: bytes, position: int = 0) -> Any:
        """In today's form. `position` is its event's."""
        part = self.stored_part(data)
        return part.upgraded(position) if part.outdated else part

    def event(self, position: int, stored: Stored) -> Event:
        return self.decoded(position, stored.header, [part and part.data for part in stored.parts])

    def decoded(self, position: int, header: bytes, data: Iterable[bytes | None]) -> Event:
        try:
            parts = [None if each is None else self.part(each, position) for each in data]
            return Event(position, read_header(header).time, leaf_hash(header), parts)
        except Exception as error:
            raise Unreadable(position) from error

    def table(self, saved: bytes | Raw) -> Table:
        """What `saved_table` gave."""
        held = json.decode(saved, type=dict[str, Raw])
        return Table(self.system, {name: self._partitions[name].decode(raw) for name, raw in held.items()})

    def table_to_read(self, saved: bytes | Raw) -> Table:
        """Decodes only the values that are read. It is for drawing something once, and can't be saved."""
        held = json.decode(saved, type=dict[str, dict[Audience, Raw]])
        unread: dict[str, Any] = {name: _Unread(self._values[name], raw) for name, raw in held.items()}
        return Table(self.system, unread)

    def state(self, saved: bytes) -> State:
        """What `saved_state` gave."""
        size, game, table = json.decode(saved, type=tuple[int, Game, Raw])
        return State(size, game, self.table(table))

    def fold(self, state: State, parts: Iterable[tuple[int, bytes]], size: int) -> State:
        """`state` after the stored parts that fold, each given with its event's position."""
        _, game, table = state
        decode = self.stored_part
        for position, data in parts:
            try:
                part: Any = decode(data)
                if part.outdated:
                    part = part.upgraded(position)
                if isinstance(part, Facts):
                    for fact in part.facts:
                        table = fact.evolve(table, part.to)
                else:
                    game = part.evolve(game)
            except Exception as error:
                raise Unreadable(position) from error
        return State(size, game, table)


def saved_table(table: Table) -> bytes:
    return json.encode(table.partitions)


def table_in(saved: bytes) -> Raw:
    """What `saved_table` would give, out of what `saved_state` gave."""
    return json.decode(saved, type=tuple[Raw, Raw, Raw])[2]


def saved_state(state: State) -> bytes:
    return json.encode((state.size, state.game, state.table.partitions))


@cache
def codec_for(system: str) -> Codec:
    return Codec(SYSTEMS[system])
