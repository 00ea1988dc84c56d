"""Draws traits by a layout, as a form's sections."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from rules.component import Answers
from rules.scene import Scene
from rules.table.sheets.filling import MOST_ROWS, row_count, speller
from rules.table.sheets.layout import UNBOUNDED, Fieldset, Rows, Slot, items_of, slug
from rules.table.sheets.traits import Traits
from rules.texts import Name
from rules.views import Field, Section

_SPARE_ROWS = 2


def answers_for(
    scene: Scene, fieldsets: Iterable[Fieldset], traits: Traits, new: bool = False
) -> dict[str, str]:
    """The answers that would save `traits` as they are."""
    answers, spell = {}, speller(scene)
    for item in items_of(fieldsets):
        if isinstance(item, Slot):
            trait = item.among(traits)
            unset = new or (not trait.value and item.least > 0)
            number, switch = str(item.start if unset else trait.value), "on" if trait.value else ""
            answer = {"number": number, "switch": switch}.get(item.input, spell(trait.text()))
            answers[slug(item.kind, item.id)] = answer
            continue
        for row, trait in enumerate(item.among(traits), 1):
            cells = {"name": spell(trait.name), "value": str(trait.value)}
            cells |= {column.label: spell(trait.text(at)) for at, column in enumerate(item.columns)}
            answers |= {slug(item.kind, str(row), cell): answer for cell, answer in cells.items()}
    return answers


def sections(
    scene: Scene, fieldsets: Iterable[Fieldset], traits: Traits, answers: Answers, npc: bool = False
) -> Iterator[Section]:
    spell = speller(scene)
    for fieldset in fieldsets:
        rows: list[tuple[Field, ...]] = []
        for item in fieldset.items:
            if isinstance(item, Rows):
                used = row_count(item, answers)
                wanted = max(item.blank, used + min(item.blank, _SPARE_ROWS))
                count = min(MOST_ROWS, wanted, max(used, item.most or MOST_ROWS))
                rows += (_row(item, row, answers, spell, npc) for row in range(1, count + 1))
                continue
            name, choices = slug(item.kind, item.id), tuple(map(spell, item.choices))
            field = Field(name, spell(item.id), item.input, answers.get(name, ""), choices, spell(item.hint))
            rows.append((_bounded(replace(field, group=item.group), item, npc),))
        budgets = (
            tuple(replace(m, name=spell(m.name)) for m in fieldset.budgets(traits))
            if fieldset.budgets
            else ()
        )
        typed = (field.value for row in rows for field in row if field.kind != "choice" or len(row) == 1)
        folded = fieldset.can_wait and set(typed) <= {"", "0"}
        yield Section(
            spell(fieldset.title), tuple(rows), spell(fieldset.hint), () if npc else budgets, folded
        )


def _bounded(field: Field, item: Slot | Rows, npc: bool) -> Field:
    """An NPC is held only to what the form can read."""
    if field.kind != "number":
        return field
    least, most = UNBOUNDED if npc else item.bounds
    return replace(field, least=item.least if least is None else max(least, item.least), most=most)


def _row(
    rows: Rows, row: int, answers: Answers, spell: Callable[[Name], str], npc: bool
) -> tuple[Field, ...]:
    label = rows.kind.capitalize() + (f" {row}" if row > 1 or rows.blank > 1 else "")
    fields = [Field("name", label, "text", choices=tuple(map(spell, rows.suggestions)))]
    if rows.number:
        fields.append(_bounded(Field("value", rows.number, "number"), rows, npc))
    for column in rows.columns:
        choices = tuple(map(spell, column.choices))
        fields.append(
            Field(column.label, column.label, "choice" if choices else "text", "", choices, column.hint)
        )
    names = (slug(rows.kind, str(row), field.name) for field in fields)
    return tuple(
        replace(f, name=name, value=answers.get(name, "")) for f, name in zip(fields, names, strict=True)
    )
