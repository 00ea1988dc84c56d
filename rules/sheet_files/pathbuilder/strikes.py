"""Weapons. The file gives their totals, and none of their traits."""

import re
from collections.abc import Iterator

from rules.sheet_files.amount import DiceSum, dice
from rules.sheet_files.node import Node
from rules.sheet_files.pathbuilder.armour import rune_grade
from rules.sheet_files.pathbuilder.build import PathfinderBuild
from rules.sheet_files.sheet import DamageRoll, ListedAttack

_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_DIE = re.compile(r"1?d(\d{1,2})")
_EXTRA = re.compile(r"\+?(\d{1,2})(?:d(\d{1,2}))? ([a-z]+)")
_RANGED = re.compile(
    r"bow\b|\b(sling|dart|javelin|blowgun|shuriken|bola|boomerang|chakram|arbalest|daikyu|bomb|pistol|musket"
    r"|arquebus|blunderbuss|jezail|pepperbox|cannon|rifle|ranged)\b",
    re.IGNORECASE,
)


def strikes(build: PathfinderBuild) -> Iterator[ListedAttack]:
    for weapon in build.file["weapons"]:
        name, die = weapon["name"].text(), _DIE.fullmatch(weapon["die"].text())
        if weapon["attack"].unset or not die:
            build.omissions.add(f"{name}: the file has no attack total or damage die for it.")
            continue
        if weapon["increasedDice"].flag():
            build.omissions.add(f"{name}: its die is marked as increased, and is taken as the file gives it.")
        rolled = dice(1 + rune_grade(weapon["str"]), int(die[1])) + DiceSum(weapon["damageBonus"].whole(0))
        # A weapon with a choice of types, such as "B, P or S", takes the first.
        kind = re.split(r"\W", weapon["damageType"].text())[0]
        yield ListedAttack(
            name=weapon["display"].text() or name,
            to_hit=weapon["attack"].within(-99, 99),
            damage=(DamageRoll(str(rolled), _TYPES.get(kind, kind.lower())), *_extra_damage(build, weapon)),
            ranged=bool(_RANGED.search(name)),
        )


def _extra_damage(build: PathfinderBuild, weapon: Node) -> Iterator[DamageRoll]:
    for extra in weapon["extraDamage"]:
        found = _EXTRA.fullmatch(extra.text().lower())
        # Precision damage, such as a sneak attack's, is dealt only sometimes.
        if found and found[3] != "precision":
            yield DamageRoll(f"{found[1]}d{found[2]}" if found[2] else found[1], found[3])
        else:
            build.omissions.add(f"{weapon['name'].text()}: its extra {extra.text()} isn't counted.")
