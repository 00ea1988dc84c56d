"""FURSONA: the parts of its table."""

from rules.fursona.backstories import Backstories
from rules.fursona.character import FursonaCharacters
from rules.fursona.checks import Checks, FursonaCalls
from rules.fursona.conflict.component import StressConflicts
from rules.fursona.conflict.last_chance import LastChances
from rules.fursona.experience import Experience
from rules.fursona.obstructing import Obstructions
from rules.fursona.opposed import OpposedRolls
from rules.fursona.powers import Powers
from rules.fursona.regaining import Regaining
from rules.fursona.tokens import FursonaResources, Tokens
from rules.fursona.transformations import Transformations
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
    "fursona",
    "FURSONA",
    "Light rules for furry characters: pools of d6s, backstories and stress tracks.",
    3,
    HouseRules(),
    FursonaCharacters(),
    Items(),
    FursonaResources(),
    Sessions(awards=True),
    Polls(),
    ProgressClocks(),
    Maps(),
    Rolls(pools=True, amendable=True),
    Decks(read_pass),
    RandomTables(),
    Turns(),
    FursonaCalls(),
    Conflicts(),
    Tokens(),
    Experience(),
    Regaining(),
    Transformations(),
    Powers(),
    Obstructions(),
    Backstories(),
    Checks(),
    OpposedRolls(),
    LastChances(),
    StressConflicts(),
)
