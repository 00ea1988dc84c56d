"""FURSONA's old types."""

from typing import Any

from msgspec import convert
from msgspec.structs import replace

from events.upgrades.comparing import Values
from events.upgrades.conflicts import TableUpgrader
from events.upgrades.stand_ins import Applied
from events.upgrades.upgrader import Old, Place, Worded, modifiers_in, told
from rules.audience import Audience
from rules.fursona.backstories import AddSuccesses, Obstruct, Power, Special
from rules.fursona.checks import Check, RollPool
from rules.fursona.conflict.exchange import TakeAction
from rules.fursona.conflict.last_chance import CallTie, LastChance
from rules.fursona.conflict.opening import OpenConflict
from rules.fursona.conflict.stress import (
    CONFLICT,
    STRESS,
    TIEBREAK,
    ChanceMissed,
    Conceded,
    Counted,
    TieCalled,
)
from rules.fursona.conflict.terms import Footing, Modified, StressTerms
from rules.fursona.experience import Swap
from rules.fursona.forms import SHAPES, FormEnded, FormRollVoided, RolledInForm, Transformed, TurnKey
from rules.fursona.house_rules import PER_PAIR
from rules.fursona.obstructions import (
    FACINGS,
    OBSTRUCTIONS,
    Obstructed,
    Obstruction,
    ObstructionFaced,
    ObstructionGone,
)
from rules.fursona.opposed import Oppose, Opposed, Resist
from rules.fursona.pool import Sixes
from rules.fursona.powers import UsePower
from rules.fursona.recipe import Recipe
from rules.fursona.traits import ABILITY, CLASS_SKILL, NEGATIVE, POWER, SKILL
from rules.moves import Command, Fact, Source, Step
from rules.roll import Pool
from rules.state import Table
from rules.table.conflicts.conflict import Choice
from rules.table.conflicts.terms import Terms

VALUES: dict[str, Values] = {
    # Of the rolls in a transformation, only each turn's first was logged.
    SHAPES.name: lambda held: {to: (replace(s, rolls=()), sorted(s.payers)) for to, s in held.items()},
    OBSTRUCTIONS.name: lambda held: {
        n: o for each in held.values() for n, o in each.items() if not o.expired
    },
    # Facing one was never sealed.
    FACINGS.name: lambda held: sorted(facing for each in held.values() for facing in each.items()),
}


def was_kept(choice: Choice) -> bool:
    return not isinstance(choice, ChanceMissed)


def _recipe(sources: Old) -> Recipe:
    ids = {kind.replace(CLASS_SKILL, SKILL): name for kind, name, *_ in sources.get("traits", ())}
    return Recipe(**ids, modifiers=modifiers_in(sources.get("modifiers", [])))


def _roll(old: Old) -> tuple[int, Recipe, int]:
    return old["character"], _recipe(old["sources"]), old.get("label", 0)


def _trigger(old: Old) -> Old:
    kind, name, *_ = old["backstory"]
    same = {field: value for field, value in old.items() if field != "command"}
    return same | {"backstory": name, "negative": kind == NEGATIVE}


def _without_last_roll(table: Table, to: Audience) -> Table:
    """An old void could undo only the form's latest change, and didn't name the roll."""
    shape = SHAPES.of(table, to)
    if shape is None:
        raise ValueError("there is no such transformation")
    return FormRollVoided(shape.character, shape.ended_by or shape.rolls[-1][0]).evolve(table, to)


class SystemUpgrader(TableUpgrader):
    def pool(self, old: Old) -> Sixes:
        per_pair = any(name == PER_PAIR and on for _, name, on, *_ in old.get("details", ()))
        return Sixes(
            size=old.get("pool", 0), per_pair=per_pair, action=old["kind"] if "conflict" in old else ""
        )

    def with_faces(self, pool: Sixes, faces: tuple[tuple[int, ...], ...]) -> Pool:
        return replace(pool, first=faces[0], again=faces[1])

    def terms(self, old: Old) -> Terms:
        if old["kind"] != CONFLICT:
            return Opposed(power=old["kind"] == POWER)
        ids = {kind: name for kind, name, *_ in old["terms"]}
        copy = ids.get(CLASS_SKILL, "")
        return StressTerms(ids[ABILITY], ids.get(SKILL, copy), copy, modifiers_in(old["terms"]))

    def entrance(self, traits: list[list[Any]]) -> Footing | None:
        stress = sum(value for kind, _, value, *_ in traits if kind == STRESS)
        return Footing(stress, modifiers_in(traits)) if traits else None

    def choice(self, note: Old) -> Choice | None:
        name, value = note.get("name", ""), note.get("value", 0)
        choices = {
            "modifier": Modified(modifier=Source(name, value)),
            "counts as": Counted(number=value, action=name),
            "concedes": Conceded(),
            "tiebreak": TieCalled(roll=True),
            "both fail": TieCalled(roll=False),
        }
        return choices.get(note["kind"]) or super().choice(note)

    def command_roll_pool(self, old: Old) -> Command:
        return RollPool(self.attempt(old["attempt"]))

    def command_check(self, old: Old) -> Command:
        return Check(*_roll(old), old.get("need", 1), old.get("obstruction", 0))

    def command_oppose(self, old: Old) -> Command:
        return Oppose(*_roll(old), old["opponent"])

    def command_use_power(self, old: Old) -> Command:
        return UsePower(*_roll(old), old.get("target", 0), 0, old.get("need", 1), old.get("spent_on", 0))

    def command_resist(self, old: Old) -> Command:
        return Resist(*_roll(old), old["conflict"])

    def command_take_action(self, old: Old) -> Command:
        who, recipe, label = _roll(old)
        aimed = old.get("target", 0), old.get("obstruction", 0)
        return TakeAction(old["conflict"], who, old["kind"], recipe, *aimed, label)

    def command_power(self, old: Old) -> Command:
        return Power(**_trigger(old))

    def command_obstruct(self, old: Old) -> Command:
        return Obstruct(**_trigger(old))

    def command_special(self, old: Old) -> Command:
        return Special(**_trigger(old))

    def command_last_chance(self, old: Old) -> Command:
        return LastChance(**_trigger(old))

    def command_open_conflict(self, old: Old) -> Command:
        return OpenConflict(self.conflict(old["conflict"]))

    def command_call_tie(self, old: Old) -> Command:
        return CallTie(old["conflict"], old["ruling"] == TIEBREAK)

    def command_swap(self, old: Old) -> Command:
        kind, name, *_ = old["old"]
        return Swap(old["character"], kind, name, old["name"])

    def step_add_successes(self, old: Old) -> Step:
        backstory = self.attempt(old["backstory"])
        return AddSuccesses(old["number"], backstory.pool, old.get("sign", 1), backstory.label)

    def fact_obstructed(self, old: Old, at: Place) -> list[Worded | Fact]:
        raised = convert(old["obstruction"], Obstruction)
        return [
            Worded(ObstructionFaced(raised.number, old["obstruction"].get("faced", 0))),
            Obstructed(raised),
        ]

    def fact_obstruction_faced(self, old: Old, at: Place) -> Fact:
        return ObstructionFaced(old["number"], old["by"])

    def fact_obstruction_gone(self, old: Old, at: Place) -> Fact:
        return ObstructionGone(old["number"])

    def fact_form_changed(self, old: Old, at: Place) -> Worded:
        who, form, override = old["character"], old.get("form"), old.get("override", False)
        fact: Fact
        if form is None:
            fact = FormEnded(who, old.get("by", 0))
        elif override:
            fact = Applied(_without_last_roll)
        elif "paid" in form:
            fact = RolledInForm(who, old.get("by", at.mark), convert([*form["paid"], 0][:4], TurnKey))
        else:
            fact = Transformed(who, form["name"])
        return told(fact, old.get("told", ""), who, override=override)
