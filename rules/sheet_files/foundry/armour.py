"""Armour class and speed."""

import re
from math import floor

from rules.sheet_files.foundry.actor import FoundryActor, magic_bonus
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.node import Node

_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "armored": "@attributes.ac.armor + @attributes.ac.dex",
    "unarmored": "10 + @abilities.dex.mod",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_UNARMOURED = ("unarmored", "mage", "draconic")
_UNSHIELDED = ("unarmoredMonk", "unarmoredBard")
_FEET_IN = {"m": 10 / 3}


def armour_class(actor: FoundryActor) -> int:
    calculation = actor.text("attributes.ac.calc")
    if not calculation and not actor.data["attributes.ac.value"].unset:
        return actor.whole("attributes.ac.value")
    if (override := actor.whole("attributes.ac.override")) or calculation == "flat":
        actor.bonus("attributes.ac.bonus")  # Foundry adds nothing to a flat AC.
        return override or actor.whole("attributes.ac.flat", 10)
    suit, shield = _worn(actor, "light", "medium", "heavy", "natural"), _worn(actor, "shield")
    actor.name_number(
        "attributes.ac.armor", actor.changed("attributes.ac.armor", _rating(suit) if suit else 10)
    )
    actor.name_number("attributes.ac.dex", _dexterity(actor, suit))
    actor.name_number("attributes.ac.shield", guard := _rating(shield) if shield else 0)
    several = actor.data["attributes.ac"].has("calcs")
    base = _best_base(actor, calculation, bool(suit), bool(shield)) if several else _base(actor, calculation)
    total = base + guard + actor.bonus("attributes.ac.bonus", "attributes.ac.cover")
    return floor(actor.changed("attributes.ac.value", max(total, actor.bonus("attributes.ac.min"))))


def _best_base(actor: FoundryActor, calculation: str, armoured: bool, shielded: bool) -> int:
    """From version 6 an actor has several ways to find its AC, and takes the best that its gear allows."""
    bases = [
        _base(actor, way)
        for way in filter(None, (*actor.words("attributes.ac.calcs"), calculation))
        if not (armoured and way.startswith(_UNARMOURED)) and not (shielded and way in _UNSHIELDED)
    ]
    for own in actor.data["attributes.ac.formulas"]:
        if own["armored"].value in (None, armoured) and own["shielded"].value in (None, shielded):
            bases.append(floor(actor.formula(own["formula"], "AC").flat))
    return max(bases, default=actor.whole("attributes.ac.flat", 10))


def _base(actor: FoundryActor, calculation: str) -> int:
    if calculation == "natural":
        return actor.whole("attributes.ac.flat", 10)
    formula = (
        actor.text("attributes.ac.formula") if calculation == "custom" else _FORMULAS.get(calculation, "")
    )
    base = actor.formula(Node(formula), "AC")
    if not base or base.dice:
        actor.omissions.add(
            "AC is from armour and Dexterity, since the file's way of finding it isn't known."
        )
        base = actor.formula(Node(_FORMULAS["default"]), "AC")
    return floor(base.flat)


def _worn(actor: FoundryActor, *kinds: str) -> Document | None:
    """Foundry counts the first, if several are equipped."""
    worn = [item for item in actor.of_type("equipment") if item.flag("equipped") and _kind(item) in kinds]
    actor.omissions.name("These are equipped too, and aren't counted in AC", (item.name for item in worn[1:]))
    return worn[0] if worn else None


def _kind(item: Document) -> str:
    return item.text("type.value") or item.text("armor.type")


def _rating(item: Document) -> int:
    return item.whole("armor.value") + magic_bonus(item, "armor.magicalBonus")


def _dexterity(actor: FoundryActor, suit: Document | None) -> int:
    dex = actor.modifier("dex")
    if suit is None:
        return dex
    return 0 if _kind(suit) == "heavy" else min(dex, suit.whole("armor.dex", dex))


def speed(actor: FoundryActor) -> int | None:
    """An actor with no speed of its own has that of its species."""
    holders = [(actor, "attributes.movement"), *((race, "movement") for race in actor.of_type("race"))]
    for holder, path in holders:
        walk = holder.data[path]["speeds.walk"] or holder.data[path]["walk"]
        if not walk.unset:
            base = actor.changed("attributes.movement.walk", holder.formula(walk, "speed").flat)
            total = actor.changed("attributes.movement.speeds.walk", base) + actor.bonus(
                "attributes.movement.bonus"
            )
            return round(total * _FEET_IN.get(holder.text(f"{path}.units"), 1))
    oldest = re.match(r"\d{1,3}", actor.text("attributes.speed.value"))
    return int(oldest[0]) if oldest else None
