"""Enters a file's numbers so that the preset, whatever its formulas are, works out the file's totals."""

from graphlib import TopologicalSorter

from rules.freeform.importing.file_sheet import FileCounter, FileNumber, FileSheet
from rules.freeform.importing.filled_sheet import FilledSheet
from rules.freeform.presets.formula import arithmetic
from rules.freeform.presets.preset import NumberRule, Preset
from rules.freeform.presets.values import FIXED, PresetValues
from rules.freeform.sheets.template import ANY_REST, COUNTER, LONG_REST, NUMBER, ROLL, TALLY
from rules.names import fold
from rules.table.sheets.traits import Trait
from rules.wording import listed


def enter_numbers(sheet: FilledSheet, preset: Preset, file: FileSheet, *, npc: bool) -> None:
    given = {fold(field.name): each for each in file.numbers if (field := sheet.field(NUMBER, each.name))}
    needs = {
        key: arithmetic(rule.formula or 0).names.keys() & preset.number_rules.keys()
        for key, rule in preset.number_rules.items()
    }
    in_order = (key for key in TopologicalSorter(needs).static_order() if key in given)
    fixed = [key for key in in_order if not _enter(sheet, preset, preset.number_rules[key], given[key])]
    if fixed and not npc:
        names = listed(preset.number_rules[key].name for key in fixed)
        sheet.notes.append(
            f"This game's rules would work out {names} otherwise, so the file's totals are under "
            "“Fixed values”. They won't follow a change made by hand."
        )
    for each in (each for each in file.numbers if not sheet.field(NUMBER, each.name)):
        if each.name != "Initiative":
            sheet.put(NUMBER, each.name, value=each.total)
        elif sheet.has_list(ROLL):
            sheet.put(ROLL, each.name, dice=f"{preset.check.dice}{each.total:+}")
        else:
            sheet.notes.append(f"Its initiative of {each.total:+} needs [initiative 1d20{each.total:+}].")
    for kind in (NUMBER, ROLL):
        sheet.offer_to_clear(kind, [each.name for each in file.numbers])
    asked = (rule.name for key, rule in preset.number_rules.items() if key not in given)
    if missing := [name for name in asked if sheet.slot(NUMBER, name)]:
        sheet.notes.append(f"The file has nothing for {listed(missing)}. Edit the sheet if you use that.")


def _enter(sheet: FilledSheet, preset: Preset, rule: NumberRule, number: FileNumber) -> bool:
    """False if its total had to be fixed."""

    def error() -> int:
        return number.total - values_on(sheet, preset)[rule.name]

    _fix(sheet, NUMBER, rule.name, None)
    if slot := sheet.slot(NUMBER, rule.name):
        usual = number.total if number.entered is None or rule.formula == "" else number.entered
        least = 1 if rule.group.start else usual - abs(number.total) - 100
        sheet.answers[slot] = str(max(least, usual))
        # An extra bonus is entered only where it counts one for one: a rank is never bent to fit.
        if off := error():
            sheet.answers[slot] = str(max(least, usual + off))
            if error() or (number.entered is not None and _is_ranked(rule)):
                sheet.answers[slot] = str(max(least, usual))
    if not error():
        return True
    _fix(sheet, NUMBER, rule.name, number.total)
    return False


def _is_ranked(rule: NumberRule) -> bool:
    return "*" in str(rule.formula) or "/" in str(rule.formula)


def _fix(sheet: FilledSheet, sort: str, name: str, total: int | None) -> None:
    if slot := sheet.slot(sort, name, FIXED):
        sheet.answers[slot] = str(total or 0)
    elif total is None:
        sheet.clear(FIXED, name)
    else:
        sheet.put(FIXED, name, value=total)


def values_on(sheet: FilledSheet, preset: Preset) -> PresetValues:
    def typed(answer: str) -> int:
        return int(sheet.answers.get(answer) or 0)

    names = [rule.name for rule in preset.number_rules.values()]
    traits = [Trait(NUMBER, name, typed(sheet.slot(NUMBER, name))) for name in names]
    traits += [
        Trait(FIXED, name, value) for name in names if (value := typed(sheet.slot(NUMBER, name, FIXED)))
    ]
    traits += [Trait(FIXED, name, typed(f"{row}-value")) for name, row in sheet.rows(FIXED).items()]
    return PresetValues(preset, tuple(traits))


def enter_counters(sheet: FilledSheet, preset: Preset, file: FileSheet, *, new: bool) -> None:
    """The sheet has a counter's maximum, and play has what is left, which no later file changes."""
    for each in file.counters:
        _enter_counter(sheet, preset, each, new=new)
    sheet.offer_to_clear(COUNTER, [each.name for each in file.counters])
    given = {sheet.slot(COUNTER, each.name) for each in file.counters}
    for name, rule in preset.counters.items():
        slot = sheet.slot(COUNTER, name)
        held = not rule.tally and slot not in given and sheet.answers.get(slot, "0") not in ("", "0")
        if held and sheet.asks(f"{COUNTER}:{fold(name)}", f"Remove {name}"):
            sheet.answers[slot] = "0"
    left = [
        f"{each.amount - each.spent} of {each.amount} {each.name}" for each in file.counters if each.spent
    ]
    if left and not new:
        sheet.notes.append(f"The file has {listed(left)} left. The game's own count stands.")


def _enter_counter(sheet: FilledSheet, preset: Preset, counter: FileCounter, *, new: bool) -> None:
    if not (field := sheet.field(COUNTER, counter.name)):
        refill = TALLY if counter.name == "XP" else ANY_REST if counter.any_rest else LONG_REST
        if new or refill != TALLY:
            sheet.put(COUNTER, counter.name, value=counter.amount, refilled_by=refill)
        if counter.name == "HP":
            sheet.notes.append(f"Damage in this game goes to {preset.health or 'no counter'}, and not to HP.")
    elif (rule := preset.counters[field.name]).most != "":
        due = values_on(sheet, preset).work_out(rule.most)
        _fix(sheet, COUNTER, field.name, None if due == counter.amount else counter.amount)
    elif new or not rule.tally:
        sheet.answers[sheet.slot(COUNTER, field.name)] = str(counter.amount)
    else:
        sheet.notes.append(f"The file has {counter.amount:,} {field.name}. The game's own count stands.")


def differences(values: PresetValues, sheet: FilledSheet, file: FileSheet) -> list[str]:
    """Of the finished sheet. A score that can't be entered, say, leaves its modifier wrong."""
    fields = ((each, sheet.field(NUMBER, each.name)) for each in file.numbers)
    return [
        f"{field.name} is {values[field.name]} on the sheet, and {each.total} in the file."
        for each, field in fields
        if field and values[field.name] != each.total
    ]
