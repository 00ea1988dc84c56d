"""Action rolls, for what nobody opposes, and a GM's call for one."""

from collections.abc import Iterator
from contextlib import suppress
from types import MappingProxyType

from rules.component import Component
from rules.decision import Decision
from rules.dice import Request
from rules.further.bout import lost_dice
from rules.further.character import CLASS, DESCRIPTOR, EDGE, EPIC, GEAR, usable
from rules.further.dice import BY_NUMBER, HIGHEST_DIE, ActionPool, action_pool
from rules.further.naming import read_factors
from rules.further.sources import EPIC_POINT, Factors, challenges, help_asks, pay_for, sources_worded
from rules.moves import Command, Move, Plan, TypedRoll
from rules.offer import Ask, Offer
from rules.refusal import Refused
from rules.roll import Pool
from rules.scene import Scene, Tag
from rules.state import Table
from rules.table.calls.component import Addition, Calls
from rules.table.characters.authority import acting
from rules.table.house.switches import rule
from rules.table.resources.balance import balance_of
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.plain import is_dice, read_dice, typed_pool
from rules.table.rolls.throwing import declare_attempt
from rules.table.sheets.layout import Fieldset
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.cursor import VERSUS
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import counted

WORST, BEST = "worst", "best"


class TakeAction(Command, frozen=True, tag="act/2"):
    character: int
    factors: Factors
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        sources = pay_for(decision, self.character, self.factors)
        pool = action_pool(decision.table, sum(each.value for each in self.factors))
        return declare_attempt(decision, Attempt(pool, self.character, label=self.label), sources)

    def says(self, table: Table, move: Move) -> Phrase:
        named, net = sources_worded(move.sources) or "unaided", sum(each.value for each in self.factors)
        return f"{table.name(self.character)} acts: {named}. {_reading(net)}"

    def answers(self, called: Command) -> bool:
        """It has the class that was called for, and as many Challenges. A player may add to it."""
        if isinstance(called, RollAction):
            return True
        if not isinstance(called, TakeAction):
            return False
        classes = [{f.name for f in each.factors if f.kind == CLASS} for each in (called, self)]
        return classes[0] <= classes[1] and challenges(self.factors) >= challenges(called.factors)


class RollAction(Command, frozen=True, tag="roll-action/2"):
    """A bare pool, such as `3d6`."""

    attempt: Attempt[ActionPool]

    def plan(self, decision: Decision) -> Plan:
        return declare_attempt(decision, self.attempt)

    def says(self, table: Table, move: Move) -> Phrase:
        return f"An action roll. {_reading(self.attempt.pool.advantages)}"

    def typed_rolls(self) -> tuple[TypedRoll | None, ...]:
        return (typed_pool(self.attempt.pool, self.attempt.label),)

    def answers(self, called: Command) -> bool:
        return isinstance(called, RollAction) or (isinstance(called, TakeAction) and not called.factors)


def _reading(net: int) -> Phrase:
    if not net:
        return "With no net Advantage, it takes one die."
    has = counted(abs(net), "net Advantage" if net > 0 else "net Challenge")
    return f"With {has}, it takes the {BEST if net > 0 else WORST} of {1 + abs(net)} dice."


def read_roll(reader: TagReader) -> Command:
    def bare(request: Request) -> Pool:
        count = request.pool or 0
        if not count or request.target is not None:
            why = "has no target, since its die is its result" if count else "has one die at least"
            raise Refused(f"An action roll {why}.", f"[roll {count or 1}d6]", f"[roll sum {request.formula}]")
        return action_pool(reader.table, 1 - count if request.mode == WORST else count - 1)

    if is_dice(reader):
        return read_dice(reader, reader.maybe_actor(), bare, RollAction, (WORST, BEST))
    character = reader.actor()
    factors = read_factors(reader, character, lost_dice(reader.scene, character), first=True)
    if reader.take(*VERSUS):
        raise Refused("An action that someone opposes is a combat, which the GM opens.")
    return TakeAction(character, factors, reader.label())


class Actions(Component):
    verbs = MappingProxyType({"roll": read_roll})

    def house_rules(self, table: Table) -> Iterator[Fieldset]:
        by_number = rule(BY_NUMBER, "The best die is the highest, so a 5 that fails beats a 4 that succeeds.")
        yield Fieldset(
            "Dice", (by_number, rule(HIGHEST_DIE, "Compare each side's highest die, not their sums."))
        )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        """Each is a whole roll, and is labelled so that nobody takes two for the parts of one."""
        for character in () if menu.owed_only else menu.controlled:
            group = f"{menu.table.name(character)} acts"
            yield menu.act(
                character,
                group,
                "Roll with what helps or hinders",
                "roll",
                *help_asks(menu, character),
                does="Each help or hindrance changes the dice. An even number succeeds.",
            )
            for trait in of_kind(sheet_of(menu.table, character), CLASS) if menu.voices(character) else ():
                yield menu.act(
                    character,
                    group,
                    f"Roll {trait.name} alone",
                    "roll",
                    menu.typed(trait.name),
                    does="Rolls with that class's dice, and keeps the best.",
                )
            yield menu.act(
                character,
                group,
                "Roll unaided",
                "roll",
                "1d6",
                does="Rolls one die. An even number succeeds.",
            )


class FurtherCalls(Calls):
    def called_roll(self, menu: Menu) -> Offer:
        hint = "Left empty, each player picks one of their own classes, or none."
        helps = Ask("WHAT HELPS", "The class to roll", optional=True, hint=hint, form="+ {}")
        hinders = Ask("WHAT HINDERS", "Challenges", ("1", "2", "3"), optional=True, form="- {}")
        return menu.offer(
            "",
            "An action",
            "roll",
            helps,
            hinders,
            note=Ask("PURPOSE", "What it is for"),
            does="Each rolls with what helps them. An even number succeeds.",
        )

    def additions(self, scene: Scene, called: Tag, character: int) -> Iterator[Addition]:
        """A class, unless the GM named it, and whatever else helps. Nothing where the GM counted dice."""
        with suppress(Refused):
            action = scene.table.system.read(scene.trial(), called)
            if not isinstance(action, TakeAction) or action.character != character:
                return
            named = {each.name for each in action.factors}
            kinds = (GEAR, EDGE, DESCRIPTOR, *[CLASS] * all(each.kind != CLASS for each in action.factors))
            for trait in usable(sheet_of(scene.table, character)):
                if trait.kind in kinds and trait.name not in named:
                    yield Addition(scene.phrase(trait.name), extra=trait.kind != CLASS)
            if balance_of(scene.table, character, EPIC) and EPIC_POINT.name not in named:
                yield Addition(EPIC_POINT.name, extra=True)
