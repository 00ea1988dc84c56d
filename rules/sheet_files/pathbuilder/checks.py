"""Skills, saves and initiative."""

from rules.sheet_files.node import Node
from rules.sheet_files.pathbuilder.armour import check_penalties, resilience
from rules.sheet_files.pathbuilder.build import PathfinderBuild
from rules.sheet_files.sheet import CheckBonus, key

_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_SKILLS = {
    "perception": "wis",
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}
_STARFINDER_SKILLS = {"computers": "int", "piloting": "dex"}
_UNTRAINED_FEATS = ("Untrained Improvisation", "Eclectic Skill")


def saves(build: PathfinderBuild) -> dict[str, CheckBonus]:
    found = {}
    for save, ability in _SAVES.items():
        # A newer file has the resilient rune among its mods, and item bonuses don't stack.
        rune = max(0, resilience(build) - build.mods(save).get("Item Bonus", 0))
        found[save] = _bonus(build, save, ability, build.file["proficiencies"][save], rune)
    return found


def skills(build: PathfinderBuild) -> dict[str, CheckBonus]:
    ranks, penalties, untrained = build.file["proficiencies"], check_penalties(build), _untrained(build)
    known = _SKILLS | {skill: ability for skill, ability in _STARFINDER_SKILLS.items() if ranks[skill]}
    found = {}
    for skill, ability in known.items():
        extra = penalties.get(skill, 0) + (0 if ranks[skill].whole(0) else untrained)
        found[skill] = _bonus(build, skill, ability, ranks[skill], extra)
    for lore in build.file["lores"]:
        if subject := key(lore.at(0).text()).removesuffix("_lore"):
            named = build.mods(f"lore:_{subject}")
            found[f"{subject}_lore"] = _bonus(
                build, f"{subject}_lore", "int", lore.at(1), sum(named.values())
            )
    return found


def initiative(build: PathfinderBuild, perception: int) -> int:
    mods = build.mods("initiative")
    if "Incredible Initiative" in build.features:
        mods["Circumstance Bonus"] = max(2, mods.get("Circumstance Bonus", 0))
    return perception + sum(mods.values())


def _bonus(build: PathfinderBuild, name: str, ability: str, proficiency: Node, extra: int) -> CheckBonus:
    total = build.modifiers[ability] + build.training(proficiency) + sum(build.mods(name).values()) + extra
    return CheckBonus(total, proficiency.whole(0) // 2)


def _untrained(build: PathfinderBuild) -> int:
    """Untrained Improvisation adds the level from 7th. Before that, it depends on the edition."""
    feats = [feat for feat in _UNTRAINED_FEATS if feat in build.features]
    if "Eclectic Skill" in feats or ("Untrained Improvisation" in feats and build.level >= 7):
        return build.level
    build.omissions.name("These aren't counted in untrained skills", feats)
    return 0
