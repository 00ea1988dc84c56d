"""Freeform's components."""

from rules.freeform.actions.component import SheetActions
from rules.freeform.conditions.component import Conditions
from rules.freeform.counters.component import Counters
from rules.freeform.initiative.component import InitiativeOrders
from rules.freeform.presets.component import PresetClocks, Presets
from rules.freeform.rolls.component import CheckCalls, SheetRolls
from rules.freeform.sheets.component import Template, TemplatedCharacters
from rules.system import System
from rules.table.decks.component import Decks
from rules.table.items.component import Items
from rules.table.maps.component import Maps
from rules.table.polls.component import Polls
from rules.table.random_tables.component import RandomTables
from rules.table.sessions.component import Sessions
from rules.table.turns.component import Turns

SYSTEM = System(
    "freeform",
    "Freeform",
    "For D&D, Pathfinder or any other game: your own sheet, saved rolls, counters and initiative.",
    3,
    Presets(),
    Template(),
    TemplatedCharacters(),
    Items(),
    Sessions(),
    Polls(),
    PresetClocks(),
    Maps(),
    Counters(),
    SheetRolls(),
    Decks(),
    RandomTables(),
    Turns("initiative order"),
    CheckCalls(),
    InitiativeOrders(),
    Conditions(),
    SheetActions(),
)
