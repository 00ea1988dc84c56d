"""A character's sheet: the template's fields, and whatever the character has besides."""

from collections.abc import Iterator

from rules.freeform.state import Freeform
from rules.freeform.template import (
    CHECK,
    COUNTER,
    FORMULA,
    LINE,
    NUMBER,
    PARAGRAPH,
    RESTORED,
    ROLL,
    SCORE,
    TEXT,
    Field,
    fields,
)
from rules.table.cursor import LARGEST_NUMBER
from rules.table.sheets.layout import Part, Rows, Slot
from rules.table.sheets.secrets import GM_ONLY, OPEN, PRIVATE, secrecy
from rules.table.sheets.traits import Traits

MAXIMUMS = "Counters"
_WHO = {OPEN: "", PRIVATE: "Player and GMs only", GM_ONLY: "GMs only"}


def sort_of(kind: str) -> str:
    return kind.removeprefix(secrecy(kind))


def fields_of(state: Freeform, traits: Traits, sort: str) -> list[Field]:
    """The template's fields of one sort, and then those that only these traits have."""
    found = {(field.kind, field.name): field for field in fields(state.house, sort)}
    for trait in traits:
        if sort_of(trait.kind) == sort:
            style = {NUMBER: CHECK, TEXT: PARAGRAPH}.get(sort, trait.note())
            found.setdefault((trait.kind, trait.name), Field(trait.kind, trait.name, style))
    return list(found.values())


def layout(state: Freeform, traits: Traits) -> Iterator[Part]:
    numbers, counters = _slotted(state, traits, NUMBER), _slotted(state, traits, COUNTER)
    texts = fields_of(state, traits, TEXT)
    own_numbers = Rows(NUMBER, "Value", least=-LARGEST_NUMBER, blank=1, besides=_names(numbers, NUMBER))
    own_counters = Rows(COUNTER, "Maximum", (RESTORED,), blank=1, besides=_names(counters, COUNTER))
    maximums = (Slot(field.kind, field.name, hint=_WHO[secrecy(field.kind)]) for field in counters)
    parts = (
        Part("About", tuple(_slot(f) for f in texts if f.kind == TEXT and f.style == LINE)),
        Part("Numbers", tuple(_slot(f) for f in numbers if f.kind == NUMBER and f.style == SCORE)),
        Part("Saved rolls", (Rows(ROLL, columns=(FORMULA,)),), "Such as Longsword, with 1d20+@Strength+2."),
        Part("Checks", tuple(_slot(f) for f in numbers if f.kind == NUMBER and f.style != SCORE)),
        Part(
            "Own numbers", (own_numbers,), "Any number on the sheet can go into a roll, as in 1d20+@Stealth."
        ),
        Part(
            MAXIMUMS, (*maximums, own_counters), "Give each one's maximum, and it starts full. 0 means none."
        ),
        Part("Notes", tuple(_slot(f) for f in texts if f.kind == TEXT and f.style != LINE)),
        *(
            Part(_WHO[level], tuple(_slot(f) for f in (*numbers, *texts) if secrecy(f.kind) == level))
            for level in (PRIVATE, GM_ONLY)
        ),
    )
    return (part for part in parts if part.items)


def _slotted(state: Freeform, traits: Traits, sort: str) -> list[Field]:
    """A hidden field that has left the template keeps its slot, since a character's own rows are open."""
    return fields_of(state, tuple(trait for trait in traits if secrecy(trait.kind)), sort)


def _names(slotted: list[Field], kind: str) -> tuple[str, ...]:
    return tuple(field.name for field in slotted if field.kind == kind)


def _slot(field: Field) -> Slot:
    if sort_of(field.kind) == TEXT:
        return Slot(field.kind, field.name, "text" if field.style == LINE else "paragraph")
    return Slot(field.kind, field.name, least=-LARGEST_NUMBER, signed=field.style != SCORE, always=True)
