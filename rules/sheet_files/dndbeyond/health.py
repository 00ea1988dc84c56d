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
    """With fixed hit points, D&D Beyond's own sheet pays no heed to the stored number."""
    stored = character.file["baseHitPoints"]
    if character.file["preferences.hitPointType"].whole(0) != _FIXED:
        return stored.whole()
    fixed = sum(
        average_hit_points(hit_die(each)) * (each.level - each.first) + hit_die(each) * each.first
        for each in character.classes
    )
    if stored.whole(fixed) != fixed and not character.file["overrideHitPoints"]:
        character.omissions.add(
            f"Hit points are set to Fixed, so its hit dice give {fixed}, and not the {stored.whole()} that "
            "the file also holds. To use that, set them to Manual in D&D Beyond."
        )
    return fixed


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
