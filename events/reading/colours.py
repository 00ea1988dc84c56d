"""The colour of something for which nobody has chosen one."""

import zlib

from events.game.state import COLOURS, Colour
from events.view import GameView


def colour_for(name: str) -> Colour:
    return COLOURS[zlib.crc32(name.encode()) % len(COLOURS)]


def game_colour(view: GameView) -> Colour:
    return view.state.game.options.colour or colour_for(view.id)
