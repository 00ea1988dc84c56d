"""Conditions begin and end."""

from collections.abc import Callable, Container, Iterable

from msgspec.structs import replace

from rules.audience import Audience
from rules.decision import Decision
from rules.freeform.conditions.state import CONDITIONS, Condition, conditions_of, onlookers, rule_for
from rules.moves import Entry, Fact
from rules.state import Table
from rules.texts import Name

MOST_CONDITIONS = 20
Ended = tuple[tuple[int, Condition], ...]
"""Each with the character who had it."""


class ConditionsChanged(Fact, frozen=True, tag="conditions-changed/1"):
    partition = CONDITIONS
    character: int
    conditions: tuple[Condition, ...]
    """All of them."""

    def changed(self, held: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return self.conditions

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        old, names = CONDITIONS.of(before, to), {each.name for each in self.conditions}
        counted_down = {replace(each, rounds=each.rounds - 1) for each in old}
        gained = [
            each.worded(after) for each in self.conditions if each not in old and each not in counted_down
        ]
        ended = dict.fromkeys(f"{each.name} ends" for each in old if each.name not in names)
        text = f"{after.name(self.character)}: {'; '.join([*gained, *ended])}."
        return Entry(text, self.character, notable=bool(gained)) if gained or ended else None


def keep_conditions(decision: Decision, character: int, conditions: Iterable[Condition]) -> None:
    """Past the limit, the oldest give way."""
    kept = tuple(dict.fromkeys(conditions))[-MOST_CONDITIONS:]
    if kept != conditions_of(decision.table, character):
        decision.add(onlookers(character), ConditionsChanged(character, kept))


def begin_conditions(
    decision: Decision, character: int, *new: Condition, replacing: Container[Name] = ()
) -> None:
    """Nobody concentrates on two things, or while unable to act."""
    table = decision.table
    if any(rule_for(table, each).kept_by or rule_for(table, each).skips for each in new):
        end_concentration(decision, character)
    kept = (each for each in conditions_of(decision.table, character) if each.name not in replacing)
    keep_conditions(decision, character, (*kept, *new))


def end_conditions(decision: Decision, character: int, ends: Callable[[Condition], object]) -> Ended:
    """What the character's concentration held ends with it."""
    old = conditions_of(decision.table, character)
    ended = tuple((character, each) for each in old if ends(each))
    keep_conditions(decision, character, (each for each in old if not ends(each)))
    if any(rule_for(decision.table, each).kept_by for _, each in ended):
        for other in bearers(decision.table):
            ended += end_conditions(decision, other, lambda each: each.holder == character)
    return ended


def end_concentration(decision: Decision, character: int) -> Ended:
    return end_conditions(decision, character, lambda each: rule_for(decision.table, each).kept_by)


def restore_conditions(decision: Decision, ended: Ended) -> None:
    """For a ruling. A concentration that has been replaced since stays ended, with all that it held."""
    table = decision.table
    for character, condition in ended:
        now = conditions_of(decision.table, character)
        if rule_for(table, condition).kept_by and any(rule_for(table, each).kept_by for each in now):
            return
        keep_conditions(decision, character, (*now, condition))


def bearers(table: Table) -> list[int]:
    """Everyone who has a condition."""
    table.require_whole()
    return sorted(int(audience.partition(":")[2]) for audience in CONDITIONS.held(table))
