"""Finds the rare events that a receipt needs and that no index lists."""

import sqlalchemy as sa

from events.store.log import Head
from events.store.tables import parts


def find_witnessing(con: sa.Connection, head: Head, declaration: int, stop: int) -> list[int]:
    """The events before `stop` in which a member witnessed the declaration, or waived that."""
    found = _folds_named(con, head, "witness-", declaration, stop)
    return [position for position, data in found if head.codec.part(data).declaration == declaration]


def find_origins(con: sa.Connection, head: Head) -> list[int]:
    return [position for position, _ in _folds_named(con, head, "origin-started/", 0, head.tree.size)]


def _folds_named(con: sa.Connection, head: Head, name: str, start: int, stop: int) -> list[tuple[int, bytes]]:
    # A part's kind is the first thing in its stored bytes.
    opening = b'{"part":"' + name.encode()
    query = sa.select(parts.c.position, parts.c.data).where(
        parts.c.game == head.id,
        parts.c.position.between(start, stop - 1),
        sa.text("kind = 'fold'"),
        sa.func.substr(parts.c.data, 1, len(opening), type_=sa.LargeBinary) == opening,
    )
    return [(position, data) for position, data in con.execute(query.order_by(parts.c.position))]
