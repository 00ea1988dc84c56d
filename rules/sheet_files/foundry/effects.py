"""Which active effects are in force, and the changes that they make."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.sheet_files.foundry.formulas import LONGEST_FORMULA
from rules.sheet_files.node import Node

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_PHYSICAL = ("weapon", "equipment", "consumable", "tool", "container", "backpack")
_NEEDED = "1"
_MOST_CHANGES = 1_000


class EffectChange(Struct, frozen=True):
    """`key` is a path within the actor's or the item's system data, or starts with `flags.`."""

    effect: str
    key: str
    mode: str
    value: str
    priority: float


def system(document: Node) -> Node:
    return document["system" if document.has("system") else "data"]


def actor_effects(file: Node) -> Iterator[Node]:
    """Before version 3 an item's effects were copied to its owner, and only the copy counted."""
    version = file["_stats.systemVersion"].text() or file["flags.exportSource.systemVersion"].text()
    copies = not file.has("system") or version.startswith(("0.", "1.", "2."))
    items = {item["_id"].text(): item for item in file["items"]}
    copied = set()
    for effect in file["effects"]:
        origin = effect["origin"].text(200).rpartition(".")[2]
        item = items.get(origin) if origin else None
        copied.add((origin, name_of(effect)))
        if _is_on(effect) and not (item and _is_suppressed(item)):
            yield effect
    for item in () if copies else file["items"]:
        for effect in _effects(item):
            passed_on = effect["transfer"].flag() and (item["_id"].text(), name_of(effect)) not in copied
            if passed_on and _is_on(effect) and not _is_enchantment(effect) and not _is_suppressed(item):
                yield effect


def enchantments(item: Node) -> Iterator[Node]:
    """One with no origin is what the item can bestow, and isn't on it."""
    own = item["_id"].text()
    for effect in _effects(item):
        origin = effect["origin"].text(200)
        if _is_enchantment(effect) and _is_on(effect) and origin and not (own and origin.endswith(own)):
            yield effect


def changes(effects: list[Node]) -> list[EffectChange]:
    """In the order that they apply."""
    found = []
    for effect in effects:
        for change in effect["changes"] or effect["system.changes"]:
            number = change["mode"].whole(_MODES.index("add"))
            mode = change["type"].text() or (_MODES[number] if number in range(len(_MODES)) else "custom")
            usual = 10 * _MODES.index(mode) if mode in _MODES else 20
            key = re.sub(r"^(system|data)\.", "", change["key"].text())
            value = change["value"].value
            text = "?" if isinstance(value, dict | list) else change["value"].text(LONGEST_FORMULA + 1)
            found.append(EffectChange(name_of(effect), key, mode, text, change["priority"].number(usual)))
        if len(found) > _MOST_CHANGES:
            effect.refuse(f"among effects with at most {_MOST_CHANGES:,} changes in all")
    return sorted(found, key=lambda change: change.priority)


def name_of(effect: Node) -> str:
    return effect["name"].text() or effect["label"].text() or "An effect"


def will_end(effect: Node) -> bool:
    return any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns"))


def lacks_attunement(item: Node) -> bool:
    attunement, attuned = system(item)["attunement"].text(), system(item)["attuned"].flag()
    return attunement == _NEEDED or (attunement == "required" and not attuned)


def _effects(item: Node) -> list[Node]:
    return [effect for effect in item["effects"] if not isinstance(effect.value, str)]


def _is_on(effect: Node) -> bool:
    return not effect["disabled"].flag()


def _is_enchantment(effect: Node) -> bool:
    return "enchantment" in (effect["type"].text(), effect["flags.dnd5e.type"].text())


def _is_suppressed(item: Node) -> bool:
    return item["type"].text() in _PHYSICAL and (
        not system(item)["equipped"].flag() or lacks_attunement(item)
    )
