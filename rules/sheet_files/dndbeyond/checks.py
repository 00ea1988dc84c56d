"""Skills, saves and initiative."""

from rules.sheet_files.dndbeyond.adjustments import Adjusted
from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.modifiers import STATS
from rules.sheet_files.fifth_edition import SKILLS
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import ABILITIES, CheckBonus, key

# Skills are numbered from 2, by ability and then by name.
_SKILL_IDS = dict(enumerate(sorted(SKILLS, key=lambda skill: list(ABILITIES).index(SKILLS[skill])), 2))
_RANKS_BY_HAND = {1: 0, 2: 0.5, 3: 1, 4: 2}
_RANKS = {
    "expertise": 2,
    "twice-proficiency": 2,
    "proficiency": 1,
    "half-proficiency-round-up": 0.5,
    "half-proficiency": 0.5,
}
_CUSTOM_SKILL = 1


def skills(character: BeyondCharacter) -> dict[str, CheckBonus]:
    adjustments, found = character.adjustments, {}
    for skill_id, skill in _SKILL_IDS.items():
        ability = STATS.get(adjustments.get(Adjusted.SKILL_ABILITY, skill_id).whole(0), SKILLS[skill])
        subtypes = (skill.replace("_", "-"), *_checks(ability))
        bonus = _bonus(character, ability, subtypes, adjustments.get(Adjusted.SKILL_RANK, skill_id))
        total = bonus.total + adjustments.total(Adjusted.SKILL_BONUS, Adjusted.SKILL_MAGIC_BONUS, of=skill_id)
        found[skill] = CheckBonus(adjustments.get(Adjusted.SKILL, skill_id).whole(total), bonus.rank)
    for custom in character.file["customProficiencies"]:
        if custom["type"].whole(0) == _CUSTOM_SKILL and (name := key(custom["name"].text())):
            found.setdefault(name, _custom_skill(character, custom))
    return dict(sorted(found.items()))


def saves(character: BeyondCharacter) -> dict[str, CheckBonus]:
    adjustments, found = character.adjustments, {}
    for stat_id, ability in STATS.items():
        subtypes = ("saving-throws", f"{ABILITIES[ability].lower()}-saving-throws")
        bonus = _bonus(character, ability, subtypes, adjustments.get(Adjusted.SAVE_RANK, stat_id))
        total = bonus.total + adjustments.total(Adjusted.SAVE_BONUS, Adjusted.SAVE_MAGIC_BONUS, of=stat_id)
        found[ability] = CheckBonus(adjustments.get(Adjusted.SAVE, stat_id).whole(total), bonus.rank)
    return found


def initiative(character: BeyondCharacter) -> int:
    """A feature that adds half proficiency to initiative has a modifier that says so."""
    bonuses = character.modifiers.find("bonus", "initiative")
    proficient = any(found.file["bonusTypes"] and not found.restriction for found in bonuses)
    _, training = _training(character, ("initiative",))
    # What gives a bonus to all checks may give it again to initiative, where it counts once.
    named = {found.source.name for found in bonuses}
    general = [
        found
        for found in character.modifiers.take("bonus", *_checks("dex"))
        if found.source.name not in named
    ]
    total = character.modifier("dex") + character.bonus("initiative") + sum(map(character.worth, general))
    return total if proficient else total + training


def _checks(ability: str) -> tuple[str, str]:
    return "ability-checks", f"{ABILITIES[ability].lower()}-ability-checks"


def _bonus(character: BeyondCharacter, ability: str, subtypes: tuple[str, ...], by_hand: Node) -> CheckBonus:
    rank, training = _training(character, subtypes)
    if by_hand.whole(0) in _RANKS_BY_HAND:
        rank = _RANKS_BY_HAND[by_hand.whole()]
        training = int(rank * character.proficiency)
    return CheckBonus(character.modifier(ability) + training + character.bonus(*subtypes), rank)


def _training(character: BeyondCharacter, subtypes: tuple[str, ...]) -> tuple[float, int]:
    """The best rank in any of `subtypes`, and what it adds."""
    held = [type for type in _RANKS if character.modifiers.take(type, *subtypes)]
    if not held:
        return 0, 0
    rank = _RANKS[held[0]]
    return rank, int(rank * (character.proficiency + held[0].endswith("round-up")))


def _custom_skill(character: BeyondCharacter, custom: Node) -> CheckBonus:
    ability, rank = (
        STATS.get(custom["statId"].whole(0)),
        _RANKS_BY_HAND.get(custom["proficiencyLevel"].whole(0), 0),
    )
    total = int(rank * character.proficiency) + custom["miscBonus"].whole(0) + custom["magicBonus"].whole(0)
    if ability:
        total += character.modifier(ability) + character.bonus(*_checks(ability))
    return CheckBonus(custom["override"].whole(total), rank)
