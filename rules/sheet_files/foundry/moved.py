"""Version 6 moved the bonuses to rolls. Its effects may still use the old paths, so both are read."""

import re

_MOVES = (
    (re.compile(r"bonuses\.abilities\.(\w+)"), r"rolls.ability.\1.bonus"),
    (re.compile(r"bonuses\.(\w+)\.(attack|damage)"), r"rolls.\2.\1.bonus"),
    (re.compile(r"(abilities\.\w+)\.bonuses\.(\w+)"), r"\1.\2.roll.bonus"),
    (re.compile(r"(skills\.\w+)\.bonuses\.check"), r"\1.roll.bonus"),
    (re.compile(r"attributes\.init\.bonus"), "attributes.init.roll.bonus"),
)


def both_paths(old: str) -> list[str]:
    return [old, *(found.expand(new) for pattern, new in _MOVES if (found := pattern.fullmatch(old)))]
