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
    TALLY,
    TEXT,
    Field,
    fields,
)
from rules.table.cursor import LARGEST_NUMBER
from rules.table.sheets.layout import Part, Rows, Slot
from rules.table.sheets.secrets import GM_ONLY, OPEN, PRIVATE, secrecy
from rules.table.sheets.traits import Traits

MAXIMUMS, STARTS, OWN_COUNTERS, CHECKS = "Maximums", "To start with", "Own counters", "Checks"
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
    amounts = [(f.style == TALLY, Slot(f.kind, f.name, hint=_WHO[secrecy(f.kind)])) for f in counters]
    parts = (
        Part("About", tuple(_slot(f) for f in texts if f.kind == TEXT and f.style == LINE)),
        Part("Numbers", tuple(_slot(f) for f in numbers if f.kind == NUMBER and f.style == SCORE)),
        Part(
            MAXIMUMS,
            tuple(slot for tally, slot in amounts if not tally),
            "Each starts full. Leave 0 for no maximum.",
        ),
        Part(
            STARTS,
            tuple(slot for tally, slot in amounts if tally),
            "What is gained and spent in play is counted for you.",
        ),
        Part(
            CHECKS,
            tuple(_slot(f) for f in numbers if f.kind == NUMBER and f.style != SCORE),
            "Enter the whole bonus that is added to the dice: 3, say, and not a score of 16.",
        ),
        Part(
            "Saved rolls",
            (Rows(ROLL, columns=(FORMULA,)),),
            "Attacks and their damage, such as Longsword for 1d20+@Strength+2 and Slash for 1d8+3.",
        ),
        Part(
            "Own numbers", (own_numbers,), "Any number on the sheet can go into a roll, as in 1d20+@Stealth."
        ),
        Part(
            OWN_COUNTERS, (own_counters,), "For whatever else is spent and regained, such as Arrows or Rage."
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
