"""What a game may change: its world, its skills and the optional rules."""

from rules.state import Table
from rules.table.house.switches import in_force, rule
from rules.table.sheets.layout import Fieldset, Rows, Slot
from rules.table.sheets.state import house
from rules.table.sheets.traits import of_kind
from rules.texts import Name

MAGIC, PER_PAIR = "Magical world", "Snake eyes per pair"
EXPERIENCE, CLASSES, POWERS, TRANSFORMATIONS = "Experience", "Classes", "Powers", "Transformations"
SKILLS = (
    "Acrobatics", "Armed Combat", "Athletics", "Computer Use", "Deceive", "Dodge", "Knowledge", "Medicine",
    "Observe", "Persuade", "Ranged Combat", "Security", "Stealth", "Unarmed Combat", "Wilderness Lore",
)  # fmt: skip
ADDED_SKILL, WITHOUT, OFFERED_CLASS = "added skill", "without", "offered class"

_WORLD = (
    rule(MAGIC, "One more skill die for everyone, and the Insight skill."),
    rule(PER_PAIR, "Each pair of 1s costs a success, not only the first."),
)
_OPTIONAL = (
    rule(EXPERIENCE, "Sessions earn EXP, which buys dice."),
    rule(CLASSES, "A class brings a skill die and a skill of its own."),
    rule(POWERS, "Backstory dice can buy powers, which cost a token to use."),
    rule(TRANSFORMATIONS, "Backstory dice can buy a form that costs a token a turn."),
)
HOUSE_RULES = (
    Fieldset("The world", _WORLD),
    Fieldset("Optional rules", _OPTIONAL),
    Fieldset("Skills added to this game", (Rows(ADDED_SKILL),)),
    Fieldset("Skills left out of this game", tuple(Slot(WITHOUT, skill, "switch") for skill in SKILLS)),
    Fieldset("Classes on offer", (Rows(OFFERED_CLASS),), "Players can still make up their own."),
)


def game_skills(table: Table) -> list[Name]:
    """Their ids."""
    left_out = {trait.id for trait in of_kind(house(table), WITHOUT) if trait.value}
    kept = [skill for skill in SKILLS if skill not in left_out]
    added = [trait.id for trait in of_kind(house(table), ADDED_SKILL)]
    return [*kept, *added, *(["Insight"] if in_force(table, MAGIC) else []), "Instinct"]
