"""Erases prose for good, leaving every roll checkable."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.game.changes import BannerSet, Erased, PortraitSet
from events.log.event import Event
from events.log.parts import Texts
from events.store.purges import owe_purge
from events.store.tables import parts
from events.writing.writer import Writer
from rules.audience import TABLE
from rules.table.sheets.naming import LONGEST_NAME
from rules.texts import TextId

PartPosition = tuple[int, int]
"""The position of a part's event, and its number there."""

MOST_IN_AN_EVENT = 200
"""The trigger searches an erasure's list for each part that it blanks."""

_BLANK = (
    parts.update()
    .where(parts.c.game == given("of"), parts.c.position == given("at"), parts.c.number == given("n"))
    .values(salt=None, data=None)
)


def erase(writer: Writer, listed: Sequence[PartPosition], by: int) -> None:
    """Logs the erasure and blanks those of the parts that aren't blank yet. Triggers allow only prose.

    `by` is 0 for the site's admin.
    """
    for start in range(0, len(listed), MOST_IN_AN_EVENT):
        if some := _unerased(writer, listed[start : start + MOST_IN_AN_EVENT]):
            erasure = writer.append("erasure", Erased(TABLE, by, some))
            rows = [{"of": writer.id, "at": at, "n": n, "erased_by": erasure.position} for at, n in some]
            writer.after_append.append(partial(writer.con.execute, _BLANK, rows))
            writer.forget()
            owe_purge(writer.con, writer.id, writer.position)
    positions = {at for at, _ in listed}
    for character, picture in writer.state.game.portraits.items():
        if picture and picture in positions:
            writer.append("change", PortraitSet(TABLE, by, character, 0))
    if (banner := writer.state.game.banner) and banner in positions:
        writer.append("change", BannerSet(TABLE, by, 0))


def prose_of(
    event: Event, in_play: Collection[TextId], titles: Collection[TextId] = ()
) -> Iterator[PartPosition]:
    """The event's text, but for `titles`, and for short names that the game can't be played without."""
    for number, part in enumerate(event.parts):
        if isinstance(part, Texts):
            short = all(len(text) <= LONGEST_NAME for text in part.texts.values())
            if any(each in titles or (short and each in in_play) for each in part.texts):
                continue
        if part is not None and part.prose:
            yield event.position, number


def _unerased(writer: Writer, listed: Sequence[PartPosition]) -> tuple[PartPosition, ...]:
    query = sa.select(parts.c.position, parts.c.number).where(
        parts.c.game == writer.id, parts.c.position.in_({at for at, _ in listed}), parts.c.salt.is_not(None)
    )
    whole = {tuple(row) for row in writer.con.execute(query)}
    return tuple(place for place in listed if place in whole)
