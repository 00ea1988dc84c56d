"""Where traits are kept: the house rules, and each character's sheet and draft, by who may read them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import GMS, TABLE, Audience, both, key
from rules.scene import Scene
from rules.state import Partition, Table
from rules.table.sheets.traits import GM_ONLY, OPEN, PRIVATE, SECRECIES, Trait, TraitEdit, Traits, secrecy
from rules.texts import NO_TEXT, Name, TextId


class Cost(Struct, frozen=True, array_like=True):
    resource: Name
    amount: int


class SheetDraft(Struct, frozen=True, omit_defaults=True):
    """A new sheet, or a change to one, that waits for the GM."""

    edit: TraitEdit
    cost: tuple[Cost, ...] = ()
    """Paid on approval."""
    rejected: bool = False
    reason: TextId = NO_TEXT
    secret: bool = False
    """It goes on in a draft that has the private traits' audience."""


HOUSE: Partition[Traits] = Partition("house", Traits, ())
SHEETS: Partition[Traits | None] = Partition("sheets", Traits, None)
DRAFTS: Partition[SheetDraft | None] = Partition("drafts", SheetDraft, None)


def confidants(character: int, *kinds: str) -> Audience:
    """Who may know of traits of all these kinds, leaving aside whether the sheet is shown."""
    audiences = {OPEN: TABLE, PRIVATE: key("character", character), GM_ONLY: GMS}
    return both(*(audiences[secrecy(kind)] for kind in kinds))


@lru_cache(maxsize=4096)
def sheet_audience(holder: int, *kinds: str) -> Audience:
    """Who may read traits of all these kinds. The GM's own resources are the whole table's."""
    return both(key("sheet", holder), confidants(holder, *kinds)) if holder else TABLE


def house(table: Table) -> Traits:
    return HOUSE.peek(table, TABLE)


def renames(table: Table) -> dict[Name, Name]:
    """A trait that has the id of a row of the house rules goes by that row's name."""
    return {row.id: row.renamed for row in house(table) if row.renamed}


def named(table: Table, traits: Iterable[Trait]) -> Traits:
    """With their names as the house rules now have them."""
    new = renames(table)
    return (
        tuple(replace(t, renamed=new[t.id]) if t.id in new else t for t in traits) if new else tuple(traits)
    )


def has_sheet(table: Table, character: int) -> bool:
    """Whether it was ever approved."""
    return SHEETS.of(table, sheet_audience(character)) is not None


def sheet_of(table: Table, character: int, *secrecies: str) -> Traits:
    """Its open traits, unless others are asked for. An audit can't judge what rests on those."""
    held = (SHEETS.of(table, sheet_audience(character, each)) for each in secrecies or (OPEN,))
    return named(table, chain.from_iterable(filter(None, held))) if character else ()


def sheet_seen(scene: Scene, character: int) -> Traits:
    """As much of it as the scene's reader may see."""
    seen = [each for each in SECRECIES if scene.sees(sheet_audience(character, each))]
    return sheet_of(scene.table, character, *seen) if seen else ()


def draft_of(table: Table, character: int) -> SheetDraft | None:
    return DRAFTS.of(table, sheet_audience(character))


def asked_for(table: Table, character: int) -> TraitEdit:
    """The whole of a character's draft, private traits included."""
    draft = draft_of(table, character)
    hidden = DRAFTS.of(table, sheet_audience(character, PRIVATE)) if draft and draft.secret else None
    return sum((each.edit for each in (draft, hidden) if each), TraitEdit())


def with_unapproved_sheet(table: Table, character: int) -> Table:
    """To draw a new character as they ask to be."""
    if has_sheet(table, character):
        return table
    for each in (OPEN, PRIVATE):
        table = SHEETS.put(table, sheet_audience(character, each), asked_for(table, character).only(each).put)
    return table
