"""Spell slots, and a warlock's."""

from rules.sheet_files.belongings import pool
from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.classes import Class
from rules.sheet_files.fifth_edition import spell_slots
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import Supply

_ROUND_UP = 2
_PACT_CLASSES = ("Warlock", "Blood Hunter")


def slots(character: BeyondCharacter) -> dict[int, Supply]:
    casters = [each for each in character.classes if casts(each) and each.name not in _PACT_CLASSES]
    casters = [each for each in casters if _own_slots(each)]
    counts = _own_slots(casters[0]) if len(casters) == 1 else spell_slots(sum(map(_caster_level, casters)))
    return _pools(counts, character.file["spellSlots"])


def pact_slots(character: BeyondCharacter) -> dict[int, Supply]:
    counts = [_own_slots(each) for each in character.classes if casts(each) and each.name in _PACT_CLASSES]
    return _pools(counts[0] if counts else {}, character.file["pactMagic"])


def casts(caster: Class) -> bool:
    return (
        caster.file["definition.canCastSpells"].flag()
        or caster.file["subclassDefinition.canCastSpells"].flag()
    )


def _rules(caster: Class) -> Node:
    return caster.file["definition.spellRules"] or caster.file["subclassDefinition.spellRules"]


def _own_slots(caster: Class) -> dict[int, int]:
    row = _rules(caster)["levelSpellSlots"].at(min(caster.level, 20))
    return {level: count for level in range(1, 10) if (count := row.at(level - 1).within(0, 99, 0))}


def _caster_level(caster: Class) -> int:
    divisor = _rules(caster)["multiClassSpellSlotDivisor"].whole(1) or 1
    rounds_up = _rules(caster)["multiClassSpellSlotRounding"].whole(0) == _ROUND_UP
    return (caster.level + (divisor - 1) * rounds_up) // divisor


def _pools(counts: dict[int, int], spent: Node) -> dict[int, Supply]:
    used = {entry["level"].whole(0): entry["used"].whole(0) for entry in spent}
    return {level: pool(count, used.get(level, 0)) for level, count in counts.items()}
