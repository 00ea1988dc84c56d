"""The game without the rolls that one reader can do nothing about, which are most of what changes in it."""

from copy import copy

from msgspec.structs import replace

from events.game.state import State
from events.view import GameView
from rules.table.characters.authority import plays
from rules.table.rolls.attempt import ATTEMPTS, Attempt, Attempts


def at_hand(view: GameView) -> GameView:
    """What offers, sheets, cards and maps are drawn from. It can look up no roll in the log."""
    size, game, table = view.state
    sender, characters = view.sender(), table.characters

    def matters(attempt: Attempt) -> bool:
        roller = characters.get(attempt.character)
        return bool(attempt.conflict or (roller and plays(sender, roller)))

    def kept(held: Attempts) -> Attempts:
        return {number: attempt for number, attempt in held.items() if matters(attempt)}

    narrowed = copy(view)
    narrowed.state = State(size, replace(game, rolls=0), table if sender.gm else ATTEMPTS.pruned(table, kept))
    return narrowed
