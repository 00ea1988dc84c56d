"""Old characters, sheets, house rules and resources."""

import re
from collections.abc import Iterable
from typing import Any, Literal
from zlib import crc32

from msgspec import convert
from msgspec.structs import replace

from events.upgrades.stand_ins import NOTHING, Applied, DeferredForm
from events.upgrades.upgrader import Old, Place, Upgrader, Worded, told
from rules.audience import Audience
from rules.moves import Command, Entry, Fact, Why
from rules.state import Character, Table
from rules.table.characters.mobs import MakeMob
from rules.table.characters.revising import DraftChanged, SheetChanged
from rules.table.characters.roster import CharacterChanged
from rules.table.characters.saving import CreateCharacter, EditCharacter
from rules.table.house.component import ChangeHouseRules
from rules.table.resources.awards import ChangeResource
from rules.table.resources.balance import BalanceChange, ResourceAccount
from rules.table.resources.ledger import BalanceChanged
from rules.table.sessions.component import SessionEnded
from rules.table.sheets.state import DRAFTS, HOUSE, Cost, SheetDraft, house, sheet_audience
from rules.table.sheets.traits import PRIVATE, TraitEdit, Traits
from rules.texts import Name
from rules.wording import labelled, up_or_down

_SET = re.compile(r"session \d+ starts|set by the GM")
_PAID = re.compile(r"spent|a turn as|an approved change")


def effect_rolls(holder: int, resource: Name, amount: int) -> tuple[int, ...]:
    """Ties a conflict's old effect to its line in the ledger, since neither holds a roll's number."""
    return (-crc32(f"{holder} {resource} {amount}".encode()),)


class _CharacterChanged(CharacterChanged, frozen=True):
    """Only its sentence told what had happened."""

    def fits(self, before: Table, to: Audience) -> bool:
        return 0 < self.character.id <= len(before.characters) + 1


class CharacterUpgrader(Upgrader):
    def traits(self, old: Iterable[list[Any]]) -> Traits:
        return convert(list(old), Traits)

    def edit(self, old: Old) -> TraitEdit:
        return TraitEdit(self.traits(old.get("put", ())), self.traits(old.get("drop", ())))

    def command_create_character(self, old: Old) -> Command:
        return CreateCharacter(
            old["character"], old["name"], self.edit(old["revision"]), old.get("npc", False)
        )

    def command_edit_character(self, old: Old) -> Command:
        return EditCharacter(old["character"], old["name"], self.edit(old["revision"]))

    def command_make_mob(self, old: Old) -> Command:
        return MakeMob(old["original"], tuple(old["names"]), self.traits(old["traits"]))

    def command_change_house_rules(self, old: Old) -> Command:
        edit = self.edit(old["revision"])
        return DeferredForm(lambda table: [ChangeHouseRules(edit.applied(house(table)))])

    def command_change_resource(self, old: Old) -> ChangeResource:
        return ChangeResource(
            (old["holder"],), old["resource"], old["amount"], old.get("reason", 0), old.get("to", False)
        )

    def command_change_resources(self, old: Old) -> Command:
        holders = tuple(each["holder"] for each in old["changes"])
        return replace(self.command_change_resource(old["changes"][0]), holders=holders)

    def fact_character_changed(self, old: Old, at: Place) -> Worded:
        character = convert(old["character"], Character)
        return told(_CharacterChanged(character, "made"), old["told"], character.id)

    def fact_sheet_changed(self, old: Old, at: Place) -> Worded:
        fact = SheetChanged(old["character"], self.edit(old["revision"]), Why(""))
        return told(fact, old["told"], old["character"], override=old.get("override", False))

    fact_secrets_changed = fact_sheet_changed

    def fact_secrets_drafted(self, old: Old, at: Place) -> Fact:
        private, draft = sheet_audience(old["character"], PRIVATE), SheetDraft(self.edit(old["revision"]))
        return Applied(lambda table, to: DRAFTS.put(table, private, draft))

    def fact_draft_changed(self, old: Old, at: Place) -> list[Worded | Fact]:
        who, draft, new = old["character"], old.get("draft"), None
        if draft:
            cost = tuple(Cost(resource, amount) for _, resource, amount in draft.get("cost", ()))
            marks = {name: draft[name] for name in ("rejected", "reason", "secret") if name in draft}
            new = SheetDraft(self.edit(draft["revision"]), cost, **marks)
        changed = told(DraftChanged(who, new), old.get("told", ""), who)
        if new and new.secret:
            return [changed]
        return [changed, Applied(lambda table, to: DRAFTS.put(table, sheet_audience(who, PRIVATE), None))]

    def fact_house_rules_changed(self, old: Old, at: Place) -> Worded:
        edit = self.edit(old["revision"])
        fact = Applied(lambda table, to: HOUSE.put(table, to, edit.applied(house(table))))
        return told(fact, f"House rules changed: {old['told']}.")

    def fact_overruled(self, old: Old, at: Place) -> Worded:
        text, whose = (
            labelled(old["what"], old.get("why", 0)),
            (old.get("character", 0), old.get("conflict", 0)),
        )
        return told(NOTHING, text, *whose, override=True, overrules=old.get("roll", 0))

    def fact_session_ended(self, old: Old, at: Place) -> Fact:
        return SessionEnded()

    def fact_resource_changed(self, old: Old, at: Place) -> Worded | list[Worded | Fact]:
        return self.ledger_line(
            old, ResourceAccount(old["holder"], old["resource"]), self.balance_change(old, at)
        )

    def balance_change(self, old: Old, at: Place) -> BalanceChange:
        """Only what came of a change was stored. Its sentence is all that tells what was asked for."""
        change = old["change"]
        way: Literal["add", "take", "pay"] = (
            "add" if change > 0 else "pay" if _PAID.match(old["why"]) else "take"
        )
        if old.get("settled"):
            rolls = effect_rolls(old["holder"], old["resource"], change)
            return BalanceChange(way, abs(change), rolls=rolls, conflict=old["conflict"])
        if _SET.match(old["why"]):
            return BalanceChange("set", old["balance"])
        return BalanceChange(way, abs(change), rolls=(at.mark,))

    def ledger_line(self, old: Old, account: ResourceAccount, change: BalanceChange) -> Worded:
        name, moved, balance = old.get("resource") or old["name"], old["change"], old["balance"]
        how = up_or_down(balance - moved, balance)
        marks = old.get("conflict", 0), name, moved, balance, old.get("override", False)

        def teller(before: Table, after: Table) -> Entry:
            return Entry(
                f"{after.name(account.holder)}: {name} {how} ({old['why']}).", account.holder, *marks
            )

        return Worded(BalanceChanged(account=account, balance=balance, why=Why(""), change=change), teller)
