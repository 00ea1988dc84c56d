"""Enters a file's attacks and resistances, as far as the preset has words for them."""

from collections.abc import Iterator
from contextlib import suppress

from rules.freeform.actions.lines import Action, read_action
from rules.freeform.conditions.reading import known_condition
from rules.freeform.importing.file_sheet import FileAction, FileSheet
from rules.freeform.importing.filled_sheet import FilledSheet
from rules.freeform.importing.numbers import values_on
from rules.freeform.presets.layout import ACTION, RESISTANCE
from rules.freeform.presets.preset import Preset
from rules.freeform.sheets.template import COUNTER, NUMBER
from rules.names import fold
from rules.refusal import Refused
from rules.wording import listed

_REMASTERED = {"positive": "vitality", "negative": "void"}
_WAYS = {
    "resistant": ("resistant", "resistance"),
    "vulnerable": ("vulnerable", "weakness"),
    "immune": ("immune",),
}


def enter_actions(sheet: FilledSheet, preset: Preset, file: FileSheet) -> None:
    saved, lines = sheet.rows(ACTION), dict[str, str]()
    shared = dict(_shared(sheet, preset))
    for action in file.actions:
        line = ", ".join(_parts(sheet, preset, action))
        try:
            does = read_action(
                preset, line, {}, [_name(sheet, COUNTER, action.cost[0])] if action.cost else []
            )
        except Refused as refusal:
            sheet.notes.append(
                f"{action.name} is left out. {refusal.message if line else 'It rolls nothing.'}"
            )
            continue
        if fold(action.name) not in saved and shared.get(fold(action.name)) == does:
            continue
        name, count = action.name, 1
        while lines.get(fold(name), line) != line:
            count += 1
            name = f"{action.name} {count}"
        if fold(name) not in lines:
            lines[fold(name)], old = line, sheet.answers.get(f"{saved.get(fold(name))}-does", line)
            if old == line or not sheet.asks(f"keep:{fold(name)}", f"Keep {name} as it is: {old}"):
                sheet.put(ACTION, name, does=line)
    sheet.offer_to_clear(ACTION, lines)


def _shared(sheet: FilledSheet, preset: Preset) -> Iterator[tuple[str, Action]]:
    """What the actions that everyone has would do on this sheet."""
    worked = values_on(sheet, preset)
    values = {rule.name: worked[rule.name] for rule in preset.number_rules.values()}
    for name, line in preset.actions.items():
        with suppress(Refused):
            yield fold(name), read_action(preset, line, values, preset.counters)


def _name(sheet: FilledSheet, sort: str, name: str) -> str:
    return field.name if (field := sheet.field(sort, name)) else name


def _damage_type(preset: Preset, name: str) -> str:
    names = {fold(each): each for each in preset.damage.types}
    return names.get(fold(name)) or names.get(_REMASTERED.get(name, ""), "")


def _parts(sheet: FilledSheet, preset: Preset, action: FileAction) -> Iterator[str]:
    yield from filter(None, [action.roll])
    for at, each in enumerate(action.damage):
        known = _damage_type(preset, each.type)
        if each.type and not known:
            does = "is left out" if at else "has no type"
            sheet.notes.append(f"This game has no {each.type} damage, so {action.name}'s {each.dice} {does}.")
        if known or not (at and each.type):
            yield f"heals {each.dice}" if action.heals else f"{each.dice} {known}".strip()
    conditions = [each for each in action.conditions if known_condition(preset, each.partition(" ")[0])]
    if unknown := [each for each in action.conditions if each not in conditions]:
        sheet.notes.append(f"{action.name} doesn't give {listed(unknown)}, which this game lacks.")
    if action.save and not (action.roll and not conditions):
        effect = "" if action.roll or not action.damage else " half" if action.half else " negates"
        save = _name(sheet, NUMBER, action.save[0]).removesuffix(" save")
        yield f"{save} save DC {action.save[1]}{effect}"
    elif action.save:
        sheet.notes.append(
            f"{action.name}'s {action.save[0]}, DC {action.save[1]}, is left to be rolled by hand."
        )
    yield from conditions
    yield from ["save ends"] * bool(action.save_ends and conditions)
    yield from action.flags
    if action.cost:
        yield f"costs {action.cost[1]} {_name(sheet, COUNTER, action.cost[0])}"


def enter_resistances(sheet: FilledSheet, preset: Preset, file: FileSheet) -> None:
    entered: dict[str, tuple[str, int]] = {}
    left_out = []
    for each in sorted(file.resistances, key=lambda each: (each.kind != "immune", -(each.amount or 0))):
        name = _damage_type(preset, each.type) or (
            each.kind == "immune" and known_condition(preset, each.type)
        )
        how = next((way for way in _WAYS[each.kind] if way in preset.damage.resistances), "")
        if name and how and name not in entered:
            entered[name] = how, each.amount or 0
            sheet.put(RESISTANCE, name, how=how, value=each.amount or 0)
        elif not name or not how or entered[name][0] not in (how, "immune"):
            left_out.append(f"{each.kind} to {each.type} {each.amount or ''}".strip())
    if left_out:
        sheet.notes.append(f"This game's sheet can't say that it is {listed(left_out)}.")
    sheet.offer_to_clear(RESISTANCE, entered)
