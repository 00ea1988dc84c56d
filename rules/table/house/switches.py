"""House rules that are on or off."""

from rules.refusal import Unknown
from rules.state import Table
from rules.table.sheets.layout import Slot
from rules.table.sheets.state import house
from rules.table.sheets.traits import value_of
from rules.texts import Name

RULE = "rule"


def rule(name: Name, hint: str) -> Slot:
    return Slot(RULE, name, "switch", hint=hint)


def in_force(table: Table, name: Name) -> bool:
    return bool(value_of(house(table), RULE, name))


def require(table: Table, name: Name) -> None:
    if not in_force(table, name):
        raise Unknown(
            f"This game doesn't use the optional rule “{name}”. A GM can turn it on in the house rules."
        )
