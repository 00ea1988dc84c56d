"""What today's reader finds in a tag, and no earlier release looked for. It changes no die and no outcome."""

import re

from msgspec.structs import replace

from rules.further.combat import Combat, OpenCombat
from rules.moves import Command
from rules.table.characters.mobs import MakeMob
from rules.table.conflicts.consequences import ConfirmConsequence, StateConsequence
from rules.table.rolls.plain import RollDice
from rules.texts import NO_TEXT

_INITIATIVE = re.compile(r"Initiative for (?:the mob|(.+?)(?: and the mob)?)")


def todays_label(logged: str) -> str:
    """0.2.0 worded the label of an initiative roll."""
    if not (found := _INITIATIVE.fullmatch(logged)):
        return logged
    return f"{found[1]}: Initiative" if found[1] else "Initiative"


def as_read_then(command: Command) -> Command:
    """For a tag that 0.2.0 or 0.1.0 read."""
    command = replace(command, comment=NO_TEXT)
    match command:
        case StateConsequence():
            return replace(command, stands=False)
        case ConfirmConsequence():
            return replace(command, leaves_rolls_open=False)
        case OpenCombat(conflict=conflict):
            return replace(command, conflict=replace(conflict, terms=Combat()))
        case MakeMob(traits=traits):  # A copied trait went by its new name alone.
            return replace(command, traits=tuple(replace(each, id=each.name, renamed="") for each in traits))
        case RollDice():
            return replace(command, roller=0)
    return command
