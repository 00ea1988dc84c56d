"""Freeform's rulebook."""

from rules.table.rulebook import Rulebook
from rules.table.state import Table
from rules.table.system import system_of


class Freeform(Table, frozen=True):
    pass


class FreeformRules(Rulebook[Freeform]):
    key = "freeform"
    name = "Freeform"
    blurb = "Plain dice, for any other game."
    start = Freeform()


SYSTEM = system_of(FreeformRules())
