"""Remembers which places of a thread an account has been shown."""

from collections.abc import Iterable, Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.store.database import upsert
from events.store.queries import Query
from forum.people.accounts.turns import take_turn
from forum.play.unread.tables import gaps

NO_END = 2**31 - 1

THEIRS = (gaps.c.account == given("account"), gaps.c.game == given("game"), gaps.c.thread == given("thread"))
_TAKE = Query(gaps.delete().where(*THEIRS).returning(gaps.c.start, gaps.c.stop))


def mark_read(con: sa.Connection, account: str, game: str, shown: Mapping[int, Sequence[range]]) -> None:
    """`shown` has runs of places, by thread."""
    take_turn(con, account)
    rows = []
    for thread, runs in shown.items():
        theirs = {"account": account, "game": game, "thread": thread}
        before = [range(*gap) for gap in _TAKE.all(con, theirs)] or [range(NO_END)]
        rows += [theirs | {"start": gap.start, "stop": gap.stop} for gap in _without(before, runs)]
    upsert(con, gaps, rows)


def _without(left: list[range], runs: Iterable[range]) -> list[range]:
    for run in filter(None, runs):
        sides = (
            (range(gap.start, min(gap.stop, run.start)), range(max(gap.start, run.stop), gap.stop))
            for gap in left
        )
        left = [side for pair in sides for side in pair if side]
    return left
