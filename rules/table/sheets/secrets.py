"""Traits that are hidden from some who may read the rest of a sheet. A trait's kind says from whom.

They are logged in facts of their own and kept apart in the state, so that whoever holds a sheet's facts
still holds all that was ever done to `Table.sheets`.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from rules.audience import GMS, TABLE, Audience, both, key
from rules.table.sheets.layout import Part
from rules.table.sheets.traits import Revision, Traits

OPEN, PRIVATE, GM_ONLY = "", "private ", "GM-only "
"""What a kind begins with. A private trait is for its character's player and the GMs."""


def secrecy(kind: str) -> str:
    return PRIVATE if kind.startswith(PRIVATE) else GM_ONLY if kind.startswith(GM_ONLY) else OPEN


def confidants(character: int, *kinds: str) -> Audience:
    """Who may know of traits of all these kinds, leaving aside whether the sheet is shown."""
    audiences = {OPEN: TABLE, PRIVATE: key("character", character), GM_ONLY: GMS}
    return both(*(audiences[secrecy(kind)] for kind in kinds))


@lru_cache(maxsize=4096)
def readers(character: int, *kinds: str) -> Audience:
    return both(key("sheet", character), confidants(character, *kinds))


def kinds_in(revision: Revision) -> list[str]:
    return [trait.kind for trait in (*revision.put, *revision.drop)]


def part_of(revision: Revision, *secrecies: str) -> Revision:
    put, drop = (tuple(t for t in ts if secrecy(t.kind) in secrecies) for ts in (revision.put, revision.drop))
    return Revision(put, drop)


def shown_traits(traits: Traits, shows: Callable[[str], bool]) -> Traits:
    return tuple(trait for trait in traits if shows(trait.kind))


def shown_parts(parts: Iterable[Part], shows: Callable[[str], bool]) -> list[Part]:
    kept = ((part, tuple(item for item in part.items if shows(item.kind))) for part in parts)
    return [part._replace(items=items) for part, items in kept if items or not part.items]
