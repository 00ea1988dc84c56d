"""A file's character in a sheet's own terms. It goes out with a preview and comes back to be saved."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.sheet_files.sheet import ABILITIES, DamageRoll, Edition, Resistance
from rules.table.items.stocking import Carried

FEATURES, SPELLS, GMS_NOTES = "Features", "Spell list", "GM's notes"
SAVES: dict[Edition, tuple[str, ...]] = {
    "5e": tuple(f"{name} save" for name in ABILITIES.values()),
    "pf2e": ("Fortitude", "Reflex", "Will"),
}
MOST_ROWS, MOST_NAMES = 80, 400
_FEW, _MANY = Meta(max_length=MOST_ROWS), Meta(max_length=MOST_NAMES)


class FileNumber(Struct, frozen=True, array_like=True):
    name: str
    total: int
    entered: int | None = None
    """What a player would type for it, where that isn't the total: a score, or a rank."""


class FileCounter(Struct, frozen=True, array_like=True):
    name: str
    amount: int
    """Its maximum or, where it has none, what it starts with."""
    any_rest: bool = False
    spent: int = 0


class FileAction(Struct, frozen=True, array_like=True):
    name: str
    roll: str
    damage: Annotated[tuple[DamageRoll, ...], _FEW]
    save: tuple[str, int] | None
    half: bool
    conditions: Annotated[tuple[str, ...], _FEW]
    save_ends: bool
    cost: tuple[str, int] | None
    flags: Annotated[tuple[str, ...], _FEW]
    heals: bool = False


class FileLine(Struct, frozen=True, array_like=True):
    """A line of a text field, such as `Cantrips: Light, Mending`."""

    field: str
    label: str
    names: Annotated[tuple[str, ...], _MANY]
    is_list: bool = False
    """A player may have added to it."""


class FileSheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    source: str
    game: Edition
    name: str
    monster: bool
    numbers: Annotated[tuple[FileNumber, ...], _MANY]
    counters: Annotated[tuple[FileCounter, ...], _FEW]
    actions: Annotated[tuple[FileAction, ...], _FEW]
    resistances: Annotated[tuple[Resistance, ...], _FEW]
    titles: Annotated[dict[str, str], _FEW]
    """Texts of one line, such as its class."""
    lines: Annotated[tuple[FileLine, ...], _FEW]
    gear: tuple[Carried, ...]
    notes: Annotated[tuple[str, ...], _MANY]
