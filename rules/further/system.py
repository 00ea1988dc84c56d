"""FURTHER's components."""

from rules.further.actions import Actions, FurtherCalls
from rules.further.advancement import Advancement
from rules.further.character import FurtherCharacters, FurtherResources
from rules.further.epic import EpicPoints
from rules.further.fighting import Combats
from rules.system import System
from rules.table.conflicts.component import Conflicts
from rules.table.decks.component import Decks
from rules.table.house.component import HouseRules
from rules.table.items.component import Items
from rules.table.maps.component import Maps
from rules.table.polls.component import Polls
from rules.table.progress.component import ProgressClocks
from rules.table.random_tables.component import RandomTables
from rules.table.rolls.amending import read_pass
from rules.table.rolls.component import Rolls
from rules.table.sessions.component import Sessions
from rules.table.turns.component import Turns

SYSTEM = System(
    "further",
    "FURTHER",
    "Any genre, on six-sided dice: make up your classes, and succeed at a cost or fail with a bonus.",
    3,
    HouseRules(),
    FurtherCharacters(),
    Items(),
    FurtherResources(),
    Sessions(),
    Polls(),
    ProgressClocks(),
    Maps(),
    Rolls(pools=True, amendable=True),
    Decks(read_pass),
    RandomTables(),
    Turns("combat"),
    FurtherCalls(),
    Conflicts(),
    Advancement(),
    EpicPoints(),
    Actions(),
    Combats(),
)
