"""A character who comes from another table keeps their damage and their spent slots."""

from rules.audience import Audience
from rules.decision import Decision
from rules.dice.limits import LARGEST_TOTAL
from rules.freeform.counters.counter import counters_with
from rules.moves import Command, Fact, Plan, Why
from rules.refusal import Refused
from rules.state import Partition, Table
from rules.table.characters.authority import controlled, in_play
from rules.table.characters.revising import SheetChanged
from rules.table.sheets.filling import MOST_ROWS
from rules.table.sheets.state import sheet_audience
from rules.table.sheets.traits import OPEN
from rules.texts import Name

SpentCounts = tuple[tuple[Name, int], ...]
"""How much each counter lacks, by its id."""
ARRIVALS: Partition[SpentCounts] = Partition("arrivals", SpentCounts, ())


class ArrivalNoted(Fact, frozen=True, tag="arrival-noted/1"):
    """A character has no counters until they are approved, so what they have spent waits for that."""

    partition = ARRIVALS
    character: int
    spent: SpentCounts = ()

    def changed(self, held: SpentCounts) -> SpentCounts:
        return self.spent

    def fits(self, before: Table, to: Audience) -> bool:
        return to == sheet_audience(self.character)


class ArriveSpent(Command, frozen=True, tag="arrive-spent/1"):
    untyped = True
    character: int
    spent: SpentCounts

    def plan(self, decision: Decision) -> Plan:
        who, to = self.character, sheet_audience(self.character)
        waiting = controlled(decision.table, decision.sender, who).status == "waiting"
        if len(self.spent) > MOST_ROWS or not all(0 < count <= LARGEST_TOTAL for _, count in self.spent):
            raise Refused("A file can't have spent so much, or less than nothing.")
        if waiting:
            decision.add(to, ArrivalNoted(who, self.spent))
        else:
            in_play(decision.table, who)
            _spend(decision, who, self.spent)
        return Plan(audience=to)


def spent_on_arrival(table: Table, character: int) -> SpentCounts:
    return ARRIVALS.peek(table, sheet_audience(character))


def arrive(decision: Decision, fact: SheetChanged, to: Audience, before: Table) -> None:
    """It comes after the reaction that fills a new sheet's counters."""
    if spent := ARRIVALS.peek(decision.table, to):
        decision.add(to, ArrivalNoted(fact.character))
        _spend(decision, fact.character, spent)


def _spend(decision: Decision, character: int, spent: SpentCounts) -> None:
    for counter in counters_with(decision.table, character, OPEN):
        if count := dict(spent).get(counter.field.id):
            counter.change(decision, counter.falls, count, Why("spent-in-file"))
