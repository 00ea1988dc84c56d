"""Hit points and resistances."""

from collections.abc import Iterator

from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.classes import Class
from rules.sheet_files.fifth_edition import DAMAGE_TYPES, average_hit_points
from rules.sheet_files.sheet import Resistance

_FIXED = 1


def max_hit_points(character: BeyondCharacter) -> int:
    file = character.file
    total = _from_hit_dice(character) + character.modifier("con") * character.level
    total += file["bonusHitPoints"].whole(0) + character.bonus("hit-points")
    for found in character.modifiers.take("bonus", "hit-points-per-level", restricted=True):
        total += found.value * (found.source.of_class or character).level
    # A bonus with dice is a potion's or a feature's healing.
    for found in character.modifiers.find("bonus", "hit-points"):
        found.counted |= bool(found.dice.dice)
    return max(1, file["overrideHitPoints"].whole(0) or total)


def _from_hit_dice(character: BeyondCharacter) -> int:
    """With fixed hit points, D&D Beyond pays no heed to the stored number, which can be stale."""
    if character.file["preferences.hitPointType"].whole(0) != _FIXED:
        return character.file["baseHitPoints"].whole()
    return sum(
        average_hit_points(hit_die(each)) * (each.level - each.first) + hit_die(each) * each.first
        for each in character.classes
    )


def hit_die(of: Class) -> int:
    return of.file["definition.hitDice"].within(1, 100)


def resistances(character: BeyondCharacter) -> Iterator[Resistance]:
    for type in DAMAGE_TYPES:
        if character.modifiers.take("resistance", type):
            yield Resistance("resistant", type)
        if character.modifiers.take("immunity", type):
            yield Resistance("immune", type)
        if character.modifiers.take("vulnerability", type):
            yield Resistance("vulnerable", type)
