"""Changing a sheet, at once or by asking the GM."""

from typing import Any

from rules.refusal import Refused
from rules.table.chain import Chain
from rules.table.characters.facts import DraftChanged, SheetChanged
from rules.table.conflicts.conflict import Change
from rules.table.conflicts.settling import settle_for
from rules.table.rulebook import book_of
from rules.table.sheets.drawing import changes
from rules.table.sheets.traits import Revision
from rules.table.state import Draft, Table
from rules.words import Phrase


def described(state: Table, character: int, revision: Revision) -> Phrase:
    old = state.sheet(character)
    return changes(book_of(state).sheet_layout(state, revision.applied(old)), old, revision)


def newly_broken(state: Table, character: int, revision: Revision) -> list[Phrase]:
    """The limits that `revision` breaks, leaving out those that were already approved. NPCs have none."""
    if not state.characters[character].player:
        return []
    book, old = book_of(state), state.sheet(character)
    approved = set(book.broken(state, old)) if character in state.sheets else set()
    return [limit for limit in book.broken(state, revision.applied(old)) if limit not in approved]


def revise(chain: Chain[Any], character: int, revision: Revision, why: Phrase, **marks: Any) -> None:
    """Changes a sheet now. `why` is a clause, such as `improved`; `marks` go to `SheetChanged`."""
    state = chain.state
    old = state.sheets.get(character)
    told = f"{state.name(character)}'s sheet, {why}"
    told += "." if old is None else f": {described(state, character, revision)}."
    chain.add(SheetChanged(character, revision, told, **marks))
    book_of(state).sheet_changed(chain, character, old)
    settle_for(chain, character)


def request(chain: Chain[Any], character: int, revision: Revision, *cost: Change) -> None:
    """Leaves a change to the GM. Each cost is paid on approval."""
    state, name = chain.state, chain.state.name(character)
    if (draft := state.drafts.get(character)) and not draft.rejected:
        raise Refused(f"{name} already has a change waiting for the GM.", f'[withdraw as "{name}"]')
    asked = (
        f"a change: {described(state, character, revision)}" if character in state.sheets else "a new sheet"
    )
    chain.add(DraftChanged(character, Draft(revision, cost), f"{name} asks the GM to approve {asked}."))
