"""The GM's answer to a new sheet or a requested change."""

from msgspec.structs import replace

from rules.audience import Audience, both
from rules.decision import Decision
from rules.moves import Command, Plan, Why
from rules.refusal import Moot, Refused
from rules.state import Table
from rules.table.characters.appearing import naming
from rules.table.characters.authority import controlled, gm_only
from rules.table.characters.revising import DraftChanged, keep_draft, new_breaches, revise
from rules.table.characters.roster import CharacterChanged, change_character
from rules.table.resources.balance import ResourceAccount
from rules.table.resources.ledger import change_balance
from rules.table.sheets.state import SheetDraft, asked_for, confidants, draft_of, has_sheet, sheet_audience
from rules.table.sheets.traits import PRIVATE
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, TextId, say


def approve(decision: Decision, character: int, reason: TextId = NO_TEXT) -> None:
    table, draft = decision.table, _waiting(decision.table, character)
    for cost in draft.cost:
        change_balance(
            decision, ResourceAccount(character, cost.resource), "pay", cost.amount, Why("approved-change")
        )
    broken, why = bool(new_breaches(table, character, draft.edit)), Why("approved", text=reason)
    keep_draft(decision, character, None)
    if table.characters[character].status == "waiting":
        change_character(decision, character, "approved", status="active", shown=True)
    revise(decision, character, draft.edit, why, override=broken)
    if draft.secret:
        revise(decision, character, asked_for(table, character).only(PRIVATE), why)


def _waiting(table: Table, character: int) -> SheetDraft:
    draft = draft_of(table, character)
    if draft is None or draft.rejected:
        raise Moot(f"{table.name(character)} has nothing waiting for approval.")
    return draft


class Approve(Command, frozen=True, tag="approve/1"):
    character: int
    reason: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "approve a sheet")
        approve(decision, self.character, self.reason)
        return naming(decision.table, self.character)


class Reject(Command, frozen=True, tag="reject/1"):
    character: int
    reason: TextId

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "reject a sheet")
        draft = replace(_waiting(decision.table, self.character), rejected=True, reason=self.reason)
        why = Why("draft-rejected", text=self.reason)
        decision.add(sheet_audience(self.character), DraftChanged(self.character, draft, why))
        named = naming(decision.table, self.character)
        return Plan(sources_to=both(named.sources_to, confidants(self.character, PRIVATE)))


class Withdraw(Command, frozen=True, tag="withdraw/1"):
    character: int

    def plan(self, decision: Decision) -> Plan:
        name = say(controlled(decision.table, decision.sender, self.character).name)
        if not has_sheet(decision.table, self.character):
            raise Refused(f"{name} is a new character: edit the sheet, or retire them.", f'[retire "{name}"]')
        if not draft_of(decision.table, self.character):
            raise Refused(f"{name} has asked for no change.")
        keep_draft(decision, self.character, None, Why("draft-withdrawn"))
        return naming(decision.table, self.character)


def drop_draft_of_retired(decision: Decision, fact: CharacterChanged, to: Audience, before: Table) -> None:
    if fact.how == "retired" and draft_of(decision.table, fact.character.id):
        keep_draft(decision, fact.character.id, None)


def read_approve(reader: TagReader) -> Command:
    return Approve(reader.subject(), reader.label())


def read_reject(reader: TagReader) -> Command:
    character = reader.subject()
    # The player has to be able to read it, wherever the GM wrote it, and it may speak of their hidden fields.
    return Reject(character, reader.reason(sheet_audience(character, PRIVATE)))


def read_withdraw(reader: TagReader) -> Command:
    character = reader.actor()
    return Withdraw(character, comment=reader.label())
