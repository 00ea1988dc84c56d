"""Skills, saves and initiative."""

from rules.sheet_files.fifth_edition import SKILLS
from rules.sheet_files.foundry.actor import FoundryActor
from rules.sheet_files.sheet import ABILITIES, CheckBonus

_CODES = {skill: skill[:3] for skill in SKILLS} | {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight_of_hand": "slt",
}


def skills(actor: FoundryActor) -> dict[str, CheckBonus]:
    found = {}
    for skill, code in _CODES.items():
        ability = actor.text(f"skills.{code}.ability")
        ability = ability if ability in ABILITIES else SKILLS[skill]
        rank = actor.number(f"skills.{code}.value")
        training = int(rank * actor.proficiency)
        if rank < 1 and (half := _half_proficiency(actor, ability)):
            rank, training = 0.5, half
        bonus = actor.bonus(
            f"skills.{code}.bonuses.check", "bonuses.abilities.skill", *_check_bonuses(ability)
        )
        found[skill] = CheckBonus(actor.modifier(ability) + training + bonus, rank)
    others = (code[:20] for code in actor.data["skills"].fields() if code not in _CODES.values())
    actor.omissions.name("These added skills aren't carried over", others)
    return found


def saves(actor: FoundryActor) -> dict[str, CheckBonus]:
    found = {}
    for ability in ABILITIES:
        rank = max(actor.number(f"abilities.{ability}.proficient"), actor.flag("flags.dnd5e.diamondSoul"))
        bonus = actor.bonus(f"abilities.{ability}.bonuses.save", "bonuses.abilities.save")
        found[ability] = CheckBonus(
            actor.modifier(ability) + int(rank * actor.proficiency) + bonus, float(rank)
        )
    return found


def initiative(actor: FoundryActor) -> int:
    ability = actor.text("attributes.init.ability")
    ability = ability if ability in ABILITIES else "dex"
    # Version 1 keeps the bonus that was typed in as `value`.
    total = actor.modifier(ability) + actor.bonus(
        "attributes.init.bonus", "attributes.init.value", *_check_bonuses(ability)
    )
    alert = actor.flag("flags.dnd5e.initiativeAlert")
    if actor.is_2024:
        return total + alert * actor.proficiency
    return total + alert * 5 + _half_proficiency(actor, ability)


def _check_bonuses(ability: str) -> tuple[str, str]:
    return "bonuses.abilities.check", f"abilities.{ability}.bonuses.check"


def _half_proficiency(actor: FoundryActor, ability: str) -> int:
    jack, athlete = actor.flag("flags.dnd5e.jackOfAllTrades"), actor.flag("flags.dnd5e.remarkableAthlete")
    if athlete and ability in ("str", "dex", "con") and not actor.is_2024:
        return (actor.proficiency + 1) // 2
    return actor.proficiency // 2 if jack else 0
