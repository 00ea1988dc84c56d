"""FURTHER's state, and its rule terms."""

from rules.table.state import Table

CLASS, DESCRIPTOR, EDGE, FLAW, GEAR = "class", "descriptor", "edge", "flaw", "gear"
EPIC, LEVELS = "Epic Points", "Levels"
BY_NUMBER, HIGHEST_DIE = "Best by number", "Highest die in combat"


class Further(Table, frozen=True):
    pass
