"""A picture is for its uploader and the GMs, and for the readers of any passage where they show it."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import json
from msgspec.structs import replace

from events.errors import Missing
from events.log.parts import Picture
from events.projections.story import STORY, showings
from events.store.memory import Memory
from events.store.tables import parts
from events.view import GameView

IS_PICTURE = sa.text("kind = 'picture'")

_without_pixels: Memory[tuple[str, int, int], Picture] = Memory(5000)


class Size(NamedTuple):
    width: int
    height: int


def pictures_in(game: str, source: str) -> set[int]:
    """The numbers of the game's pictures that some Markdown has the address of."""
    return set(map(int, re.findall(f"/images/{game}-([1-9][0-9]{{0,8}})(?![0-9])", source)))


def read_picture(view: GameView, number: int) -> Picture:
    """Raises `Missing` unless the reader may see it. The view needs the story."""
    picture = stored_picture(view, number)
    if picture is None or not _visible(view, {number: picture}):
        raise Missing
    return picture


def sizes_of(view: GameView, numbers: Collection[int]) -> dict[int, Size]:
    """Of those that the reader may see. The view needs the story."""
    known = {number: _without_pixels.get((view.id, view.head.epoch, number)) for number in numbers}
    if unknown := [number for number, picture in known.items() if picture is None]:
        real = sa.select(parts.c.position).where(parts.c.game == view.id, IS_PICTURE)
        for number in set(view.con.scalars(real)).intersection(unknown):
            if whole := stored_picture(view, number):
                known[number] = outline = replace(whole, webp=b"")
                _without_pixels.put((view.id, view.head.epoch, number), outline)
    found = {number: picture for number, picture in known.items() if picture}
    return {number: Size(found[number].width, found[number].height) for number in _visible(view, found)}


def stored_picture(view: GameView, number: int) -> Picture | None:
    """Whoever may see it."""
    data = view.con.scalar(
        sa.select(parts.c.data).where(parts.c.game == view.id, parts.c.position == number, IS_PICTURE)
    )
    return None if data is None else json.decode(data, type=Picture)


def has_picture(view: GameView, number: int) -> bool:
    """False once it is erased."""
    kept = sa.select(parts.c.position).where(parts.c.game == view.id, parts.c.position == number, IS_PICTURE)
    return view.con.scalar(kept.where(parts.c.data.is_not(None))) is not None


def _visible(view: GameView, pictures: Mapping[int, Picture]) -> set[int]:
    visible = {number for number, picture in pictures.items() if view.reader.opens(picture, number)}
    if others := pictures.keys() - visible:
        shown = sa.select(showings.c.picture, showings.c.member, showings.c.audience).where(
            showings.c.build == view.build(STORY), showings.c.picture.in_(others)
        )
        for number, member, audience in view.con.execute(shown).all():
            if member == pictures[number].member and view.reader.sees(audience):
                visible.add(number)
    return visible
