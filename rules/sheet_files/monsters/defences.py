"""Resistances, immunities and vulnerabilities. One that holds only sometimes is never made to hold always."""

import re
from collections.abc import Iterator
from typing import Literal

from rules.sheet_files.fifth_edition import DAMAGE_TYPES, PHYSICAL
from rules.sheet_files.sheet import Resistance

Kind = Literal["resistant", "immune", "vulnerable"]
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "paralysed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
_KNOWN = {*DAMAGE_TYPES, *CONDITIONS, "exhausted"}
_LONGEST_TERMS = 160


def defences(kind: Kind, listing: str) -> Iterator[Resistance | str]:
    """Those that hold only sometimes come as they are worded."""
    for group in listing.lower().split(";"):
        items = [item.strip(" .-") for item in re.split(r",(?![^()]{0,100}\))", group)]
        items = [item for item in items if item not in ("", "none")]
        always = _unconditional(items)
        yield from (Resistance(kind, name) for item in always for name in _named(item))
        if rest := [item for item in items if item not in always]:
            yield ", ".join(rest)[:_LONGEST_TERMS]


def _named(item: str) -> list[str]:
    """Nothing, unless it is only types and conditions."""
    words = [word for word in item.split() if word not in ("and", "damage")]
    return words if _KNOWN.issuperset(words) else []


def _unconditional(items: list[str]) -> list[str]:
    qualified = [item for item in items if not _named(item)]
    physical = [item for item in items if any(name in item for name in PHYSICAL)]
    if any(item in physical for item in qualified):
        return [item for item in items[: items.index(physical[0])] if _named(item)]
    if all(re.fullmatch(r"\w+(?: \(.*\))?", item) for item in qualified):
        return [item for item in items if _named(item)]
    return []
