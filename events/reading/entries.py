"""Histories and ledgers: what happened to a character, in a conflict or to the table's resources."""

from typing import NamedTuple

import sqlalchemy as sa
from msgspec import json

from events.projections.record import RECORD, entries
from events.view import GameView
from rules.audience import key
from rules.moves import Entry
from rules.texts import texts_in

EntryPosition = tuple[int, int]
"""An entry's position and line."""

_decode = json.Decoder(Entry).decode


class EntryLine(NamedTuple):
    cursor: EntryPosition
    time: int
    author: str
    post: int
    """0 where it was done from a page, or in a thread that the reader can't read."""
    text: str
    character: int
    resource: str
    change: int
    balance: int
    override: bool
    routine: bool


def read_entries(
    view: GameView, *conditions: sa.ColumnElement[bool], before: EntryPosition | None = None, most: int = 50
) -> list[EntryLine]:
    """The newest `most` that the reader may see, newest first."""
    query = sa.select(entries).where(entries.c.build == view.build(RECORD), *conditions)
    query = query.order_by(entries.c.position.desc(), entries.c.line.desc())
    found: list[tuple[sa.Row[tuple[object, ...]], Entry]] = []
    at_once = most + 10  # Few are hidden from most readers.
    while len(found) < most:
        older = query.where(sa.tuple_(entries.c.position, entries.c.line) < before) if before else query
        rows = view.con.execute(older.limit(at_once)).all()
        found += [(row, _decode(row.entry)) for row in rows if view.reader.sees(row.audience)]
        if len(rows) < at_once:
            break
        before, at_once = (rows[-1].position, rows[-1].line), 4 * most
    del found[most:]
    view.preload_names(text for _, entry in found for text in texts_in(entry.text + entry.resource))
    return [
        EntryLine(
            (row.position, row.line),
            row.time,
            view.author_name(row.member),
            row.post if view.reader.sees(key("thread", row.thread)) else 0,
            view.phrase(entry.text),
            entry.character,
            view.phrase(entry.resource),
            entry.change,
            entry.balance,
            entry.override,
            entry.routine,
        )
        for row, entry in found
    ]
