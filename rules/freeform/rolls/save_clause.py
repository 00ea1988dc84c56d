"""Reads a save, such as `Dexterity save DC 15 half`, in an action or a condition."""

import re
from collections.abc import Mapping
from typing import Literal

from rules.freeform.presets.preset import Preset
from rules.freeform.rolls.checks import sum_of
from rules.names import find, fold
from rules.refusal import Refused
from rules.texts import Name

SaveEffect = Literal["", "half", "negates"]
SAVE_EFFECT = r"(?:for )?(?P<saved>half|halves|basic|negates)(?: damage)?(?: on (?:a )?(?:save|success))?"
_SAVE = re.compile(
    r"(?:(?P<basic>basic) )?(?:dc ?(?P<first>\d+) )?(?P<basic2>basic )?(?P<check>.+?)"
    rf"(?: sav(?:e|ing throw))?(?: (?:vs )?dc ?(?P<target>.+?))?(?: {SAVE_EFFECT})?",
    re.IGNORECASE,
)


def save_effect(word: str) -> SaveEffect:
    return "negates" if word.lower() == "negates" else "half"


def read_save(preset: Preset, text: str, values: Mapping[str, int]) -> tuple[Name, int, SaveEffect]:
    found = _SAVE.fullmatch(text)
    if not preset.save or not found:
        raise Refused("This game's rules have no saves." if found else "Name the save.")
    typed, target = found["check"].strip('"'), found["first"] or found["target"]
    rolled = [rule for rule in preset.number_rules.values() if rule.group.rolled]
    saves = [r.name for r in rolled if r.group.rolled == "save" and fold(r.name).startswith(fold(typed))]
    check = (
        saves[0]
        if len(saves) == 1 and len(typed) > 2
        else find(typed, {r.name: r.name for r in rolled}, "save")
    )
    if bool(target) == (preset.check.rating == "under"):
        raise Refused(
            "A save in this game is rolled under its rating, and has no DC."
            if target
            else f"A save needs its DC, as in “{check} DC 13”."
        )
    word = found["saved"] or found["basic"] or found["basic2"]
    return check, sum_of(target, values) if target else 0, save_effect(word) if word else ""
