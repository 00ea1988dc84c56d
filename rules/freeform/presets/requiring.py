"""What a name or a formula must be anywhere in a preset, and at which key a fault lies."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from rules.freeform.presets.formula import PresetFormula, arithmetic
from rules.freeform.presets.preset import Preset
from rules.freeform.presets.shapes import FileFault
from rules.names import find, fold, quoted
from rules.refusal import Refused
from rules.table.sheets.layout import slug
from rules.table.sheets.naming import clean_name


@contextmanager
def at_key(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise FileFault(path, refusal.message) from None
    except FileFault as fault:
        raise FileFault((*path, *fault.path), fault.message) from None


def number_names(preset: Preset) -> list[str]:
    return [rule.name for rule in preset.number_rules.values()]


def literal(text: str) -> str:
    if re.search("[{}]", text):
        raise Refused(f"{quoted(text)} can't have curly brackets.")
    return text


def require_new_name(name: str, seen: set[str]) -> None:
    if clean_name(literal(name)) != name or not slug(name) or "@" in name:
        raise Refused(f"{quoted(name)} needs a letter, and can't have stray spaces or an @.")
    if seen & (keys := {fold(name), slug(name)}):
        raise Refused(f"{quoted(name)} is named twice.")
    seen |= keys


def require_known(name: str, among: Iterable[str], noun: str, *, optional: bool = False) -> None:
    if (name or not optional) and (found := find(name, {each: each for each in among}, noun)) != name:
        raise Refused(f"Spell {quoted(name)} as {quoted(found)}, as the rest of the file does.")


def require_formula(formula: PresetFormula, names: Collection[str]) -> None:
    folded = set(map(fold, names))
    for key, typed in arithmetic(formula).names.items() if formula != "" else ():
        if key not in folded:
            find(typed, {name: name for name in names}, "value")
