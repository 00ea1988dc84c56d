"""What a character is made of: abilities, skills and backstories."""

from rules.fursona.house_rules import CLASSES, POWERS, TRANSFORMATIONS, game_skills
from rules.state import Table
from rules.table.house.switches import in_force
from rules.table.sheets.layout import Column, Slot
from rules.table.sheets.state import named, renames
from rules.table.sheets.traits import Trait, Traits, of_kind, trait_of
from rules.table.tags.reader import TagReader
from rules.texts import Name

ABILITY, SKILL, CLASS_SKILL = "ability", "skill", "class skill"
BACKSTORY, NEGATIVE, POWER, TRANSFORMATION = "backstory", "negative backstory", "power", "transformation"
PHYSICAL = "Physical"
ABILITIES = (PHYSICAL, "Social", "Mental")

SPECIES = Slot("about", "Species", "text")
FURRY = Slot("furry", "Furry", "switch", hint="One more skill die, and the Instinct skill.")
CLASS = Slot(
    "class", "Class", "text", hint="A word or a short phrase. It brings a skill die and a skill of its own."
)
TOKEN_NAME = Slot("energy", "Token name", "text", hint="What keeps this character going, such as Stamina.")
REGAIN = Slot("energy", "Regain condition", "text", hint="What the character does to get a token back.")
EVERY_ROLL = "every roll"
FORM_COLUMNS = (
    Column("Trigger", hint="What brings it on."),
    Column("Effect", hint="What it changes."),
    Column("Regain", hint="What wins a token back while it lasts."),
    Column("Joins", (EVERY_ROLL, *ABILITIES, "rolls that name it"), hint="The rolls that get its dice."),
)
FORM_REGAIN, FORM_JOINS = 2, 3


def abilities(traits: Traits) -> Traits:
    return tuple(trait_of(traits, ABILITY, ability) for ability in ABILITIES)


def skills(table: Table, traits: Traits) -> Traits:
    """Every skill that the character can roll, the untrained ones too."""
    own = of_kind(traits, CLASS_SKILL) if in_force(table, CLASSES) else ()
    trained = {trait.id: trait for trait in traits if trait.kind == SKILL}
    return (*named(table, [trained.get(skill) or Trait(SKILL, skill) for skill in game_skills(table)]), *own)


def backstories(table: Table, traits: Traits) -> Traits:
    """All that is bought with backstory dice and brings a token."""
    optional = ((POWER, POWERS), (TRANSFORMATION, TRANSFORMATIONS))
    return of_kind(traits, BACKSTORY, *(kind for kind, option in optional if in_force(table, option)))


def class_of(table: Table, traits: Traits) -> Name:
    name = CLASS.among(traits).text() if in_force(table, CLASSES) else ""
    return renames(table).get(name, name)


def read_own(reader: TagReader, character: int, *kinds: str) -> Trait:
    """A trait of these kinds. The only one needn't be named."""
    traits = of_kind(reader.sheet(character), *kinds)
    return traits[0] if len(traits) == 1 and reader.done else reader.one_of(reader.traits(traits), kinds[0])
