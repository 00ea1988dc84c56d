"""A game's banner, and the skyline that stands in for one."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from events.errors import Missing
from events.game.state import Colour
from events.reading.colours import game_colour
from events.reading.pictures import stored_picture
from events.site import Site
from events.store.log import read_head
from events.view import GameView


class Look(NamedTuple):
    game: str
    colour: Colour
    banner: int


class Skyline(NamedTuple):
    """On a canvas of 300 by 100."""

    moon: tuple[int, int, int]
    ridges: list[str]


def look_of(view: GameView) -> Look:
    return Look(view.id, game_colour(view), view.state.game.banner)


def read_banner(site: Site, game: str, account: str) -> tuple[int, bytes]:
    """Its number and its WebP, for the game's readers and for anyone while the directory lists it."""
    with site.database.read() as con:
        view = GameView(site, con, read_head(con, game), {}, account)
        options, banner = view.state.game.options, view.state.game.banner
        shown = view.reader.admitted or (options.recruiting and not options.archived)
        picture = stored_picture(view, banner) if banner and shown else None
    if picture is None:
        raise Missing
    return banner, picture.webp


@lru_cache(maxsize=256)
def skyline(game: str) -> Skyline:
    chance = Random(game)

    def ridge(height: int) -> str:
        step = chance.choice((15, 20, 30, 50))
        peaks = " ".join(f"{x},{height + chance.randint(-9, 9)}" for x in range(0, 301, step))
        return f"0,100 {peaks} 300,100"

    moon = chance.randint(90, 210), chance.randint(28, 40), chance.randint(8, 14)
    return Skyline(moon, [ridge(height) for height in (52, 67, 82)])
