"""Firan: the parts of its table."""

from rules.firan.characters.component import Advancement, FiranCharacters
from rules.firan.contests.component import Contests
from rules.firan.harm.component import Harm
from rules.firan.rolls.component import FiranCalls, UnopposedRolls
from rules.system import System
from rules.table.conflicts.component import Conflicts
from rules.table.decks.component import Decks
from rules.table.house.component import HouseRules
from rules.table.items.component import Items
from rules.table.maps.component import Maps
from rules.table.polls.component import Polls
from rules.table.progress.component import ProgressClocks
from rules.table.random_tables.component import RandomTables
from rules.table.rolls.component import Rolls
from rules.table.sessions.component import Sessions
from rules.table.turns.component import Turns

SYSTEM = System(
    "firan",
    "Firan",
    "Clan intrigue: d20 contests over agreed stakes, where a Reputation is as easily lost as a life.",
    3,
    HouseRules(),
    FiranCharacters(),
    Items(),
    Sessions(),
    Polls(),
    ProgressClocks(),
    Maps(),
    Rolls(),
    Decks(),
    RandomTables(),
    Turns("contest"),
    FiranCalls(),
    Conflicts(),
    Advancement(),
    Harm(),
    UnopposedRolls(),
    Contests(),
)
