"""A character's sheet: the template's fields, and whatever the character has besides."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.freeform.sheets.d20 import CHECKS
from rules.freeform.sheets.template import (
    COUNTER,
    FORMULA,
    LINE,
    NUMBER,
    RESTORED,
    ROLL,
    SCORE,
    TALLY,
    TEXT,
    TemplateField,
    fields_of,
    sort_of,
)
from rules.state import Table
from rules.table.sheets.layout import Fieldset, Rows, Slot, grouped
from rules.table.sheets.traits import GM_ONLY, OPEN, PRIVATE, Trait, Traits, secrecy
from rules.table.tags.cursor import LARGEST_NUMBER
from rules.views import Line

_MOST_ZEROS = 5
_WHO = {OPEN: "", PRIVATE: "Player and GMs only", GM_ONLY: "GMs only"}


def sheet_layout(table: Table, traits: Traits) -> Iterator[Fieldset]:
    numbers, counters = _slotted(table, traits, NUMBER), _slotted(table, traits, COUNTER)
    texts = fields_of(table, traits, TEXT)
    own_numbers = Rows(NUMBER, "Value", least=-LARGEST_NUMBER, blank=1, besides=_ids(numbers, NUMBER))
    own_counters = Rows(COUNTER, "Maximum", (RESTORED,), blank=1, besides=_ids(counters, COUNTER))
    amounts = [(f.style == TALLY, Slot(f.kind, f.id, hint=_WHO[secrecy(f.kind)])) for f in counters]
    fieldsets = (
        Fieldset("About", tuple(slot_for(f) for f in texts if f.kind == TEXT and f.style == LINE)),
        Fieldset("Numbers", tuple(slot_for(f) for f in numbers if f.kind == NUMBER and f.style == SCORE)),
        Fieldset(
            "Maximums",
            tuple(slot for tally, slot in amounts if not tally),
            "Each starts full. Leave 0 for no maximum.",
            shown=as_meters,
        ),
        Fieldset(
            "To start with",
            tuple(slot for tally, slot in amounts if tally),
            "What is gained and spent in play is counted for you.",
            shown=as_meters,
            can_wait=True,
        ),
        Fieldset(
            "Checks",
            _checks([f for f in numbers if f.kind == NUMBER and f.style != SCORE]),
            "Enter the whole bonus that is added to the dice: 3, say, and not a score of 16.",
            shown=_trained,
        ),
        Fieldset(
            "Saved rolls",
            (Rows(ROLL, columns=(FORMULA,)),),
            "Attacks and their damage, such as Longsword for 1d20+@Strength+2 and Slash for 1d8+3.",
        ),
        Fieldset(
            "Own numbers",
            (own_numbers,),
            "Any number on the sheet can go into a roll, as in 1d20+@Stealth.",
            can_wait=True,
        ),
        Fieldset(
            "Own counters",
            (own_counters,),
            "For whatever else is spent and regained, such as Arrows or Rage.",
            shown=as_meters,
            can_wait=True,
        ),
        Fieldset(
            "Notes", tuple(slot_for(f) for f in texts if f.kind == TEXT and f.style != LINE), can_wait=True
        ),
        *(
            Fieldset(
                _WHO[level],
                tuple(slot_for(f) for f in (*numbers, *texts) if secrecy(f.kind) == level),
                can_wait=True,
            )
            for level in (PRIVATE, GM_ONLY)
        ),
    )
    return (fieldset for fieldset in fieldsets if fieldset.items)


def _checks(checks: list[TemplateField]) -> tuple[Slot, ...]:
    """Those of the d20 sheet go under its headings. A template of the GM's own keeps the GM's order."""
    slots = {field.id: slot_for(field) for field in checks}
    groups = CHECKS if slots.keys() >= set(CHECKS["Abilities"]) else {}
    return tuple(slots[id]._replace(group=heading) for id, heading in grouped(slots, groups).items())


def _slotted(table: Table, traits: Traits, sort: str) -> list[TemplateField]:
    """A hidden field that has left the template keeps its slot, since a character's own rows are open."""
    return fields_of(table, tuple(trait for trait in traits if secrecy(trait.kind)), sort)


def _ids(slotted: list[TemplateField], kind: str) -> tuple[str, ...]:
    return tuple(field.id for field in slotted if field.kind == kind)


def slot_for(field: TemplateField) -> Slot:
    if sort_of(field.kind) == TEXT:
        return Slot(field.kind, field.id, "text" if field.style == LINE else "paragraph")
    return Slot(field.kind, field.id, least=-LARGEST_NUMBER, signed=field.style != SCORE, always=True)


def as_meters(table: Table, character: int, lines: list[tuple[Trait, Line]]) -> list[Line]:
    """A counter shows as a meter, and has no line."""
    return []


def _trained(table: Table, character: int, lines: list[tuple[Trait, Line]]) -> list[Line]:
    """A long list of checks names only those with a bonus."""
    trained = [line for trait, line in lines if trait.value]
    if len(lines) - len(trained) <= _MOST_ZEROS:
        return [line for _, line in lines]
    return [*(replace(line, group="") for line in trained), Line("All others" if trained else "All", "+0")]
