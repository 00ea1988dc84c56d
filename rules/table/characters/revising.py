"""Changing a sheet, at once or by asking the GM."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.audience import Audience
from rules.decision import Decision
from rules.moves import Entry, Fact, Why
from rules.refusal import Refused
from rules.state import Table
from rules.table.sheets.layout import Breach, SheetRules
from rules.table.sheets.showing import changes
from rules.table.sheets.state import (
    DRAFTS,
    SHEETS,
    Cost,
    SheetDraft,
    draft_of,
    has_sheet,
    named,
    sheet_audience,
    sheet_of,
)
from rules.table.sheets.traits import GM_ONLY, OPEN, PRIVATE, SECRECIES, TraitEdit, Traits, trait_of, value_of
from rules.texts import Phrase, say


def described(table: Table, character: int, edit: TraitEdit) -> Phrase:
    return "; ".join(each_change(table, character, edit))


def each_change(table: Table, character: int, edit: TraitEdit) -> list[Phrase]:
    old = sheet_of(table, character, *SECRECIES)
    return changes(table, table.component(SheetRules).layout(table, edit.applied(old)), old, edit)


def new_breaches(table: Table, character: int, edit: TraitEdit) -> list[Breach]:
    """The limits that `edit` breaks, leaving out those that were already approved. NPCs have none."""
    if not table.characters[character].player:
        return []
    rules, old = table.component(SheetRules), sheet_of(table, character)
    approved = {each.limit for each in rules.breaches(table, old)} if has_sheet(table, character) else set()
    new = named(table, edit.only(OPEN).applied(old))
    return [each for each in rules.breaches(table, new) if each.limit not in approved]


def breaches_worded(breaches: Iterable[Breach]) -> Phrase:
    return " ".join(breach.text for breach in breaches)


def _is_sheet_of(character: int, audience: Audience) -> bool:
    return any(audience == sheet_audience(character, each) for each in SECRECIES)


class SheetChanged(Fact, frozen=True, tag="sheet-changed/2"):
    """A change to traits that all have the same secrecy. The first to the open ones makes the sheet."""

    partition = SHEETS
    character: int
    edit: TraitEdit
    why: Why
    override: bool = False

    def changed(self, held: Traits | None) -> Traits:
        return self.edit.applied(held or ())

    def fits(self, before: Table, to: Audience) -> bool:
        return _is_sheet_of(self.character, to)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        who, is_open = self.character, to == sheet_audience(self.character)
        text = f"{after.name(who)}'s {'sheet' if is_open else 'hidden fields'}, {self.why.words(after, who)}"
        if self.override and is_open and (broken := breaches_worded(new_breaches(before, who, self.edit))):
            text += f" outside the limits ({broken.removesuffix('.')})"
        text += f" ({say(self.why.text)})" if self.why.text else ""
        first = is_open and not has_sheet(before, who)
        text += "." if first else f": {described(before, who, self.edit)}."
        old = self.partition.of(before, to) or ()
        raised = any(
            new.value > value_of(old, *new.key) and not new.earned > trait_of(old, *new.key).earned
            for new in self.edit.put
        )
        return Entry(text, who, override=self.override, gain=raised and has_sheet(before, who))


class DraftChanged(Fact, frozen=True, tag="draft-changed/2"):
    """Submitted or rejected; with no `draft`, approved or withdrawn."""

    partition = DRAFTS
    character: int
    draft: SheetDraft | None = None
    why: Why | None = None

    def changed(self, held: SheetDraft | None) -> SheetDraft | None:
        return self.draft

    def fits(self, before: Table, to: Audience) -> bool:
        return _is_sheet_of(self.character, to)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        if self.why is None:
            return None
        text, who = self.why.sentence(after, self.character), self.character
        if self.draft and not self.draft.rejected and has_sheet(after, who):
            text = (
                f"{self.why.words(after, who)}: {described(after, who, self.draft.edit) or 'hidden fields'}."
            )
        return Entry(text, who)


def revise(decision: Decision, character: int, edit: TraitEdit, why: Why, *, override: bool = False) -> None:
    """Changes a sheet now, in one fact for each set of readers."""
    if edit.only(OPEN) or not has_sheet(decision.table, character):
        decision.add(sheet_audience(character), SheetChanged(character, edit.only(OPEN), why, override))
    _write_hidden(decision, character, edit, why, override)
    draft = draft_of(decision.table, character)
    if draft and not draft.rejected and draft.edit.touched & edit.touched:
        sent_back = DraftChanged(character, replace(draft, rejected=True), Why("draft-overtaken"))
        decision.add(sheet_audience(character), sent_back)


def _write_hidden(
    decision: Decision, character: int, edit: TraitEdit, why: Why, override: bool = False
) -> None:
    for each in (PRIVATE, GM_ONLY):
        if hidden := edit.only(each):
            decision.add(sheet_audience(character, each), SheetChanged(character, hidden, why, override))


def keep_draft(decision: Decision, character: int, draft: SheetDraft | None, why: Why | None = None) -> None:
    """Replaces the character's draft. What is for the GMs alone needs no approval, and is written at once."""
    old, edit = draft_of(decision.table, character), draft.edit if draft else TraitEdit()
    private = edit.only(PRIVATE)
    shown = draft and replace(draft, edit=edit.only(OPEN), secret=bool(private))
    decision.add(sheet_audience(character), DraftChanged(character, shown, why))
    if private or (old and old.secret):
        decision.add(
            sheet_audience(character, PRIVATE),
            DraftChanged(character, SheetDraft(private) if private else None),
        )
    _write_hidden(decision, character, edit.only(GM_ONLY), Why("written"))


def request(decision: Decision, character: int, edit: TraitEdit, *cost: Cost) -> None:
    """Leaves a change to the GM. Each cost is paid on approval."""
    table, name = decision.table, decision.table.name(character)
    if (draft := draft_of(table, character)) and not draft.rejected:
        raise Refused(f"{name} already has a change waiting for the GM.", f'[withdraw as "{name}"]')
    keep_draft(
        decision,
        character,
        SheetDraft(edit, cost),
        Why("asks-change" if has_sheet(table, character) else "asks-sheet"),
    )
