"""A ready-made template for d20 games. Every ability, save and skill is the whole bonus to its roll."""

from rules.freeform import template
from rules.freeform.template import CHECK, COUNTER, EVERYONE, LINE, NUMBER, PARAGRAPH, SCORE, TEXT
from rules.table.sheets.traits import Trait

_CHECKS = (
    *("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"),
    *("Initiative", "Fortitude", "Reflex", "Will"),
    *("Acrobatics", "Arcana", "Athletics", "Deception", "Insight", "Intimidation", "Lore", "Medicine"),
    *("Nature", "Perception", "Persuasion", "Religion", "Stealth", "Survival", "Thievery"),
)

INITIATIVE = Trait(template.DICE, template.INITIATIVE_DICE, notes=("1d20+@Initiative",))
D20 = (
    *(Trait(NUMBER, name, notes=(SCORE, EVERYONE)) for name in ("Level", "AC", "Proficiency")),
    *(Trait(NUMBER, name, notes=(CHECK, EVERYONE)) for name in _CHECKS),
    *(Trait(COUNTER, name, notes=(template.LONG_REST, EVERYONE)) for name in ("HP", "Slots")),
    *(Trait(COUNTER, name, notes=(template.TALLY, EVERYONE)) for name in ("Gold", "XP")),
    *(Trait(TEXT, name, notes=(LINE, EVERYONE)) for name in ("Ancestry", "Class")),
    *(Trait(TEXT, name, notes=(PARAGRAPH, EVERYONE)) for name in ("Features", "Gear")),
    Trait(TEXT, "Secrets", notes=(PARAGRAPH, "player and GMs")),
    Trait(TEXT, "GM's notes", notes=(PARAGRAPH, "GMs only")),
)
