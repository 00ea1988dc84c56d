"""A character's sheet and a monster's short form, as a preset lays them out."""

from collections.abc import Iterator
from functools import partial

from rules.freeform.presets.formula import uses
from rules.freeform.presets.preset import OWN, NumberRule, Numbers, Preset, preset_of
from rules.freeform.presets.values import FIXED, PresetValues
from rules.freeform.sheets.layout import as_meters, sheet_layout, slot_for
from rules.freeform.sheets.template import COUNTER, NUMBER, TEXT, fields
from rules.names import fold
from rules.state import Table
from rules.table.sheets.layout import Bounds, Column, Fieldset, Rows, Slot, grouped
from rules.table.sheets.state import house
from rules.table.sheets.traits import Trait, Traits
from rules.table.tags.cursor import LARGEST_NUMBER
from rules.texts import Name
from rules.views import Line
from rules.wording import listed

ACTION, RESISTANCE = "action", "resistance"
_ANY = -LARGEST_NUMBER
_OWN = ("Own numbers", "Own counters")


def character_layout(table: Table, traits: Traits) -> Iterator[Fieldset]:
    preset, ids = preset_of(table), _ids(table)
    computed = {ids[name] for name, rule in preset.counters.items() if rule.most != ""}
    apart = {ids[name]: rule.group for name, rule in preset.counters.items() if rule.group}
    plain = {each.title: each for each in sheet_layout(table, traits)}
    if about := plain.pop("About", None):
        yield about
    for group in preset.numbers:
        rules = _headed(preset, group)
        slots = tuple(_entered(ids[rule.name], rule, under) for rule, under in rules if _is_entered(rule))
        worked = listed(rule.name for rule, _ in rules if not _is_entered(rule))
        hint = f"{group.hint} Worked out for you: {worked}." if worked else group.hint
        yield Fieldset(group.title, slots, hint.strip(), shown=partial(_worked_out, group))
    for title, fieldset in plain.items():
        items = tuple(i for i in fieldset.items if not (isinstance(i, Slot) and i.id in computed))
        if title == "Saved rolls":
            yield from _fighting(preset)
            yield fieldset._replace(hint="", can_wait=True)
        elif title not in ("Numbers", "Checks"):
            yield from _apart(fieldset, items, apart)
    yield _fixed(preset, ids, ())


def monster_layout(table: Table, traits: Traits) -> Iterator[Fieldset]:
    """Each number is entered as a stat block gives it."""
    preset, ids = preset_of(table), _ids(table)
    if not preset.monster:
        yield from character_layout(table, traits)
        return
    slots = []
    for name in (name for name in preset.monster if name not in preset.texts):
        counter, number = preset.counters.get(name), preset.number_rules.get(fold(name))
        formula = counter.most if counter else number.formula if number else ""
        kind = FIXED if formula != "" else COUNTER if counter else NUMBER
        # A slot's 0 stands for empty, so a value that is fixed at 0 stays among the fixed ones.
        if Trait(FIXED, ids[name]) not in traits:
            slots.append(Slot(kind, ids[name], least=0 if counter else _ANY))
    held, placed = {trait.key for trait in traits}, {slot.id for slot in slots}
    slots += [
        Slot(COUNTER, ids[name])
        for name, rule in preset.counters.items()
        if rule.most == "" and (COUNTER, ids[name]) in held and ids[name] not in placed
    ]
    hint = "Enter each as it is used in play: a bonus, and not a score."
    yield Fieldset("Numbers", tuple(slots), hint, shown=_stat_block)
    yield from _fighting(preset)
    yield _fixed(preset, ids, tuple(slot.id for slot in slots))
    for fieldset in sheet_layout(table, traits):
        if fieldset.title in _OWN and any(isinstance(i, Rows) and i.among(traits) for i in fieldset.items):
            yield fieldset
    notes = (each for each in fields(house(table), TEXT) if each.name in preset.monster or each.key in held)
    if texts := tuple(map(slot_for, notes)):
        yield Fieldset("Notes", texts, can_wait=True)


def _ids(table: Table) -> dict[str, Name]:
    return {field.name: field.id for field in fields(house(table), NUMBER, COUNTER)}


def _is_entered(rule: NumberRule) -> bool:
    return rule.formula == "" or uses(rule.formula, OWN)


def _apart(fieldset: Fieldset, items: tuple[Slot | Rows, ...], groups: dict[Name, str]) -> Iterator[Fieldset]:
    """Counters that the preset puts in a group follow the rest, under its title."""
    parts: dict[str, list[Slot | Rows]] = {"": []}
    for item in items:
        counted = isinstance(item, Slot) and item.kind == COUNTER and groups.get(item.id)
        parts.setdefault(counted or "", []).append(item)
    if rest := parts.pop(""):
        yield fieldset._replace(items=tuple(rest))
    for title, part in parts.items():
        yield fieldset._replace(title=title, items=tuple(part), hint="", can_wait=True)


def _headed(preset: Preset, block: Numbers) -> list[tuple[NumberRule, str]]:
    rules = {rule.name: rule for rule in preset.number_rules.values() if rule.group is block}
    return [(rules[name], heading) for name, heading in grouped(rules, block.groups).items()]


def _entered(id: Name, rule: NumberRule, heading: str) -> Slot:
    block = rule.group
    bounds = Bounds(block.least, block.most)
    return Slot(NUMBER, id, least=1 if block.start else _ANY, start=block.start, group=heading, bounds=bounds)


def _worked_out(group: Numbers, table: Table, character: int, _: list[tuple[Trait, Line]]) -> Iterator[Line]:
    preset, values = preset_of(table), PresetValues.of(table, character)
    for rule, heading in _headed(preset, group):
        score = uses(rule.formula, OWN) and group.start and not values.is_fixed(rule.name)
        value = _shown(preset, rule, values)
        yield Line(rule.name, f"{value} ({values.entered(rule.name)})" if score else value, group=heading)


def _stat_block(table: Table, character: int, _: list[tuple[Trait, Line]]) -> Iterator[Line]:
    """The short form's numbers, and any other that has been entered."""
    preset, values = preset_of(table), PresetValues.of(table, character)
    for rule in preset.number_rules.values():
        entered = values.is_fixed(rule.name) or values.entered(rule.name) != rule.group.start
        if entered or rule.name in preset.monster:
            yield Line(rule.name, _shown(preset, rule, values))


def _shown(preset: Preset, rule: NumberRule, values: PresetValues) -> str:
    signed = rule.group.rolled and preset.check.rating == "adds"
    return f"{values[rule.name]:+}" if signed else str(values[rule.name])


def _fighting(preset: Preset) -> Iterator[Fieldset]:
    example = next(iter(preset.actions.values()), "heals 1d6")
    hint = f"Attacks, spells and the like. Say what each does, with commas between, as in: {example}"
    yield Fieldset("Actions", (Rows(ACTION, columns=(Column("Does"),)),), hint, shown=_actions)
    if kinds := preset.damage.resistances:
        amount = "Amount" if any(uses(formula, "amount") for formula in kinds.values()) else ""
        names = (*preset.damage.types, *preset.conditions)
        rows = Rows(RESISTANCE, amount, (Column("How", tuple(kinds)),), names, blank=1)
        yield Fieldset(
            "Resistances",
            (rows,),
            "Name a type of damage, or a condition that can't be caught.",
            can_wait=True,
        )


def _actions(table: Table, character: int, lines: list[tuple[Trait, Line]]) -> Iterator[Line]:
    own = (Line(trait.name, note=trait.text()) for trait, _ in lines)
    return iter((*own, *(Line(name, note=line) for name, line in preset_of(table).actions.items())))


def _fixed(preset: Preset, ids: dict[str, Name], besides: tuple[Name, ...]) -> Fieldset:
    names = [
        *(r.name for r in preset.number_rules.values()),
        *(n for n, c in preset.counters.items() if c.most),
    ]
    choices = tuple(ids[name] for name in names if ids[name] not in besides)
    rows = Rows(FIXED, "Value", suggestions=choices, least=_ANY, blank=1, besides=besides)
    return Fieldset(
        "Fixed values",
        (rows,),
        "A value here replaces what the rules work out.",
        shown=as_meters,
        can_wait=True,
    )
