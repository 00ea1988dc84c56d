"""Features that can be used only so often, such as rage and ki."""

from collections.abc import Iterator
from math import floor

from rules.sheet_files.belongings import pool
from rules.sheet_files.foundry.actor import FoundryActor
from rules.sheet_files.node import Node
from rules.sheet_files.sheet import RestKind, Uses

_REFILLS: dict[str, RestKind] = {
    "sr": "any rest",
    **dict.fromkeys(("lr", "day", "dawn", "dusk"), "long rest"),
}


def limited_uses(actor: FoundryActor) -> Iterator[Uses]:
    others = []
    for name, most, stored, periods in _limits(actor):
        if most < 1:
            continue
        if refill := next((_REFILLS[period] for period in _REFILLS if period in periods), None):
            # Version 4 stores how many are spent, and earlier ones how many are left.
            left = pool(most, stored["spent"].whole(most - stored["value"].whole(most))).left
            yield Uses(name, most, refill, most - left)
        else:
            others.append(name)
    actor.omissions.name("No rest gives all of these back, and their uses aren't counted", others)


def _limits(actor: FoundryActor) -> Iterator[tuple[str, int, Node, list[str]]]:
    """Each with the periods that refill it."""
    for feat in actor.of_type("feat"):
        stored = feat.data["uses"]
        yield feat.name, floor(feat.formula(stored["max"], "its uses").flat), stored, _periods(stored)
    for place in ("primary", "secondary", "tertiary"):
        stored = actor.data["resources"][place]
        periods = [period for period in ("sr", "lr") if stored[period].flag()]
        name = stored["label"].text() or f"{place.title()} resource"
        yield name, stored["max"].within(0, 9_999, 0), stored, periods


def _periods(uses: Node) -> list[str]:
    if not isinstance(uses["recovery"].value, list):
        return [uses["per"].text()]
    return [way["period"].text() for way in uses["recovery"] if way["type"].text() == "recoverAll"]
