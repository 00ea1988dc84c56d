"""Using an action: its cost, its dice, and its strikes."""

from contextlib import suppress
from typing import Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.freeform.actions.settling import settle
from rules.freeform.actions.strike import STRIKES, Strike
from rules.freeform.conditions.changing import begin_conditions
from rules.freeform.conditions.placing import require_player
from rules.freeform.conditions.state import Condition, hindrance
from rules.freeform.conditions.tending import begin_tending, end_tending
from rules.freeform.conditions.wounds import refuse_raising
from rules.freeform.counters.counter import find_counter
from rules.freeform.initiative.order import running
from rules.freeform.initiative.turns import end_turns
from rules.freeform.presets.preset import preset_of
from rules.freeform.rolls.odds import judged_prospect
from rules.moves import Command, Move, Plan, Why
from rules.odds.prospect import Prospect
from rules.refusal import Refused
from rules.roll import Dice
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting, in_play
from rules.table.resources.balance import ResourceAccount, resource_name
from rules.table.rolls.attempt import P
from rules.table.rolls.plain import ThrowDice
from rules.table.rolls.voiding import is_void
from rules.table.sheets.state import sheet_audience
from rules.texts import NO_TEXT, Phrase, TextId, say
from rules.wording import listed

_IDS_IN_A_TAG = 128


class TurnEnd(Struct, frozen=True, array_like=True):
    fight: int
    round: int
    characters: tuple[int, ...]


class Land(ThrowDice[P], frozen=True, tag="land/1"):
    ruled_apart = binding = True
    strikes: tuple[Strike, ...] = ()
    concentrations: tuple[tuple[int, Condition], ...] = ()
    turn_end: TurnEnd | None = None
    readers: Audience = TABLE
    one_number: bool = False

    def sealed(self) -> Self:
        return replace(self, one_number=len(self.formulas) > 1)

    def prospect(self, index: int, table: Table | None) -> Prospect | None:
        formula = self.formulas[index].text
        for strike in self.strikes:
            if table and (test := strike.attack) and test.dice and test.dice.at == index:
                return judged_prospect(table, strike.target, test, formula, "hit")
            if table and (test := strike.save) and test.dice and test.dice.at == index:
                return judged_prospect(table, strike.target, test, formula, "save")
        return ThrowDice.prospect(self, index, table)

    def resolve(self, decision: Decision, dice: Dice) -> None:
        ThrowDice.resolve(self, decision, dice)
        table, sender = decision.table, decision.sender
        self._end_turn(decision)
        for character, condition in (
            () if self.formulas and is_void(table, sender.number) else self.concentrations
        ):
            begin_conditions(
                decision, character, replace(condition, roll=sender.number * bool(self.formulas))
            )
        # Unique in the game, though no reader can see all of the others.
        first = max([(sender.post + sender.number) * _IDS_IN_A_TAG, *STRIKES.of(table, self.readers)]) + 1
        strikes = []
        for id, planned in enumerate(self.strikes, first):
            strike = planned.with_dice(
                lambda each: each.filled(
                    decision.rolls[each.at], sender.number + each.at * (not self.one_number)
                )
            )
            void = any(is_void(table, number) for number in strike.rolls)
            strikes.append(replace(strike, id=id, clock=sender.number, void=void))
        if strikes:
            settle(decision, self.readers, strikes)
        end_tending(decision, self.healed)

    @property
    def healed(self) -> set[int]:
        return {strike.target for strike in self.strikes if strike.heals and not strike.fills}

    def forfeit(self, decision: Decision) -> None:
        self._end_turn(decision)
        end_tending(decision, self.healed)

    def _end_turn(self, decision: Decision) -> None:
        """The turn ends with the dice, so that the post's other tags are all still within it."""
        with suppress(Refused):
            if (end := self.turn_end) and max(
                1, (fight := running(decision.table, end.fight)).round
            ) == end.round:
                end_turns(decision, fight, end.characters)


class UseAction(Command, Generic[P], frozen=True, tag="use-action/1"):
    step: Land[P]
    users: tuple[int, ...] = ()
    """None, for damage or healing that is only typed."""
    costs: tuple[tuple[ResourceAccount, int], ...] = ()
    name: TextId = NO_TEXT
    actor: int = 0
    from_sheet: bool = False

    def plan(self, decision: Decision) -> Plan:
        table, sender, step = decision.table, decision.sender, self.step
        if sender.blind:
            raise Refused("This can't be blind, since a blind roll changes nothing.")
        require_player(decision)
        for user in self.users:
            acting(decision, user)
            if state := hindrance(table, user):
                raise Refused(f"{table.name(user)} is {state}, and can't act.")
        for strike in step.strikes:
            in_play(table, target := strike.target)
            if strike.heals:
                refuse_raising(decision, target)
        appear(decision, sender.audience, *self.users, *(strike.target for strike in step.strikes))
        for account, amount in self.costs:
            if (counter := find_counter(decision.table, account)) is None:
                raise Refused("That counter has left the sheet.")
            counter.pay(decision, amount, Why("spend", text=self.name), by_roll=bool(step.formulas))
        begin_tending(decision, step.healed)
        sheets = (*self.users, *(self.actor,) * self.from_sheet)
        return Plan(
            replace(step, readers=sender.audience),
            len(step.formulas),
            sources_to=both(*map(sheet_audience, sheets)),
            actor=self.actor,
            formulas=tuple(formula.text for formula in step.formulas),
        )

    def says(self, table: Table, move: Move) -> Phrase:
        strikes, users = self.step.strikes, listed(map(table.name, self.users))
        whom = listed(map(table.name, dict.fromkeys(strike.target for strike in strikes)))
        head = f"{users}: {say(self.name)}" if users else "Healing" if strikes[0].heals else "Damage"
        does = [f"{head} {'on' if users else 'to'} {whom}" if whom else head, *self._details(table)]
        return ". ".join(does) + "." + " The turn ends." * bool(self.step.turn_end)

    def _details(self, table: Table) -> list[Phrase]:
        formulas, told = self.step.formulas, []
        for strike in self.step.strikes[:1]:
            if strike.attack and strike.attack.dice:
                told.append(f"To hit: {formulas[strike.attack.dice.at].words()}".removesuffix("."))
            if strike.save:
                against = f" DC {strike.save.target}" * (preset_of(table).check.rating != "under")
                told.append(
                    f"{strike.check}{against}"
                    + {"half": " for half", "negates": " negates"}.get(strike.saved, "")
                )
            amounts = (
                f"{formulas[a.dice.at].text if a.dice else a.fixed} {a.kind}".strip() for a in strike.amounts
            )
            does = "Gives" if strike.fills else "Heals" if strike.heals else "Deals"
            told += [f"{does} {listed(amounts)} {strike.fills}".strip()] * bool(strike.amounts)
            told += [f"Brings {listed(each.worded(table) for each in strike.conditions)}"] * bool(
                strike.conditions
            )
        told += [f"Costs {amount} {resource_name(table, account)}" for account, amount in self.costs[:1]]
        return told

    def says_beside_dice(self, table: Table) -> Phrase | None:
        """Only where a roll decides a strike is there more to tell than the rolls' labels do."""
        tests = (test for strike in self.step.strikes for test in (strike.attack, strike.save))
        return None if any(test and test.dice for test in tests) else ""

    def answers(self, called: Command) -> bool:
        return isinstance(called, UseAction) and called.users == self.users
