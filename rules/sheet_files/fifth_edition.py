"""The fifth edition's tables, for files that hold a character's choices and no totals."""

import re

from rules.sheet_files.node import Node

SKILLS = {
    "acrobatics": "dex",
    "animal_handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight_of_hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
)  # fmt: skip

# For each spell level, the caster levels at which a slot is gained.
_SLOTS_GAINED = (
    (1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,),
)  # fmt: skip


def proficiency_bonus(level: float) -> int:
    """A challenge rating serves as a level."""
    return (max(int(level), 1) + 7) // 4


def spell_slots(caster_level: int) -> dict[int, int]:
    return {
        level: sum(caster_level >= at for at in gained)
        for level, gained in enumerate(_SLOTS_GAINED, 1)
        if caster_level >= gained[0]
    }


def pact_slots(warlock_level: int) -> tuple[int, int]:
    """The slots' level, and how many there are."""
    return min(5, (warlock_level + 1) // 2), sum(warlock_level >= at for at in (1, 2, 11, 17))


def says_half(description: Node) -> bool:
    """Whether a save halves a spell's damage, which some files say only in its prose."""
    return bool(re.search(r"\bhalf\b(?![ -](cover|speed|its))", description.text(5_000)))


def average_hit_points(sides: int) -> int:
    return sides // 2 + 1
