"""The character sheet and its limits."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.fursona.house_rules import (
    CLASSES,
    HOUSE_RULES,
    MAGIC,
    OFFERED_CLASS,
    POWERS,
    TRANSFORMATIONS,
    game_skills,
)
from rules.fursona.pool import dice_worded
from rules.fursona.ready_made import characters
from rules.fursona.traits import (
    ABILITIES,
    ABILITY,
    BACKSTORY,
    CLASS,
    CLASS_SKILL,
    FORM_COLUMNS,
    FURRY,
    NEGATIVE,
    POWER,
    REGAIN,
    SKILL,
    SPECIES,
    TOKEN_NAME,
    TRANSFORMATION,
    abilities,
    backstories,
    class_of,
    skills,
)
from rules.moves import Source
from rules.names import fold, quoted
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.component import Characters
from rules.table.house.switches import in_force
from rules.table.sheets.comparing import Named, SheetRoll, paired
from rules.table.sheets.layout import Bounds, Breach, Fieldset, Rows, Slot, grouped
from rules.table.sheets.state import house, sheet_of
from rules.table.sheets.traits import TraitEdit, Traits, of_kind, value_of
from rules.views import Meter, ReadyMade, Sheet

ABILITY_DICE, SKILL_DICE, BACKSTORY_DICE = 7, 15, 5
MOST_DICE_IN_ONE, MOST_BACKSTORIES, MOST_BOUGHT_BACK = 4, 4, 5

_DICE = Bounds(1, MOST_DICE_IN_ONE)
_SKILL_GROUPS = {
    "Fighting": ("Armed Combat", "Unarmed Combat", "Ranged Combat", "Dodge"),
    "Moving": ("Acrobatics", "Athletics", "Stealth"),
    "People": ("Deceive", "Persuade"),
    "Know-how": ("Computer Use", "Knowledge", "Medicine", "Security", "Wilderness Lore"),
    "Senses": ("Observe", "Insight", "Instinct"),
}


def _left(name: str, budget: int, traits: Traits) -> Meter:
    return Meter(name, budget - sum(trait.bought for trait in traits), budget)


def _ability_dice(traits: Traits) -> Meter:
    return _left("Ability dice", ABILITY_DICE, abilities(traits))


def _skill_dice(table: Table, traits: Traits) -> Meter:
    extras = in_force(table, MAGIC) + FURRY.among(traits).value + bool(class_of(table, traits))
    return _left("Skill dice", SKILL_DICE + extras, skills(table, traits))


def _backstory_dice(table: Table, traits: Traits) -> Meter:
    bought_back = min(MOST_BOUGHT_BACK, sum(trait.bought for trait in of_kind(traits, NEGATIVE)))
    return _left("Backstory dice", BACKSTORY_DICE + bought_back, backstories(table, traits))


class FursonaCharacters(Characters):
    def rolls_named(self, scene: Scene, character: int, named: Named) -> Iterable[SheetRoll]:
        sheet = sheet_of(scene.table, character)
        own, scores = (
            [Source(each.name, each.value) for each in some]
            for some in (skills(scene.table, sheet), abilities(sheet))
        )
        for name, dice, or_less in paired(own, scores, named):
            yield SheetRoll(name, f"{dice}d6", pool=True, or_less=or_less)

    def house_rules(self, table: Table) -> Iterable[Fieldset]:
        return HOUSE_RULES

    def layout(self, table: Table, traits: Traits) -> Iterator[Fieldset]:
        about, shared = [SPECIES, FURRY, Slot("about", "Gender", "text")], tuple(game_skills(table))
        trained: list[Slot | Rows] = [
            Slot(SKILL, skill, group=heading) for skill, heading in grouped(shared, _SKILL_GROUPS).items()
        ]
        if in_force(table, CLASSES):
            about.append(CLASS._replace(choices=tuple(t.id for t in of_kind(house(table), OFFERED_CLASS))))
            trained.append(Rows(CLASS_SKILL, "Dice", blank=1, besides=shared))
        yield Fieldset("About", (*about, Slot("about", "Description", "paragraph")))
        scores = tuple(Slot(ABILITY, ability, start=1, always=True, bounds=_DICE) for ability in ABILITIES)
        yield Fieldset("Abilities", scores, "1 to 4 dice in each.", lambda t: [_ability_dice(t)])
        yield Fieldset("Skills", (*trained,), "Instinct is for furries.", lambda t: [_skill_dice(table, t)])
        hint = (
            "What the character has been or has, such as Caravan Guard or Old Flame. "
            "Up to four, with up to 4 dice in each. "
            "Each brings a token a session, and a token rolls its dice."
        )
        rows = Rows(BACKSTORY, "Dice", least=1, blank=4, bounds=_DICE)
        yield Fieldset("Backstories", (rows,), hint, lambda t: [_backstory_dice(table, t)])
        hint = "Bought with backstory dice, and counted among the four."
        if in_force(table, POWERS):
            yield Fieldset(
                "Powers",
                (Rows(POWER, "Dice", least=1, bounds=_DICE), TOKEN_NAME, REGAIN),
                hint,
                can_wait=True,
            )
        if in_force(table, TRANSFORMATIONS):
            rows = Rows(TRANSFORMATION, "Dice", FORM_COLUMNS, least=1, blank=1, bounds=_DICE)
            yield Fieldset("Transformations", (rows,), hint, can_wait=True)
        hint = "The GM triggers these against you. Each die buys a backstory die, up to five."
        yield Fieldset(
            "Negative backstories", (Rows(NEGATIVE, "Dice", least=1, bounds=_DICE),), hint, can_wait=True
        )

    def ready_made(self, scene: Scene) -> Iterable[ReadyMade]:
        return characters(scene.table)

    def breaches(self, table: Table, traits: Traits) -> Iterator[Breach]:
        backstory_dice = _backstory_dice(table, traits)
        for budget in (_ability_dice(traits), _skill_dice(table, traits), backstory_dice):
            most = budget.most or 0
            # The dice that negative backstories buy may be left untaken.
            if not (BACKSTORY_DICE if budget is backstory_dice else most) <= most - budget.now <= most:
                yield Breach((budget,), f"{budget.name}: {most - budget.now} placed, of {most}.")
        positive, negative = backstories(table, traits), of_kind(traits, NEGATIVE)
        for trait in (*abilities(traits), *positive, *negative):
            if not 1 <= trait.value <= MOST_DICE_IN_ONE:
                text = f"{trait.name} has {dice_worded(trait.value)}, and takes 1–{MOST_DICE_IN_ONE}."
                yield Breach((trait.key, trait.value), text)
        for group, what in ((positive, "backstories"), (negative, "negative backstories")):
            if (count := len(group)) > MOST_BACKSTORIES:
                yield Breach((what, count), f"There are {count} {what}, and the limit is {MOST_BACKSTORIES}.")
        if value_of(traits, SKILL, "Instinct") and not FURRY.among(traits).value:
            yield Breach(("Instinct",), "Only a furry can have Instinct.")
        if len(of_kind(skills(table, traits), CLASS_SKILL)) > bool(class_of(table, traits)):
            yield Breach((CLASS_SKILL,), "A class skill needs a class, and a class has one.")
        for form in of_kind(positive, TRANSFORMATION):
            for column, what in enumerate(("a trigger", "an effect", "a condition for regaining tokens")):
                if not form.text(column):
                    yield Breach((form.id, column), f"{form.name} needs {what}.")

    def errors(self, scene: Scene, character: int, traits: Traits, edit: TraitEdit) -> Iterator[str]:
        """A tag names a trait without its kind, so no two may be spelled alike."""
        stories = of_kind(traits, BACKSTORY, NEGATIVE, POWER, TRANSFORMATION)
        every = (*abilities(traits), *skills(scene.table, traits), *stories)
        uses = Counter(fold(scene.phrase(trait.name)) for trait in every)
        for name in dict.fromkeys(scene.phrase(story.name) for story in stories if story.key in edit.touched):
            if uses[fold(name)] > 1:
                yield f"{quoted(name)} is on the sheet twice, so a roll couldn't name it. Reword one."

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        traits = sheet_of(scene.table, character)
        summary = ", ".join(filter(None, (SPECIES.among(traits).text(), class_of(scene.table, traits))))
        return replace(super().on_sheet(scene, character, sheet), summary=summary)
