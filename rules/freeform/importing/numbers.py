"""Enters a file's numbers so that the preset, whatever its formulas are, works out the file's totals."""

from graphlib import TopologicalSorter

from rules.freeform.importing.draft import Draft
from rules.freeform.importing.file_sheet import FileCounter, FileNumber, FileSheet
from rules.freeform.presets.formula import arithmetic
from rules.freeform.presets.preset import NumberRule, Preset
from rules.freeform.presets.values import FIXED, PresetValues
from rules.freeform.sheets.template import ANY_REST, COUNTER, LONG_REST, NUMBER, TALLY
from rules.names import fold
from rules.table.sheets.traits import Trait
from rules.wording import listed


def enter_numbers(draft: Draft, preset: Preset, file: FileSheet, *, npc: bool) -> None:
    given = {fold(field.name): each for each in file.numbers if (field := draft.field(NUMBER, each.name))}
    needs = {
        key: arithmetic(rule.formula or 0).names.keys() & preset.number_rules.keys()
        for key, rule in preset.number_rules.items()
    }
    in_order = (key for key in TopologicalSorter(needs).static_order() if key in given)
    fixed = [key for key in in_order if not _enter(draft, preset, preset.number_rules[key], given[key])]
    if fixed and not npc:
        names = listed(preset.number_rules[key].name for key in fixed)
        draft.notes.append(
            f"This game's rules would work out {names} otherwise, so the file's totals are under "
            "“Fixed values”. They won't follow a change made by hand."
        )
    for each in (each for each in file.numbers if not draft.field(NUMBER, each.name)):
        draft.put(NUMBER, each.name, value=each.total)
        if each.name == "Initiative":
            draft.notes.append(f"Its initiative of {each.total:+} needs [initiative 1d20{each.total:+}].")
    asked = (rule.name for key, rule in preset.number_rules.items() if key not in given)
    if missing := [name for name in asked if draft.slot(NUMBER, name)]:
        draft.notes.append(f"The file has nothing for {listed(missing)}. Edit the sheet if you use that.")


def _enter(draft: Draft, preset: Preset, rule: NumberRule, number: FileNumber) -> bool:
    """False if its total had to be fixed."""

    def error() -> int:
        return number.total - _values(draft, preset)[rule.name]

    _fix(draft, NUMBER, rule.name, None)
    if slot := draft.slot(NUMBER, rule.name):
        usual = number.total if number.entered is None or rule.formula == "" else number.entered
        least = 1 if rule.group.start else usual - abs(number.total) - 100
        draft.answers[slot] = str(max(least, usual))
        # An extra bonus is entered only where it counts one for one: a rank is never bent to fit.
        if off := error():
            draft.answers[slot] = str(max(least, usual + off))
            if error() or (number.entered is not None and _is_ranked(rule)):
                draft.answers[slot] = str(max(least, usual))
    if not error():
        return True
    _fix(draft, NUMBER, rule.name, number.total)
    return False


def _is_ranked(rule: NumberRule) -> bool:
    return "*" in str(rule.formula) or "/" in str(rule.formula)


def _fix(draft: Draft, sort: str, name: str, total: int | None) -> None:
    if slot := draft.slot(sort, name, FIXED):
        draft.answers[slot] = str(total or 0)
    elif total is None:
        draft.clear(FIXED, name)
    else:
        draft.put(FIXED, name, value=total)


def _values(draft: Draft, preset: Preset) -> PresetValues:
    def typed(answer: str) -> int:
        return int(draft.answers.get(answer) or 0)

    names = [rule.name for rule in preset.number_rules.values()]
    traits = [Trait(NUMBER, name, typed(draft.slot(NUMBER, name))) for name in names]
    traits += [
        Trait(FIXED, name, value) for name in names if (value := typed(draft.slot(NUMBER, name, FIXED)))
    ]
    traits += [Trait(FIXED, name, typed(f"{row}-value")) for name, row in draft.rows(FIXED).items()]
    return PresetValues(preset, tuple(traits))


def enter_counters(draft: Draft, preset: Preset, file: FileSheet, *, new: bool) -> None:
    """The sheet has a counter's maximum, and play has what is left of it, which a file never changes."""
    for each in file.counters:
        _enter_counter(draft, preset, each, new=new)
    draft.offer_to_clear(COUNTER, [each.name for each in file.counters])
    given = {draft.slot(COUNTER, each.name) for each in file.counters}
    for name, rule in preset.counters.items():
        slot = draft.slot(COUNTER, name)
        held = not rule.tally and slot not in given and draft.answers.get(slot, "0") not in ("", "0")
        if held and draft.asks(f"{COUNTER}:{fold(name)}", f"Remove {name}"):
            draft.answers[slot] = "0"
    if file.spent:
        does = (
            "A new sheet starts full: use [set] once it is in play."
            if new
            else "The game's own count stands."
        )
        draft.notes.append(f"The file has {listed(file.spent)} left. {does}")


def _enter_counter(draft: Draft, preset: Preset, counter: FileCounter, *, new: bool) -> None:
    if not (field := draft.field(COUNTER, counter.name)):
        refill = TALLY if counter.name == "XP" else ANY_REST if counter.any_rest else LONG_REST
        if new or refill != TALLY:
            draft.put(COUNTER, counter.name, value=counter.amount, refilled_by=refill)
        if counter.name == "HP":
            draft.notes.append(f"Damage in this game goes to {preset.health or 'no counter'}, and not to HP.")
    elif (rule := preset.counters[field.name]).most != "":
        due = _values(draft, preset).work_out(rule.most)
        _fix(draft, COUNTER, field.name, None if due == counter.amount else counter.amount)
    elif new or not rule.tally:
        draft.answers[draft.slot(COUNTER, field.name)] = str(counter.amount)
    else:
        draft.notes.append(f"The file has {counter.amount:,} {field.name}. The game's own count stands.")


def differences(values: PresetValues, draft: Draft, file: FileSheet) -> list[str]:
    """Of the finished sheet. A score that can't be entered, say, leaves its modifier wrong."""
    fields = ((each, draft.field(NUMBER, each.name)) for each in file.numbers)
    return [
        f"{field.name} is {values[field.name]} on the sheet, and {each.total} in the file."
        for each, field in fields
        if field and values[field.name] != each.total
    ]
