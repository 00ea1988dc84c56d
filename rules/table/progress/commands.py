"""Starting, ticking and removing a progress clock."""

from rules.audience import TABLE, Audience
from rules.decision import Decision
from rules.moves import Command, Plan
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import gm_only
from rules.table.progress.clock import (
    ProgressClock,
    ProgressRemoved,
    ProgressStarted,
    ProgressTicked,
    held_clocks,
)
from rules.texts import NO_TEXT, TextId

FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 24
MOST_CLOCKS_EACH = 50
"""For each member. A limit on the whole game would let a player count the secret ones."""


def has_room(table: Table, member: int) -> bool:
    return sum(clock.maker == member for clock in held_clocks(table)) < MOST_CLOCKS_EACH


class StartProgress(Command, frozen=True, tag="start-progress/1"):
    name: TextId
    size: int
    filled: int = 0
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> None:
        sender = decision.sender
        if not FEWEST_SEGMENTS <= self.size <= MOST_SEGMENTS:
            raise Refused(f"A clock has {FEWEST_SEGMENTS} to {MOST_SEGMENTS} segments.")
        if not 0 <= self.filled < self.size:
            raise Refused(f"A clock of {self.size} starts with 0 to {self.size - 1} segments filled.")
        if not has_room(decision.table, sender.member):
            raise Refused(
                f"You have made {MOST_CLOCKS_EACH} clocks, which is the most allowed. A GM can remove some."
            )
        clock = ProgressClock(
            self.name, self.size, self.filled, sender.member, sender.thread, sender.audience
        )
        decision.add(clock.audience, ProgressStarted(clock, self.label))


class ClockCommand(Command, frozen=True, kw_only=True):
    clock: TextId
    label: TextId = NO_TEXT
    typed_to: Audience = TABLE
    """Narrower where the tag tells the clock from a namesake, of which not everyone may know."""

    def find(self, table: Table) -> ProgressClock:
        for clock in held_clocks(table):
            if clock.name == self.clock:
                return clock
        table.require_whole()
        raise Refused("That clock has been removed.")


class TickProgress(ClockCommand, frozen=True, kw_only=True, tag="tick-progress/1"):
    """Ticks past either end are lost."""

    ticks: int = 1

    def plan(self, decision: Decision) -> Plan:
        clock = self.find(decision.table)
        filled = max(0, min(clock.size, clock.filled + self.ticks))
        if not self.ticks:
            raise Refused("A tick of 0 moves nothing. Give a number such as 2, or -1.")
        if filled == clock.filled:
            raise Refused(f"{clock.worded} is {'full' if clock.full else 'empty'} already.")
        decision.add(clock.audience, ProgressTicked(clock.name, filled, self.label))
        return Plan(audience=clock.audience, sources_to=self.typed_to)


class RemoveProgress(ClockCommand, frozen=True, kw_only=True, tag="remove-progress/1"):
    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "remove a clock")
        clock = self.find(decision.table)
        decision.add(clock.audience, ProgressRemoved(clock.name, self.label))
        return Plan(audience=clock.audience, sources_to=self.typed_to)
