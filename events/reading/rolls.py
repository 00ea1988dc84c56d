"""The game's roll history."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from events.projections.record import RECORD, decode_act, rolls
from events.reading.acts import SeenAct, see_act, words_of
from events.visit import Visit
from rules.audience import key


class RollLine(NamedTuple):
    """One roll number. Who and where are blank for a reader who can't read its thread."""

    act: SeenAct
    time: int
    author: str
    post: int
    thread: str


def roll_history(visit: Visit, first: int, last: int) -> list[RollLine]:
    """Oldest first."""
    query = sa.select(rolls).where(rolls.c.build == visit.build(RECORD), rolls.c.number.between(first, last))
    return see_lines(visit, visit.con.execute(query.order_by(rolls.c.number)).all())


def see_lines(visit: Visit, rows: Sequence[Any]) -> list[RollLine]:
    """From rows of the record's `rolls`."""
    acts, threads = [decode_act(row.act) for row in rows], visit.state.game.threads
    visit.preload_names(
        [*(w for act in acts for w in words_of(act)), *(threads[row.thread].title for row in rows)]
    )
    lines = []
    for row, act in zip(rows, acts, strict=True):
        seen = see_act(visit, act, row.thread, number=row.number)
        assert seen, "every numbered roll shows, if only as its number"
        if visit.reader.sees(key("thread", row.thread)):
            lines.append(
                RollLine(
                    seen, row.time, visit.member_name(row.member), row.post, visit.title(threads[row.thread])
                )
            )
        else:
            lines.append(RollLine(seen, row.time, "", 0, ""))
    return lines
