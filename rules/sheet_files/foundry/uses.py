"""How an item attacks or heals. From version 4 its activities say so, and before that the item does."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.sheet_files.fifth_edition import says_half
from rules.sheet_files.foundry.document import Document
from rules.sheet_files.foundry.formulas import LONGEST_FORMULA
from rules.sheet_files.node import Node

_AIMED = ("mwak", "rwak", "msak", "rsak")
_MOST_PARTS = 20


class DamagePart(Struct, frozen=True):
    """`growth` is what a cantrip adds at 5th, 11th and 17th level."""

    formula: str
    type: str
    growth: str = ""


class ItemUse(Struct, frozen=True, kw_only=True):
    """`kind` is `save`, `heal` or an attack's code, such as `mwak`. `dc_from` is empty for a fixed DC."""

    kind: str
    ability: str
    bonus: Node
    flat: bool
    parts: list[DamagePart]
    has_base: bool = False
    save: str = ""
    dc_from: str = ""
    dc: Node
    half: bool = False
    quick: bool = False


def uses(item: Document) -> Iterator[ItemUse]:
    if item.data["activities"]:
        activities = sorted(
            item.data["activities"].fields().values(), key=lambda found: found["sort"].number(0)
        )
        for activity in activities:
            # One that depends on an enchantment is hidden until that is cast.
            if (
                activity["type"].text() in ("attack", "save", "heal")
                and not activity["flags.dnd5e.dependentOn"]
            ):
                yield _activity(item, activity)
    elif item.text("actionType") in (*_AIMED, "save", "heal"):
        yield _older(item)


def in_two_hands(item: Document, use: ItemUse) -> ItemUse | None:
    """Of a versatile weapon. From version 4, its die is the next larger unless it says otherwise."""
    own, base = item.data["damage.versatile"], item.data["damage.base"]
    if item.type != "weapon" or "ver" not in item.words("properties") or use.kind != "mwak":
        return None
    if not use.has_base:
        formula = "" if own.has() else _formula(own)
    elif own["custom.enabled"].flag():
        formula = _formula(own["custom.formula"])
    else:
        sides = own["denomination"].whole(0) or min(12, base["denomination"].whole(10) + 2)
        rolled = f"{own['number'].whole(0) or base['number'].whole(1)}d{sides}"
        formula = " + ".join(filter(None, (rolled, _formula(own["bonus"]) or _formula(base["bonus"]))))
    return replace(use, parts=[replace(use.parts[0], formula=formula), *use.parts[1:]]) if formula else None


def _activity(item: Document, activity: Node) -> ItemUse:
    attack, save = activity["attack"], activity["save"]
    weapon = item.type == "weapon"
    reach = attack["type.value"].text() or ("ranged" if item.text("type.value").endswith("R") else "melee")
    spell = (attack["type.classification"].text() or item.type) == "spell"
    kind = activity["type"].text()
    aimed = kind == "attack"
    timing = item.data if item.type == "spell" and not activity["activation.override"].flag() else activity
    base = (
        [_part(item.data["damage.base"])]
        if aimed and weapon and activity["damage.includeBase"].value is not False
        else []
    )
    base = [part for part in base if part.formula]
    return ItemUse(
        kind=f"{'r' if reach == 'ranged' else 'm'}{'s' if spell else 'w'}ak" if aimed else kind,
        ability=attack["ability"].text(),
        bonus=attack["bonus"],
        flat=attack["flat"].flag(),
        parts=base
        + [_part(part) for part in ([activity["healing"]] if kind == "heal" else _parts(activity))],
        has_base=bool(base),
        save=_first(save["ability"]),
        dc_from=save["dc.calculation"].text(),
        dc=save["dc.formula"],
        half=activity["damage.onSave"].text() == "half",
        quick=timing["activation.type"].text() == "bonus",
    )


def _parts(holder: Node) -> list[Node]:
    if len(parts := list(holder["damage.parts"])) > _MOST_PARTS:
        holder["damage.parts"].refuse(f"a list of at most {_MOST_PARTS} things")
    return parts


def _part(part: Node) -> DamagePart:
    sides, more = part["denomination"].whole(0), part["scaling.number"].whole(1)
    if part["custom.enabled"].flag():
        formula = _formula(part["custom.formula"])
    else:
        rolled = f"{part['number'].whole(1)}d{sides}" if sides else ""
        formula = " + ".join(filter(None, (rolled, _formula(part["bonus"]))))
    growth = (
        [f"{more}d{sides}" if sides else "", _formula(part["scaling.formula"])]
        if part["scaling.mode"]
        else []
    )
    return DamagePart(formula, _first(part["types"]), " + ".join(filter(None, growth)))


def _older(item: Document) -> ItemUse:
    data = item.data
    parts = [DamagePart(_formula(part.at(0)), part.at(1).text()) for part in _parts(data)]
    if parts and item.text("scaling.mode") == "cantrip":
        growth = _formula(data["scaling.formula"]) or parts[0].formula.partition("+")[0]
        parts[0] = DamagePart(parts[0].formula, parts[0].type, growth)
    scaling = item.text("save.scaling")
    return ItemUse(
        kind=item.text("actionType"),
        ability=item.text("ability"),
        bonus=data["attack.bonus"] or data["attackBonus"],
        flat=data["attack.flat"].flag(),
        parts=parts,
        save=item.text("save.ability"),
        dc_from={"spell": "spellcasting", "flat": ""}.get(scaling, scaling),
        dc=data["save.dc"],
        half=says_half(data["description.value"]),
        quick=item.text("activation.type") == "bonus",
    )


def _formula(formula: Node) -> str:
    return formula.text(LONGEST_FORMULA + 1)


def _first(choices: Node) -> str:
    return (choices.at(0) if isinstance(choices.value, list) else choices).text()
