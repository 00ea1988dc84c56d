"""Firan's terms. Its state is the table's: what play does to a character is kept as resources."""

from rules.table.state import Table

ATTRIBUTES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma", "Spirit")
REPUTATION, HEALTH = "Reputation", "Health"
SOCIAL_DAMAGE, PHYSICAL_DAMAGE = "Social Damage", "Physical Damage"
DAMAGE_TO = {REPUTATION: SOCIAL_DAMAGE, HEALTH: PHYSICAL_DAMAGE}

# Kinds of trait on a sheet
ABOUT, STORY, LEVEL, POINTS = "about", "story", "level", "points"
ATTRIBUTE, CLASS, FEAT, SKILL = "attribute", "class", "feat", "skill"
PRIMARY, SATELLITE = "primary affiliation", "satellite affiliation"

# Kinds of contest, and the score that each puts at risk
PLAIN, SOCIAL, PHYSICAL = "contest", "social contest", "physical contest"
AT_RISK = {SOCIAL: REPUTATION, PHYSICAL: HEALTH}


class Firan(Table, frozen=True, kw_only=True):
    pass
