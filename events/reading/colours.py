"""The colour of something for which nobody has chosen one."""

import zlib
from collections.abc import Sequence

from events.game.state import COLOURS, Colour
from events.view import GameView


def _colour_for(name: str, among: Sequence[Colour]) -> Colour:
    return among[zlib.crc32(name.encode()) % len(among)] if among else ""


def npc_colour(view: GameView, name: str) -> Colour:
    """For a passing NPC's speech: never one that a player's character has."""
    game, characters = view.state.game, view.state.table.characters
    taken = {colour for character, colour in game.speech_colours.items() if characters[character].player}
    return _colour_for(name, [colour for colour in COLOURS if colour not in taken])


def game_colour(view: GameView) -> Colour:
    return view.state.game.options.colour or _colour_for(view.id, COLOURS)
