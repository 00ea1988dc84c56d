"""Reads and appends events."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, cast

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.audit.tables import audits
from events.errors import Missing, Unreadable
from events.game.codec import Codec, codec_for
from events.game.protocol import Closing, Declaration
from events.log.event import Event, Sealed, Stored
from events.log.merkle import Tree
from events.log.parts import Part, Picture, Texts
from events.store.batches import how_many_fit
from events.store.database import insert
from events.store.queries import Query, QueryValues
from events.store.tables import TALL, TALL_EVERY, events, games, parts


class Head(NamedTuple):
    id: str
    codec: Codec
    tree: Tree
    epoch: int
    alarm: bool = False
    """The game's last audit found something wrong."""

    @classmethod
    def of(cls, row: Any) -> "Head":
        """From a row that starts with `HEAD_COLUMNS`."""
        return cls(row[0], codec_for(row[1]), Tree(row[2], row[3], row[4]), row[5], bool(row[6]))


class Appended(NamedTuple):
    event: Event
    stored: Stored
    hashes: bytes


def _within(table: sa.Table) -> sa.ColumnElement[bool]:
    return sa.and_(
        table.c.game == given("game"), table.c.position >= given("start"), table.c.position < given("stop")
    )


_ALARM = sa.exists().where(audits.c.game == games.c.id, audits.c.problem.is_not(None)).correlate(games)
HEAD_COLUMNS = (*games.c["id", "system", "size", "frontier", "last", "epoch"], _ALARM.label("alarm"))
_OF_THE_GAME = sa.select(*HEAD_COLUMNS).where(games.c.id == given("game"))
_HEAD, _LOCKED_HEAD = Query(_OF_THE_GAME), Query(_OF_THE_GAME.with_for_update(key_share=True))
_HEADERS = Query(sa.select(events.c.position, events.c.header).where(_within(events)))
_IN_ORDER = sa.select(parts.c.position).where(_within(parts)).order_by(parts.c.position, parts.c.number)
_FOLDING = sa.text("kind = 'fold'")


class _Reading(NamedTuple):
    rows: Query
    weights: Query

    @classmethod
    def of(cls, query: sa.Select[Any], *, pictures: bool = True) -> "_Reading":
        # Only a bare column's length is known without fetching it.
        both = parts.c.data, sa.func.length(parts.c.data)
        data, size = (each if pictures else sa.case((parts.c.kind != "picture", each)) for each in both)
        weights = query.with_only_columns(parts.c.position, sa.func.sum(size))
        by_event = weights.group_by(parts.c.position).order_by(None).order_by(parts.c.position)
        return cls(Query(query.add_columns(data)), Query(by_event))


_SEALED = _Reading.of(_IN_ORDER.add_columns(parts.c.salt))
_DATA = _Reading.of(_IN_ORDER, pictures=False)
_FOLDS = _Reading.of(_IN_ORDER.where(_FOLDING))
_SCATTERED_WEIGHTS = Query(
    sa.select(parts.c.position, sa.func.sum(sa.func.length(parts.c.data)))
    .where(parts.c.game == given("game"), parts.c.position.in_(given("at", expanding=True)))
    .group_by(parts.c.position)
)
_SCATTERED = Query(
    sa.select(events.c.position, events.c.header, parts.c.salt, parts.c.data)
    .join_from(events, parts, sa.and_(parts.c.game == events.c.game, parts.c.position == events.c.position))
    .where(events.c.game == given("game"), events.c.position.in_(given("at", expanding=True)))
    .order_by(parts.c.position, parts.c.number)
)
_OF_GAME = sa.select(events.c.position).where(events.c.game == given("game"))
_DECLARING = Query(_OF_GAME.where(events.c.roll <= given("number")).order_by(events.c.roll.desc()).limit(1))
_CLOSING = Query(_OF_GAME.where(events.c.closes == given("declaration")))
_HASHES = Query(
    sa.union_all(
        _OF_GAME.add_columns(events.c.hashes).where(events.c.position.in_(given("short", expanding=True))),
        _OF_GAME.add_columns(events.c.hashes).where(
            events.c.position.in_(given("tall", expanding=True)), sa.text(TALL)
        ),
    )
)

BATCH = 500
"""The most events that are read at once. They are fewer where they are large."""
_UNWEIGHED = 4
"""So few are read without first asking their size, as a page reads the tail of a log."""


def read_head(con: sa.Connection, game: str, *, lock: bool = False) -> Head:
    row = (_LOCKED_HEAD if lock else _HEAD).first(con, {"game": game})
    if row is None:
        raise Missing
    return Head.of(row)


def read_stored(con: sa.Connection, game: str, start: int, stop: int) -> Iterator[Stored]:
    """The events from `start` up to `stop`, read a batch at a time. A gap is unreadable."""
    for batch in _batches(con, game, start, stop, BATCH, _SEALED):
        sealed: dict[int, list[Sealed | None]] = defaultdict(list)
        for position, salt, data in _SEALED.rows.all(con, _span(game, batch)):
            sealed[position].append(None if data is None else Sealed(salt, data))
        for position, header in _headers(con, game, batch):
            yield Stored(header, sealed[position])


def read_stored_at(con: sa.Connection, game: str, positions: Sequence[int]) -> Iterator[Stored]:
    """Events from anywhere in the log, in the order given. One that is missing is unreadable."""
    for some in _scattered_batches(con, game, positions):
        found, headers = dict[int, list[Sealed | None]](), {}
        for position, header, salt, data in _SCATTERED.all(con, {"game": game, "at": list(some)}):
            headers[position] = header
            found.setdefault(position, []).append(None if data is None else Sealed(salt, data))
        for position in some:
            if position not in found:
                raise Unreadable(position)
            yield Stored(headers[position], found[position])


def event_batches(con: sa.Connection, game: str, start: int, stop: int, most: int = BATCH) -> Iterator[range]:
    """The positions from `start` up to `stop`, in runs whose events can be held together."""
    return _batches(con, game, start, stop, most, _DATA)


def weight_of(con: sa.Connection, game: str, positions: range) -> int:
    """In bytes, without pictures."""
    return sum(weight or 0 for _, weight in _DATA.weights.all(con, _span(game, positions)))


def read_batch(con: sa.Connection, head: Head, batch: range) -> Iterator[Event]:
    """One of `event_batches`. Pictures are left out, as if erased."""
    held: dict[int, list[bytes | None]] = defaultdict(list)
    for position, data in _DATA.rows.all(con, _span(head.id, batch)):
        held[position].append(data)
    for position, header in _headers(con, head.id, batch):
        yield head.codec.decoded(position, header, held[position])


def read_events(con: sa.Connection, head: Head, start: int, stop: int) -> Iterator[Event]:
    for batch in event_batches(con, head.id, start, stop):
        yield from read_batch(con, head, batch)


def read_event(con: sa.Connection, head: Head, position: int) -> Event:
    return next(read_batch(con, head, range(position, position + 1)))


def read_folds(con: sa.Connection, game: str, start: int, stop: int) -> Iterator[Any]:
    """The position and data of each part that a replay into the state needs. None is prose."""
    batches = _batches(con, game, start, stop, 4 * BATCH, _FOLDS)
    return chain.from_iterable(_FOLDS.rows.all(con, _span(game, batch)) for batch in batches)


def _batches(
    con: sa.Connection, game: str, start: int, stop: int, most: int, reading: _Reading
) -> Iterator[range]:
    while batch := range(start, min(stop, start + most)):
        if len(batch) > _UNWEIGHED:
            weights = reading.weights.all(con, _span(game, batch))
            if beyond := weights[how_many_fit(weight or 0 for _, weight in weights) :]:
                batch = range(start, beyond[0][0])
        yield batch
        start = batch.stop


def _scattered_batches(con: sa.Connection, game: str, positions: Sequence[int]) -> Iterator[Sequence[int]]:
    for first in range(0, len(positions), BATCH):
        left, weights = positions[first : first + BATCH], {}
        if len(left) > _UNWEIGHED:
            weights = dict(_SCATTERED_WEIGHTS.all(con, {"game": game, "at": list(left)}))
        while count := how_many_fit(weights.get(position) or 0 for position in left):
            yield left[:count]
            left = left[count:]


def _span(game: str, batch: range) -> QueryValues:
    return {"game": game, "start": batch.start, "stop": batch.stop}


def _headers(con: sa.Connection, game: str, batch: range) -> Iterator[tuple[int, bytes]]:
    headers = dict(_HEADERS.all(con, _span(game, batch)))
    for position in batch:
        if position not in headers:
            raise Unreadable(position)
        yield position, headers[position]


def read_hashes(con: sa.Connection, game: str, positions: set[int]) -> dict[int, bytes]:
    tall = {position for position in positions if (position + 1) % TALL_EVERY == 0}
    return dict(_HASHES.all(con, {"game": game, "short": [*positions - tall], "tall": [*tall]}))


def find_declaration(con: sa.Connection, game: str, number: int) -> int | None:
    """The position of the event that declared roll `number`, which must have been declared."""
    return cast(int | None, _DECLARING.scalar(con, {"game": game, "number": number}))


def find_closing(con: sa.Connection, game: str, declaration: int) -> int | None:
    return cast(int | None, _CLOSING.scalar(con, {"game": game, "declaration": declaration}))


def insert_events(con: sa.Connection, game: str, appended: Sequence[Appended]) -> None:
    event_rows, part_rows = [], []
    for event, stored, hashes in appended:
        at = {"game": game, "position": event.position}
        roll, closes = indexed(event)
        event_rows.append(at | {"header": stored.header, "hashes": hashes, "roll": roll, "closes": closes})
        for number, (part, sealed) in enumerate(zip(event.parts, stored.parts, strict=True)):
            salt, data = sealed or (None, None)
            row = {"number": number, "kind": kind_of(part), "salt": salt, "data": data, "erased_by": None}
            part_rows.append(at | row)
    insert(con, events, event_rows)
    insert(con, parts, part_rows)


def indexed(event: Event) -> tuple[int | None, int | None]:
    """Its first roll number if it is a declaration, and the declaration that it closes."""
    first = event.parts[0]
    roll = first.stakes[0].number if isinstance(first, Declaration) else None
    return roll, first.declaration if isinstance(first, Closing) else None


def kind_of(part: Part | None) -> str:
    if part is None or part.prose:
        return "words" if isinstance(part, Texts) else "picture" if isinstance(part, Picture) else "prose"
    return "fold" if part.folds() else "record"
