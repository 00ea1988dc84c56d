"""The colour of something for which nobody has chosen one."""

import zlib
from collections.abc import Sequence

from events.game.state import COLOURS, Colour
from events.view import GameView


def _colour_for(name: str, among: Sequence[Colour]) -> Colour:
    return among[zlib.crc32(name.encode()) % len(among)] if among else ""


def speech_colour(view: GameView, speaker: int, npc: str) -> Colour:
    """A passing NPC's is never one that a player's character has."""
    game, characters = view.state.game, view.state.table.characters
    if not npc:
        return game.speech_colours.get(speaker, "")
    taken = {colour for character, colour in game.speech_colours.items() if characters[character].player}
    return _colour_for(npc, [colour for colour in COLOURS if colour not in taken])


def game_colour(view: GameView) -> Colour:
    return view.state.game.options.colour or _colour_for(view.id, COLOURS)
