"""Highest roll wins. Two sides, or as many as there are purposes: it is the same ranking."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.firan.d20 import totals
from rules.table.conflicts.conflict import Conflict
from rules.table.rolls.attempt import Attempt


class Placed(NamedTuple):
    roll: Attempt
    side: int
    totals: tuple[int, ...]
    """Its total, and then each total of the ties that it was in."""


class Ranking(NamedTuple):
    order: list[Placed]
    """Highest first, which is the order of narration. Lower ties are in the order that they rolled."""
    tied: list[Attempt]
    """The rolls that have to be made again before there is a winner."""

    def best(self, side: int) -> Placed | None:
        return next((placed for placed in self.order if placed.side == side), None)

    def margin(self, side: int) -> int:
        """The winner's lead over a side's best roll, in the roll that parted them. No roll counts as 0."""
        best = self.best(side)
        pairs = zip(self.order[0].totals, best.totals if best else (0,), strict=False)
        return max(1, next((ours - theirs for ours, theirs in pairs if ours != theirs), 0))


def rank(contest: Conflict, rolls: Iterable[Attempt]) -> Ranking:
    """Those tied for the lead roll again, unless they are all on one side, which has won either way."""
    leaders = everyone = list(rolls)
    counted: dict[int, tuple[int, ...]] = {}
    depth, tied = 0, []
    while not depth or len({contest.side_of(roll.character) for roll in leaders}) > 1:
        if tied := [roll for roll in leaders if len(totals(roll)) <= depth]:
            break
        depth += 1
        counted |= {roll.number: totals(roll)[:depth] for roll in leaders}
        leaders = [roll for roll in leaders if counted[roll.number] == max(counted.values())]
    placed = (Placed(roll, contest.side_of(roll.character), counted[roll.number]) for roll in everyone)
    return Ranking(sorted(placed, key=lambda one: (one.totals, -one.roll.number), reverse=True), tied)
