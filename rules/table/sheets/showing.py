"""Words traits by a layout: as a sheet's blocks, and as a change in a history."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.state import Table
from rules.table.sheets.layout import Fieldset, Rows, Slot, items_of
from rules.table.sheets.state import named, renames
from rules.table.sheets.traits import Trait, TraitEdit, Traits
from rules.texts import Phrase
from rules.views import Block, Line


def blocks(
    table: Table, character: int, fieldsets: Iterable[Fieldset], traits: Traits, private: bool
) -> Iterator[Block]:
    """`private` is whether the reader may see the slots that are private."""
    for fieldset in fieldsets:
        lines = []
        for item in fieldset.items:
            for trait in item.among(traits) if isinstance(item, Rows) else named(table, [item.among(traits)]):
                if isinstance(item, Rows) or (
                    (trait.value or trait.texts or item.always) and (private or not item.private)
                ):
                    lines.append((trait, _line(table, item, trait)))
        shown = fieldset.shown(table, character, lines) if fieldset.shown else (line for _, line in lines)
        yield Block(fieldset.title, tuple(shown))


def _line(table: Table, item: Slot | Rows, trait: Trait) -> Line:
    value, new = f"{trait.value:+}" if item.signed else str(trait.value), renames(table)
    texts = [new.get(text, text) for text in trait.texts]
    if isinstance(item, Rows):
        notes = (f"{column.label}: {text}" for column, text in zip(item.columns, texts, strict=False) if text)
        return Line(trait.name, value if item.number else "", "; ".join(notes))
    shown = {"number": value, "switch": "yes" if trait.value else "no"}
    return Line(trait.name, shown.get(item.input, "".join(texts[:1])), group=item.group)


def changes(table: Table, fieldsets: Iterable[Fieldset], old: Traits, edit: TraitEdit) -> list[Phrase]:
    """Such as `Athletics from 2 to 3` and `added backstory Old Flame 1`."""
    places = {(i.kind, i.id if isinstance(i, Slot) else ""): i for i in items_of(fieldsets)}
    had, told = {trait.key: trait for trait in old}, []
    for dropped, traits in ((True, edit.drop), (False, edit.put)):
        for trait in named(table, traits):
            item = places.get(trait.key) or places.get((trait.kind, "")) or Rows(trait.kind, "value")
            was = had.get(trait.key) or replace(trait, value=0, texts=())
            before = _line(table, item, was)
            after = _line(table, item, replace(trait, value=0, texts=()) if dropped else trait)
            aside = f" ({after.note})" if after.note else ""
            if was.name != trait.name:
                told.append(f"{was.name} renamed {trait.name}")
            if isinstance(item, Slot) and (item.private or item.input == "paragraph"):
                told.append(f"{trait.name} rewritten")
            elif isinstance(item, Rows) and (dropped or trait.key not in had):
                line = before if dropped else after
                told.append(
                    f"{'removed' if dropped else 'added'} {trait.kind} {line.name} {line.value}".strip()
                    + aside
                )
            elif before.value != after.value:
                told.append(f"{trait.name} from {before.value or 'none'} to {after.value or 'none'}")
            elif was.name == trait.name or was.texts != trait.texts:
                told.append(f"{trait.name} revised{aside}")
    return told
