"""The facts of the ledger, and the ways to change a balance."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import Audience
from rules.decision import Decision
from rules.moves import Entry, Fact, Remark, Why
from rules.refusal import Refused
from rules.state import Table
from rules.table.resources.balance import (
    BALANCES,
    Balance,
    BalanceChange,
    ResourceAccount,
    balance_in,
    resource_name,
)
from rules.texts import Name, Phrase
from rules.wording import up_or_down


class Counting:
    def counts_up(self, table: Table, account: ResourceAccount) -> bool:
        """Whether the balance counts what its holder has lost, as stress does."""
        return False


class LedgerFact(Fact, frozen=True, kw_only=True):
    partition = BALANCES
    account: ResourceAccount
    balance: int
    """Afterwards."""
    why: Why
    conflict: int = 0
    override: bool = False

    def moved(self, balance: Balance) -> Balance:
        raise NotImplementedError

    def changed(self, held: dict[Name, Balance]) -> dict[Name, Balance]:
        moved = self.moved(held.get(self.account.resource) or Balance(self.account.holder))
        return {**held, self.account.resource: replace(moved, now=self.balance)}

    def fits(self, before: Table, to: Audience) -> bool:
        return (
            to == self.account.audience and self.moved(balance_in(before, self.account)).now == self.balance
        )

    def stays_bought(self, before: Table, after: Table) -> Phrase:
        unpaid = balance_in(after, self.account).unpaid - balance_in(before, self.account).unpaid
        return f" What was bought since with {unpaid} of it stays bought." if unpaid > 0 else ""

    def line(self, before: Table, after: Table, more: Phrase = "") -> Entry:
        holder, was = self.account.holder, balance_in(before, self.account).now
        name = resource_name(after, self.account)
        how = up_or_down(was, self.balance)
        text = f"{after.name(holder)}: {name} {how} ({self.why.clause(after, holder)}).{more}"
        change = self.balance - was
        gain = self.why.term in after.system.gains and (
            change < 0 if after.component(Counting).counts_up(after, self.account) else change > 0
        )
        blow = self.why.term in ("damage", "heal")
        return Entry(
            text, holder, self.conflict, name, change, self.balance, self.override, gain=gain, notable=blow
        )


class BalanceChanged(LedgerFact, frozen=True, kw_only=True, tag="balance-changed/1"):
    change: BalanceChange
    later: int = 0
    """How many changes were made while its dice were waiting. It goes before those."""

    def moved(self, balance: Balance) -> Balance:
        return balance.backdated(self.change, self.later) if self.later else balance.after(self.change)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        late = " It counts from when it was posted." + self.stays_bought(before, after) if self.later else ""
        entry = self.line(before, after, late)
        asked = not self.change.blow and (self.change.way != "set" or self.change.rolls or self.why.text)
        return entry if entry.change or asked else None


class BalanceRestated(LedgerFact, frozen=True, kw_only=True, tag="balance-restated/1"):
    """A past change is taken out, replaced or put in, and the later ones are played again."""

    old: BalanceChange | None = None
    new: BalanceChange | None = None

    def moved(self, balance: Balance) -> Balance:
        return balance.restated(self.old, self.new)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        entry = self.line(before, after, self.stays_bought(before, after))
        return entry if entry.change or self.override else None


def change_balance(
    decision: Decision,
    account: ResourceAccount,
    way: Literal["add", "take", "pay", "set", "raise"],
    amount: int,
    why: Why,
    *,
    by_roll: bool = False,
    most: int | None = None,
    always: bool = False,
    **marks: Any,
) -> None:
    """All who see the account read `why`, even for a sealed tag. `marks` go to the fact.

    With `by_roll`, it is the cost or the effect of the command's roll, and a void takes it back.
    With `always`, it is logged even where it changes nothing.
    """
    before, number = balance_in(decision.table, account), decision.sender.number
    if way == "pay" and before.now < amount:
        whose, what = decision.table.name(account.holder), resource_name(decision.table, account)
        raise Refused(f"{whose} has too few {what}: {before.now}, and this costs {amount}.")
    change = BalanceChange(way, amount, number, (number,) if by_roll else (), most)
    matters = (
        change.applied(before.now) != before.now
        or _made_since(decision, account)
        or by_roll
        or ((amount or way == "set") and any(c.rolls for c in before.changes))
    )
    # A hidden one is always logged, or an event's number of parts would tell that it is empty.
    if always or matters or account.secrecy or (amount and way == "take"):
        enter(decision, account, change, why, **marks)


def balance_when_declared(decision: Decision, account: ResourceAccount) -> int | None:
    """For a step. None if the balance has forgotten it, having been set since or changed too often."""
    balance, later = balance_in(decision.table, account), _made_since(decision, account)
    if not later:
        return balance.now
    return None if later == len(balance.changes) else balance.without_last(later).now


def _made_since(decision: Decision, account: ResourceAccount) -> int:
    """How many of the balance's changes come after the post whose dice are now falling."""
    if decision.deferral is None:
        return 0
    last, facts = decision.deferral
    changes = balance_in(decision.table, account).changes
    # A cost that is written after the post's last roll has the clock of whatever is posted next.
    own = [f.change for f in facts if isinstance(f, BalanceChanged) and f.account == account]
    for at, change in enumerate(changes):
        if change in own:
            own.remove(change)
        elif change.clock > last:
            return len(changes) - at
    return 0


def enter(
    decision: Decision, account: ResourceAccount, change: BalanceChange, why: Why, **marks: Any
) -> None:
    """Puts a change in the ledger. One that waited for dice goes where it was declared."""
    before, later = balance_in(decision.table, account), _made_since(decision, account)
    earlier = before.changes[:-later]
    if decision.deferral:
        change = replace(change, clock=min(change.clock, decision.deferral.last))
    if later and before.cut and not earlier:
        left = Why("too-long-ago", resource_name(decision.table, account))
        decision.add(account.audience, Remark(left, account.holder, override=True))
        return
    if earlier and change.most is not None:  # The maximum as it was then.
        change = replace(change, most=earlier[-1].most)
    balance = before.backdated(change, later).now if later else change.applied(before.now)
    decision.add(
        account.audience,
        BalanceChanged(account=account, balance=balance, why=why, change=change, later=later, **marks),
    )


def restate(
    decision: Decision,
    account: ResourceAccount,
    old: BalanceChange | None,
    new: BalanceChange | None,
    why: Why,
    **marks: Any,
) -> None:
    balance = balance_in(decision.table, account).restated(old, new).now
    decision.add(
        account.audience,
        BalanceRestated(account=account, balance=balance, why=why, old=old, new=new, **marks),
    )


class RollChange(Struct, frozen=True, array_like=True):
    """Names a change that some roll made to a balance."""

    account: ResourceAccount
    rolls: tuple[int, ...]


def changes_in(facts: Iterable[Fact]) -> tuple[RollChange, ...]:
    made = (fact for fact in facts if isinstance(fact, BalanceChanged) and fact.change.rolls)
    return tuple(dict.fromkeys(RollChange(f.account, f.change.rolls) for f in made if not f.change.conflict))


def rule_on(
    decision: Decision, made: RollChange, why: Why, new: Callable[[BalanceChange], BalanceChange | None]
) -> None:
    """Replaces what a roll asked of a balance. One that was set since is as it would have been anyway."""
    account, balance = made.account, balance_in(decision.table, made.account)
    found = [change for change in balance.changes if change.rolls == made.rolls and not change.conflict]
    for change in found:
        restate(decision, account, change, new(change), why, override=True)
    if not found:
        left = Why("too-long-ago" if balance.cut else "set-since", resource_name(decision.table, account))
        decision.add(account.audience, Remark(left, account.holder, override=True, roll=why.number))
