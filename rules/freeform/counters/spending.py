"""Changing a counter by a number or by dice."""

from collections.abc import Mapping
from typing import Generic, Literal

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.freeform.conditions.tending import begin_tending, end_tending
from rules.freeform.conditions.wounds import refuse_raising
from rules.freeform.counters.counter import find_counter, is_held
from rules.freeform.presets.preset import preset_of
from rules.moves import Command, Entry, Fact, Move, Plan, TypedRoll, Why
from rules.refusal import Refused
from rules.roll import Dice, NoDice
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting, controlled, in_play, stands_in
from rules.table.resources.balance import ResourceAccount, resource_name
from rules.table.rolls.attempt import P
from rules.table.rolls.plain import RollDice, ThrowDice
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import labelled, listed

Way = Literal["spend", "restore", "set", "damage", "heal", "mark", "clear"]
"""The last two are for a counter that counts up."""
BLOWS: Mapping[Way, str] = {"damage": "damage", "heal": "healing"}
"""Anyone deals these to anyone. No balance refuses them, so they tell nothing of a hidden one."""
_CHANGES: Mapping[Way, Literal["add", "take", "set"]] = {
    "spend": "take",
    "damage": "take",
    "restore": "add",
    "heal": "add",
    "set": "set",
    "mark": "add",
    "clear": "take",
}
_DEEDS = {
    **{"spend": "spent", "restore": "restored", "gain": "gained", "set": "set", "damage": "damage"},
    **{
        "heal": "healing",
        "gm-spend": "taken by the GM",
        "gm-restore": "given by the GM",
        "gm-set": "set by the GM",
    },
}
_DEEDS |= {
    "mark": "marked",
    "clear": "cleared",
    "gm-mark": "marked by the GM",
    "gm-clear": "cleared by the GM",
}
DEEDS = _DEEDS | {f"{term}-roll": words + ", roll {number}" for term, words in _DEEDS.items()}


class BlowLanded(Fact, frozen=True, tag="blow-landed/1"):
    """Tells the amount to those who can't see the counters."""

    way: Way
    holders: tuple[int, ...]
    amount: int

    def evolve(self, table: Table, to: Audience) -> Table:
        return table

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        return Entry(
            f"{self.amount} {BLOWS[self.way]} to {listed(map(after.name, self.holders))}.", notable=True
        )


class Count(ThrowDice[P], frozen=True, tag="count/2"):
    """By its one formula or, with none, by `amount`."""

    takes_need = False
    moves_by_total = binding = True
    way: Way
    accounts: tuple[ResourceAccount, ...]
    amount: int = 0
    reason: TextId = NO_TEXT
    override: bool = False
    readers: Audience = TABLE
    """Of the dice."""
    healed: tuple[int, ...] = ()
    """Those whose health it may raise, in a game with a preset."""

    def forfeit(self, decision: Decision) -> None:
        end_tending(decision, self.healed)

    def resolve(self, decision: Decision, dice: Dice) -> None:
        ThrowDice.resolve(self, decision, dice)
        table, sender, rolled = decision.table, decision.sender, bool(self.formulas)
        amount = max(0, decision.rolls[0].value) if rolled else self.amount
        change = "pay" if self.way == "spend" and not rolled else _CHANGES[self.way]
        for account in self.accounts:
            if is_held(table, account.audience) and (counter := find_counter(table, account)):
                deed = f"gm-{self.way}" if self.override else self.way
                deed = "gain" if deed == "restore" and not counter.most else deed
                why = Why(deed + "-roll" * rolled, number=sender.number * rolled, text=self.reason)
                way = counter.rises if change == "add" and not counter.counts_up else change
                counter.change(
                    decision, way, amount, why, by_roll=rolled, always=True, override=self.override
                )
        unseen = tuple(a.holder for a in self.accounts if a.secrecy or not table.characters[a.holder].shown)
        if self.way in BLOWS and unseen:
            decision.add(both(sender.audience, self.readers), BlowLanded(self.way, unseen, amount))
        end_tending(decision, self.healed)
        if not decision.batches:
            table.require_whole()
            raise Refused("That counter has left the sheet.")


class ChangeCounter(Command, Generic[P], frozen=True, tag="change-counter/2"):
    way: Way
    accounts: tuple[ResourceAccount, ...]
    amount: int = 0
    dice: RollDice[P] | None = None
    reason: TextId = NO_TEXT
    actor: int = 0
    """Who rolls, where the dice take nothing from a sheet."""

    def plan(self, decision: Decision) -> Plan:
        table, sender, blow = decision.table, decision.sender, self.way in BLOWS
        if sender.blind:
            raise Refused("This can't be blind, since a blind roll changes nothing.")
        if blow and not sender.gm and not any(one.player == sender.member for one in table.active()):
            raise Refused("Damage and healing need a character in play. Plain dice need none.")
        for account in self.accounts:
            self._check(decision, account)
        holders = [account.holder for account in self.accounts]
        override = not blow and any(stands_in(decision, holder) for holder in holders)
        thrown = self.dice.plan(decision) if self.dice else Plan()
        if self.actor:
            thrown = thrown._replace(actor=controlled(table, sender, self.actor).id)
        formulas = self.dice.formulas if self.dice else ()
        raises = self.way in ("restore", "set", "clear")
        health = raises and resource_name(table, self.accounts[0]) == preset_of(table).health
        healed = tuple(holders) if health else ()
        begin_tending(decision, healed)
        step = Count(
            formulas, self.way, self.accounts, self.amount, self.reason, override, thrown.audience, healed
        )
        audience = both(thrown.audience, *(() if blow else (account.audience for account in self.accounts)))
        if blow:
            appear(decision, both(sender.audience, audience), *holders)
        if self.way == "spend" and not self.dice:  # A cost, so the post's later tags find it paid.
            step.resolve(decision, NoDice())
            return Plan(audience=audience)
        return thrown._replace(step=step, audience=audience)

    def _check(self, decision: Decision, account: ResourceAccount) -> None:
        table, who = decision.table, decision.table.name(account.holder)
        in_play(table, account.holder)
        if self.way in BLOWS and not is_held(table, account.audience):
            return
        if (counter := find_counter(table, account)) is None:
            raise Refused(f"{who} has no {resource_name(table, self.accounts[0])}.")
        if self.way in BLOWS:
            return
        acting(decision, account.holder)
        now, name = counter.now(table), counter.field.name
        if name == preset_of(table).health:
            refuse_raising(decision, account.holder)
        if self.way == "spend" and now < max(1, self.amount):
            raise Refused(f"{who} has too few {name}: {now}, and this takes {self.amount or 'some'}.")
        if self.way == "clear" and not now:
            raise Refused(f"{who} has no {name} to clear.")
        if self.way in ("restore", "mark") and now == counter.most:
            raise Refused(f"{who}'s {name} is full already, at {now}.")
        if self.way == "set" and counter.most and self.amount > counter.most:
            raise Refused(f"{who}'s {name} can be {counter.most} at most.")

    def says(self, table: Table, move: Move) -> Phrase:
        return self._worded(table, self.dice.says(table, move) if self.dice else "")

    def says_beside_dice(self, table: Table) -> Phrase | None:
        return self._worded(table, self.dice.says_beside_dice(table)) if self.dice else None

    def _worded(self, table: Table, dice: Phrase) -> Phrase:
        whose = listed(table.name(account.holder) for account in self.accounts)
        does = {"take": "falls by", "add": "rises by", "set": "becomes"}[_CHANGES[self.way]]
        rule = preset_of(table).counters.get(resource_name(table, self.accounts[0]))
        if _CHANGES[self.way] == "add" and rule and not rule.stacks:
            does = "becomes at least"
        amount = "that much" if self.dice else self.amount
        said = f"{dice} {whose}: {resource_name(table, self.accounts[0])} {does} {amount}".strip()
        # A blow's reason is otherwise only in the ledger, which a hidden sheet keeps from its author.
        return labelled(said, self.reason if self.way in BLOWS and not self.dice else NO_TEXT)

    def typed_rolls(self) -> tuple[TypedRoll | None, ...]:
        return self.dice.typed_rolls() if self.dice else ()

    def answers(self, called: Command) -> bool:
        same = isinstance(called, ChangeCounter) and (called.way, called.accounts) == (
            self.way,
            self.accounts,
        )
        return same and self.dice is not None
