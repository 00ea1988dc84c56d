"""Erases prose for good, leaving every roll checkable."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import bindparam as given

from events.game.changes import Erased
from events.store.tables import parts
from events.writing.writer import Writer
from rules.audience import TABLE

MOST_IN_AN_EVENT = 200
"""The trigger searches an erasure's list for each part that it blanks."""

_BLANK = (
    parts.update()
    .where(parts.c.game == given("of"), parts.c.position == given("at"), parts.c.number == given("n"))
    .values(salt=None, data=None)
)


def erase(writer: Writer, listed: Sequence[tuple[int, int]]) -> None:
    """Logs the erasure and blanks the parts, each a position and a number. Triggers allow only prose."""
    for start in range(0, len(listed), MOST_IN_AN_EVENT):
        some = tuple(listed[start : start + MOST_IN_AN_EVENT])
        erasure = writer.append("erasure", Erased(TABLE, writer.reader.member, some))
        rows = [
            {"of": writer.id, "at": at, "n": number, "erased_by": erasure.position} for at, number in some
        ]
        writer.after_append.append(partial(writer.con.execute, _BLANK, rows))
        writer.forget()
