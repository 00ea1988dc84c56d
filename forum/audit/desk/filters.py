"""The roll history's filters, as a query string gives them."""

from datetime import UTC, date, datetime, time
from itertools import islice
from typing import Annotated, Literal

import sqlalchemy as sa
from msgspec import Meta, Struct

from events.projections.record import entries
from events.projections.record.tables import RollOutcome, Sign
from events.reading.rolls import RollFilter, RollKind, RollLine, filtered_rolls
from events.view import GameView
from forum.audit.desk.reviewing import reviewed
from forum.play.characters.history import HistoryPage, history_page

PAGE = 50

Number = Annotated[int, Meta(ge=0, lt=10**9)]

SIGNS: dict[Sign, str] = {
    "typed": "typed numbers that aren't the sheet's",
    "edited": "text edited after the roll",
    "added": "added in an edit",
    "deleted": "left by a deleted post",
    "repeated": "the same roll again within the hour",
    "late": "dice fell over an hour late",
    "passed-on": "passed on",
    "void": "voided before its dice fell",
    "overruled": "overruled by a GM",
}


class DeskQuery(Struct):
    member: Number = 0
    character: Number = 0
    thread: Number = 0
    kind: RollKind | None = None
    outcome: RollOutcome | None = None
    sign: Sign | Literal["any"] | None = None
    since: date | None = None
    until: date | None = None
    """The last day, in UTC."""
    unreviewed: bool = False
    """Only what has come since you marked the game as reviewed."""
    below: Number | None = None

    def filter(self, view: GameView) -> RollFilter:
        since = _midnight(self.since) if self.since else None
        until = _midnight(self.until) + 24 * 3600 if self.until else None
        after = reviewed(view) if self.unreviewed else 0
        return RollFilter(
            self.member, self.character, self.thread, self.kind, self.outcome, self.sign, since, until, after
        )


def roll_page(view: GameView, asked: DeskQuery) -> tuple[list[RollLine], int]:
    """The lines, and the `below` of the next page or 0."""
    lines = list(islice(filtered_rolls(view, asked.filter(view), asked.below), PAGE + 1))
    return lines[:PAGE], lines[PAGE - 1].act.number if len(lines) > PAGE else 0


def gains_page(view: GameView, before: str, unreviewed: bool, member: int = 0) -> HistoryPage:
    """What players have given their own characters."""
    wanted = [entries.c.gain == sa.true(), entries.c.position >= (reviewed(view) if unreviewed else 0)]
    return history_page(view, before, *wanted, *([entries.c.member == member] if member else ()))


def _midnight(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())
