"""The GM awards, takes and sets."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.audience import TABLE
from rules.decision import Decision
from rules.moves import Command, Plan, Why
from rules.names import fold
from rules.refusal import Moot, Refused
from rules.state import Table
from rules.table.characters.authority import gm_only, in_play, party
from rules.table.resources.balance import ResourceAccount, balance_of
from rules.table.resources.ledger import change_balance
from rules.table.sheets.state import sheet_audience
from rules.table.tags.cursor import AND
from rules.table.tags.mobs import ForEach
from rules.table.tags.reader import TagReader, with_plurals
from rules.texts import NO_TEXT, Name, Phrase, TextId

_EVERYONE = ("everyone", "everybody", "the party")


class ResourceKind(NamedTuple):
    name: Name
    aliases: tuple[Phrase, ...] = ()
    """Other names by which a tag may call it. A final `s` is optional anyway."""
    most: int | None = None


class ResourceRules:
    def held_by(self, table: Table, holder: int) -> Iterable[ResourceKind]:
        """What a character, or the GM, can be awarded."""
        return ()


class ChangeResource(Command, frozen=True, tag="change-resource/2"):
    holders: tuple[int, ...]
    resource: Name
    amount: int
    reason: TextId = NO_TEXT
    to: bool = False
    """`amount` is the new balance, and not a change."""

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "award, take or set a resource")
        table = decision.table
        for holder in self.holders:
            if self.holders[1:] and not (holder and table.characters[holder].shown):
                raise Refused(f"{table.name(holder)} has a hidden sheet, so give them a tag of their own.")
            self._change(decision, holder)
        return Plan(audience=TABLE if self.holders[1:] else sheet_audience(self.holders[0]))

    def _change(self, decision: Decision, holder: int) -> None:
        table = decision.table
        if holder:
            in_play(table, holder)
        held = balance_of(table, holder, self.resource)
        has, change = f"{table.name(holder)} has {held} {self.resource}", self.amount - held * self.to
        kinds = table.component(ResourceRules).held_by(table, holder)
        most = next((kind.most for kind in kinds if kind.name == self.resource), None)
        if not change:
            raise Moot(f"{has} already.")
        if held + change < 0:
            raise Refused(f"{has}, and can't go below 0.")
        if most is not None and change > 0 and held + change > most:
            raise Refused(f"{has}, and can hold {most} at most.")
        way: Literal["set", "add", "take"] = "set" if self.to else "add" if change > 0 else "take"
        why = Why(f"gm-{way}", text=self.reason)
        change_balance(
            decision,
            ResourceAccount(holder, self.resource),
            way,
            abs(self.amount),
            why,
            most=most,
            override=True,
        )


def resource_names(reader: TagReader, holder: int) -> dict[tuple[Name, str], str]:
    """For `TagReader.one_of`. The key's first item is the resource."""
    kinds = reader.table.component(ResourceRules).held_by(reader.table, holder)
    return with_plurals(
        (kind.name, reader.spell(name)) for kind in kinds for name in (kind.name, *kind.aliases)
    )


def _read_holders(reader: TagReader) -> tuple[int, ...]:
    gm_only(reader.sender, f"{reader.tag.verb} anything")
    # A character's name comes first, should it begin with one of these words.
    names = [fold(name) for name in reader.cast().values()]
    if reader.take(*(word for word in _EVERYONE if not any(name.startswith(fold(word)) for name in names))):
        return party(reader.table)
    holders: list[int] = []
    while not holders or reader.take(*AND):
        mob = reader.maybe_mob()
        if mob and not holders and reader.next not in AND:
            raise ForEach(mob, mob.copies(reader.tag))
        holders += mob.members if mob else [reader.holder()]
    return tuple(dict.fromkeys(holders))


def read_award(reader: TagReader) -> Command:
    """`[award Mara 2 exp]`, `[award everyone 2 exp]` and `[take Mara, Tobin 1 token: why]`."""
    holders = _read_holders(reader)
    amount = 1 if reader.take("an", "a", "one") else reader.number("an amount")
    if amount < 1:
        raise Refused("The amount is 1 or more. “award” gives and “take” takes away.")
    every = [resource_names(reader, holder) for holder in holders]
    shared = set.intersection(*({resource for resource, _ in each} for each in every))
    # What they all hold may go by any holder's name for it.
    names = with_plurals(named for each in reversed(every) for named in each if named[0] in shared)
    if not names:
        raise Refused("There is nothing to award or take here.")
    resource = reader.one_of(names, "resource")[0]
    if reader.tag.verb == "take":
        return ChangeResource(holders, resource, -amount, reader.reason_within(*map(sheet_audience, holders)))
    return ChangeResource(holders, resource, amount, reader.label())
