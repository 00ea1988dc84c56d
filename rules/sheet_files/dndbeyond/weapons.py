"""Attacks with weapons and fists."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules.sheet_files.amount import DiceSum, dice
from rules.sheet_files.dndbeyond.adjustments import Adjusted
from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.modifiers import BeyondModifier, rolled
from rules.sheet_files.fifth_edition import DAMAGE_TYPES
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import DamageRoll, ListedAttack

_RANGED = 2
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_MOST_WEAPONS = 100


def weapon_attacks(character: BeyondCharacter) -> Iterator[ListedAttack]:
    own = defaultdict(list)
    for found in character.modifiers.find("bonus", "magic") + character.modifiers.find(
        "damage", *DAMAGE_TYPES
    ):
        if found.source.item and not found.restriction:
            own[found.source.item.path].append(found)
    martial_arts = _martial_arts(character)
    weapons = [item for item in character.file["inventory"] if item["definition.damage"]]
    if len(weapons) > _MOST_WEAPONS:
        character.file["inventory"].refuse(f"a list with at most {_MOST_WEAPONS} weapons")
    for item in sorted(weapons, key=lambda item: not item["equipped"].flag()):
        if item["definition.attackType"]:
            yield _attack(character, item, own[item.path], martial_arts)
            if versatile := _versatile(item["definition"]):
                yield _attack(character, item, own[item.path], martial_arts, versatile)
    yield _unarmed_strike(character, martial_arts)


def _attack(
    character: BeyondCharacter,
    item: Node,
    own: list[BeyondModifier],
    martial_arts: DiceSum,
    versatile: DiceSum | None = None,
) -> ListedAttack:
    def adjusted(kind: Adjusted) -> Node:
        return character.adjustments.get(kind, item["id"].text())

    weapon, modifiers = item["definition"], character.modifiers
    properties = {found["name"].text().lower() for found in weapon["properties"]}
    ranged, die = weapon["attackType"].whole() == _RANGED, versatile or rolled(weapon["damage"])
    abilities = ["str", "dex"] if "finesse" in properties else ["dex" if ranged else "str"]
    if martial_arts and weapon["isMonkWeapon"].flag():
        abilities.append("dex")
        die = max(die, martial_arts, key=lambda amount: sum(count * sides for count, sides in amount.dice))
    if adjusted(Adjusted.HEX_WEAPON).flag():
        abilities.append("cha")
    if weapon["magic"].flag() and modifiers.take("bonus", "magic-item-attack-with-intelligence"):
        abilities.append("int")
    ability, reach = max(map(character.modifier, abilities)), "ranged" if ranged else "melee"
    kinds = ("weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks")
    for found in own:
        found.counted = True
    magic = sum(found.value for found in own if found.type == "bonus")
    to_hit = ability + magic + character.bonus(*kinds) + adjusted(Adjusted.TO_HIT_BONUS).whole(0)
    if adjusted(Adjusted.PROFICIENT).flag() or _is_proficient(character, weapon):
        to_hit += character.proficiency
    both_hands = modifiers.take("ignore", "dual-wield-modifier-restrictions")
    if adjusted(Adjusted.OFF_HAND).flag() and not both_hands:
        ability = min(ability, 0)
    grip = f"{'two' if versatile or 'two-handed' in properties else 'one'}-handed-{reach}-attacks"
    bonus = ability + magic + sum(map(character.worth, modifiers.take("damage", *kinds, grip)))
    damage = die + DiceSum(bonus + adjusted(Adjusted.DAMAGE_BONUS).whole(0))
    extras = [
        DamageRoll(str(found.dice or found.value), found.subtype) for found in own if found.type == "damage"
    ]
    return ListedAttack(
        name=character.name_of(item) + " two-handed" * bool(versatile),
        to_hit=adjusted(Adjusted.TO_HIT).whole(to_hit),
        damage=(DamageRoll(str(damage), weapon["damageType"].text().lower()), *extras),
        ranged=ranged,
    )


def _versatile(weapon: Node) -> DiceSum | None:
    """Its dice in two hands."""
    notes = (found["notes"].text() for found in weapon["properties"] if found["name"].text() == "Versatile")
    found = re.fullmatch(r"(\d)d(\d{1,2})", next(notes, ""))
    return dice(int(found[1]), int(found[2])) if found else None


def _is_proficient(character: BeyondCharacter, weapon: Node) -> bool:
    kind = "-".join(re.findall(r"\w+", weapon["type"].text().lower()))
    category = _CATEGORIES.get(weapon["categoryId"].whole(0), "")
    return bool(character.modifiers.take("proficiency", kind, category))


def _martial_arts(character: BeyondCharacter) -> DiceSum:
    """A monk's die."""
    features = (feature for each in character.classes for feature in each.file["classFeatures"])
    found = (feature for feature in features if feature["definition.name"].text() == "Martial Arts")
    return rolled(next(found, Node(None))["levelScale.dice"])


def _unarmed_strike(character: BeyondCharacter, martial_arts: DiceSum) -> ListedAttack:
    ability = max(map(character.modifier, ("str", "dex") if martial_arts else ("str",)))
    bonus = sum(map(character.worth, character.modifiers.take("damage", "unarmed-attacks")))
    damage = martial_arts + DiceSum(ability + bonus) if martial_arts else DiceSum(max(0, 1 + ability + bonus))
    return ListedAttack(
        name="Unarmed strike",
        to_hit=ability + character.proficiency + character.bonus("unarmed-attacks"),
        damage=(DamageRoll(str(damage), "bludgeoning"),),
    )
