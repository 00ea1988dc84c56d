"""A ready-made template for d20 games. Every ability, save and skill is the whole bonus to its roll."""

from rules.freeform.sheets.template import (
    CHECK,
    COUNTER,
    DICE,
    EVERYONE,
    INITIATIVE_DICE,
    LINE,
    LONG_REST,
    NUMBER,
    PARAGRAPH,
    SCORE,
    TALLY,
    TEXT,
)
from rules.table.sheets.traits import Trait

CHECKS = {
    "Abilities": ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"),
    "In a fight": ("Initiative", "Fortitude", "Reflex", "Will"),
    "Skills": (
        *("Acrobatics", "Arcana", "Athletics", "Deception", "Insight", "Intimidation", "Lore", "Medicine"),
        *("Nature", "Perception", "Persuasion", "Religion", "Stealth", "Survival", "Thievery"),
    ),
}

D20 = (
    Trait(DICE, INITIATIVE_DICE, texts=("1d20+@Initiative",)),
    *(Trait(NUMBER, name, texts=(SCORE, EVERYONE)) for name in ("Level", "AC", "Proficiency")),
    *(Trait(NUMBER, name, texts=(CHECK, EVERYONE)) for names in CHECKS.values() for name in names),
    *(Trait(COUNTER, name, texts=(LONG_REST, EVERYONE)) for name in ("HP", "Slots")),
    *(Trait(COUNTER, name, texts=(TALLY, EVERYONE)) for name in ("Gold", "XP")),
    *(Trait(TEXT, name, texts=(LINE, EVERYONE)) for name in ("Ancestry", "Class")),
    *(Trait(TEXT, name, texts=(PARAGRAPH, EVERYONE)) for name in ("Features", "Gear")),
    Trait(TEXT, "Secrets", texts=(PARAGRAPH, "player and GMs")),
    Trait(TEXT, "GM's notes", texts=(PARAGRAPH, "GMs only")),
)
