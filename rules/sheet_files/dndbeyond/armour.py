"""Armour class and speed."""

from collections import Counter, defaultdict

from rules.sheet_files.dndbeyond.adjustments import Adjusted
from rules.sheet_files.dndbeyond.character import BeyondCharacter
from rules.sheet_files.dndbeyond.modifiers import BeyondModifier
from rules.sheet_files.node import Node

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_WALKING = 1
_DEFENCE_PARTS = (
    ("set", "unarmored-armor-class"),
    ("set", "minimum-base-armor"),
    ("set", "ac-max-dex-modifier"),
    ("set", "ac-max-dex-unarmored-modifier"),
    ("ignore", "unarmored-dex-ac-bonus"),
    ("ignore", "unarmored-while-armored"),
)


def armour_class(character: BeyondCharacter) -> int:
    """Of several suits or shields that are equipped, only the best counts."""
    adjustments = character.adjustments
    magic: Counter[str] = Counter()
    for found in character.standing_bonuses("armor-class"):
        item = found.source.item
        magic[item.path if item and _weight(item) else ""] += character.worth(found)
    shields = [
        item["definition.armorClass"].whole(0) + magic[item.path] for item in _worn(character, _SHIELD)
    ]
    armoured = sum(map(character.worth, character.standing_bonuses("armored-armor-class")))
    medium_cap = max(
        [2, *(found.value for found in character.modifiers.take("set", "ac-max-dex-armored-modifier"))]
    )
    dex, by_hand = character.modifier("dex"), adjustments.get(Adjusted.BASE_AC)
    dex_in = {_LIGHT: dex, _MEDIUM: min(dex, medium_cap), _HEAVY: 0}
    suits = [
        by_hand.whole(item["definition.armorClass"].whole(10) + dex_in[_weight(item)])
        + magic[item.path]
        + armoured
        for item in _worn(character, _LIGHT, _MEDIUM, _HEAVY)
    ]
    total = max(suits + _unarmoured(character, bool(suits), bool(shields))) + magic[""]
    total += max([*shields, _two_weapons(character)]) + adjustments.total(
        Adjusted.AC_BONUS, Adjusted.AC_MAGIC_BONUS
    )
    return adjustments.get(Adjusted.AC).whole(total)


def _unarmoured(character: BeyondCharacter, in_armour: bool, with_shield: bool) -> list[int]:
    """The AC by each way that the character has of going without armour."""
    defences: dict[tuple[str, str], dict[str, BeyondModifier]] = defaultdict(dict)
    for type, subtype in _DEFENCE_PARTS:
        for found in character.modifiers.take(type, subtype, restricted=True):
            owner = found.source.of_class
            defences[owner.name if owner else "", found.source.name][subtype] = found
    # Bracers of defence, the usual source of this bonus, do nothing beside a shield.
    bonuses = character.standing_bonuses("unarmored-armor-class")
    bonus = sum(
        character.worth(found) for found in bonuses if not (in_armour or (with_shield and found.source.item))
    )
    by_hand, dex = character.adjustments.get(Adjusted.BASE_AC), character.modifier("dex")
    ways = [] if in_armour else [by_hand.whole(10 + dex) + bonus]
    for (class_name, _), parts in defences.items():
        # Natural armour serves when what is worn is worse. A class's or an item's defence doesn't.
        natural = not class_name and not any(found.source.item for found in parts.values())
        if in_armour and (not natural or "unarmored-while-armored" in parts):
            continue
        if with_shield and class_name in ("Monk", "Bard"):
            continue
        caps = [found.value for subtype, found in parts.items() if subtype.startswith("ac-max-dex")]
        added = 0 if "unarmored-dex-ac-bonus" in parts or 0 in caps else min([dex, *caps])
        if defence := parts.get("unarmored-armor-class"):
            ways.append(by_hand.whole(10 + added) + character.worth(defence) + bonus)
        if least := parts.get("minimum-base-armor"):
            ways.append(character.worth(least) + bonus)
    return ways


def _two_weapons(character: BeyondCharacter) -> int:
    bonus = character.bonus("dual-wield-armor-class")
    weapons = [item["id"].text() for item in character.equipped if item["definition.damage"]]
    hands = {character.adjustments.get(Adjusted.OFF_HAND, weapon).flag() for weapon in weapons}
    return bonus if len(hands) == 2 else 0


def speed(character: BeyondCharacter) -> int | None:
    modifiers, file = character.modifiers, character.file
    bases = [found.value for found in modifiers.take("set", "innate-speed-walking", "speed-walking")]
    base = max([file["race.weightSpeeds.normal.walk"].whole(0), *bases])
    total = base + sum(map(character.worth, character.standing_bonuses("speed", "speed-walking")))
    unarmoured = character.bonus("unarmored-movement")
    if not _worn(character, _LIGHT, _MEDIUM, _HEAVY, _SHIELD):
        total += unarmoured
    needed = [item["definition.strengthRequirement"].whole(0) for item in _worn(character, _HEAVY)]
    unhindered = modifiers.take("ignore", "heavy-armor-speed-reduction")
    if character.scores["str"] < max(needed, default=0) and not unhindered:
        total -= 10
    for custom in file["customSpeeds"]:
        if custom["movementId"].whole(0) == _WALKING and not custom["distance"].unset:
            return custom["distance"].whole()
    return total if base else None


def _worn(character: BeyondCharacter, *weights: int) -> list[Node]:
    return [item for item in character.equipped if _weight(item) in weights]


def _weight(item: Node) -> int:
    return item["definition.armorTypeId"].whole(0)
