"""The attacks and the healing of weapons, spells and features."""

from collections.abc import Iterator
from math import floor

from msgspec.structs import replace

from rules.sheet_files.amount import DiceSum
from rules.sheet_files.foundry import magic
from rules.sheet_files.foundry.actor import FoundryActor, magic_bonus
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.foundry.uses import ItemUse, in_two_hands, uses
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import ABILITIES, DamageRoll, ListedAttack

_CATEGORIES = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_NOT_DAMAGE = ("healing", "temphp", "midi-none")


def attacks(actor: FoundryActor) -> Iterator[ListedAttack]:
    """An item's first use is its attack. One that has none may heal."""
    others, unhalved = [], []
    for item in (*actor.of_type("weapon", "feat"), *magic.spells(actor)):
        ways = [use for use in uses(item) if use.parts and (use.kind != "save" or use.save in ABILITIES)]
        harmful = [use for use in ways if use.kind != "heal"]
        if harmful:
            yield (attack := _attack(actor, item, harmful[0]))
            if versatile := in_two_hands(item, harmful[0]):
                yield replace(_attack(actor, item, versatile), name=f"{item.name} two-handed")
            if attack.save and attack.slot and not (attack.half_on_save or item.data["activities"]):
                unhalved.append(item.name)
        elif ways and (healing := _attack(actor, item, ways[0])).damage:
            yield healing
        if harmful[1:]:
            others.append(item.name)
    actor.omissions.name("Only the first way of attacking with these is carried over", others)
    actor.omissions.name("These deal nothing on a save, since the file doesn't say half", unhalved)


def _attack(actor: FoundryActor, item: Document, use: ItemUse) -> ListedAttack:
    ability = _ability(actor, item, use)
    level = item.data["level"].within(0, 9, 0) if item.type == "spell" else 0
    actor.name_number("mod", actor.modifier(ability))
    actor.name_number("item.level", level)
    saved, heals, magical = use.kind == "save", use.kind == "heal", magic_bonus(item, "magicalBonus")
    mode = item.text("method") or item.text("preparation.mode")
    return ListedAttack(
        name=item.name,
        to_hit=None if saved or heals else _to_hit(actor, item, use, ability, magical),
        damage=tuple(
            _healing(item, use)
            if heals
            else _damage(actor, item, use, magical, cantrip=item.type == "spell" and not level)
        ),
        ranged=use.kind.startswith("r"),
        save=use.save if saved else "",
        dc=_dc(actor, item, use) if saved else None,
        half_on_save=use.half and saved,
        slot=0 if mode in ("atwill", "innate") else level,
        heals=heals,
        quick=use.quick,
    )


def _ability(actor: FoundryActor, item: Document, use: ItemUse) -> str:
    if use.ability in (*ABILITIES, "none"):
        return use.ability
    if use.ability == "spellcasting" or item.type == "spell" or use.kind.endswith("sak"):
        return magic.casting_ability(actor, item)
    if "fin" in item.words("properties"):
        return max(("str", "dex"), key=actor.modifier)
    kind = weapon_type(item)
    return "dex" if (kind.endswith("R") if kind in _CATEGORIES else use.kind == "rwak") else "str"


def _to_hit(actor: FoundryActor, item: Document, use: ItemUse, ability: str, magical: int) -> int:
    own = item.formula(use.bonus, "its attack")
    if own.dice:
        actor.omissions.add(f"{item.name}: the dice in its bonus to hit aren't counted.")
    if use.flat:
        return floor(own.flat)
    training = int(actor.proficiency * _proficiency(actor, item))
    return (
        actor.modifier(ability)
        + training
        + floor(own.flat)
        + magical
        + actor.bonus(f"bonuses.{use.kind}.attack", "rolls.attack.bonus")
    )


def _proficiency(actor: FoundryActor, item: Document) -> float:
    if item.type != "weapon":
        return 1
    kind, trained = weapon_type(item), actor.words("traits.weaponProf.value")
    base = item.text("type.baseItem") or item.text("baseItem")
    usual = actor.is_npc or kind == "natural" or _CATEGORIES.get(kind) in trained or base in trained
    return item.number("proficient", usual)


def weapon_type(item: Document) -> str:
    return item.text("type.value") or item.text("weaponType")


def _dc(actor: FoundryActor, item: Document, use: ItemUse) -> int:
    if use.dc_from in ABILITIES:
        return magic.spell_dc(actor, use.dc_from)
    if not use.dc_from and use.dc:
        return floor(item.formula(use.dc, "its DC").flat)
    return magic.spell_dc(actor, magic.casting_ability(actor, item))


def _healing(item: Document, use: ItemUse) -> Iterator[DamageRoll]:
    """Healing without dice may be a pool to draw on or a higher maximum, so it is left out."""
    for part in use.parts:
        if part.type == "healing" and (amount := item.formula(Node(part.formula), "its healing")).dice:
            yield DamageRoll(str(amount))


def _damage(
    actor: FoundryActor, item: Document, use: ItemUse, magical: int, cantrip: bool
) -> Iterator[DamageRoll]:
    steps = (min(magic.cantrip_level(actor), 20) + 1) // 6 if cantrip else 0
    for place, part in enumerate(use.parts):
        amount = item.formula(Node(part.formula), "its damage")
        if not amount or part.type in _NOT_DAMAGE:
            continue
        for _ in range(steps):
            amount += item.formula(Node(part.growth), "its damage")
        if place == 0:
            if use.has_base and amount.dice and "@mod" not in part.formula:
                amount += actor.names["mod"]
            amount += DiceSum(magical) + actor.amount(f"bonuses.{use.kind}.damage")
        yield DamageRoll(str(amount if amount.dice else DiceSum(max(0, amount.flat))), part.type)
