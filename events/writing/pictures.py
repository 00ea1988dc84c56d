"""Logs pictures, so that they are exported, backed up and erased along with the game."""

from hashlib import sha256
from typing import NamedTuple

import sqlalchemy as sa

from events.errors import Forbidden, Missing
from events.game.changes import PortraitSet
from events.log.parts import Picture
from events.reading.pictures import IS_PICTURE
from events.store.tables import parts
from events.visit import Visit
from events.writing.writer import Pen, Writer
from rules.audience import TABLE, Audience, key
from rules.refusal import Refused

MOST_PICTURES = 2000


class Encoded(NamedTuple):
    width: int
    height: int
    webp: bytes


def add_picture(pen: Pen, image: Encoded) -> int:
    """Gives the picture's number."""

    def decide(writer: Writer) -> None:
        writer.require_player()
        writer.append("change", _picture(writer, key("member", writer.reader.member), image))

    return pen.write(["picture", sha256(image.webp).digest()], decide)


def set_portrait(pen: Pen, character: int, image: Encoded | None) -> None:
    """None takes the portrait away."""

    def decide(writer: Writer) -> None:
        require_portraitist(writer, character)
        pictures = [_picture(writer, TABLE, image)] if image else []
        change = PortraitSet(TABLE, writer.reader.member, character, writer.position if image else 0)
        writer.append("change", *pictures, change)

    pen.write(["portrait", character, image and sha256(image.webp).digest()], decide)


def require_portraitist(visit: Visit, character: int) -> None:
    visit.require_player()
    found = visit.state.table.characters.get(character)
    if found is None:
        raise Missing
    if not visit.reader.gm and found.player != visit.reader.member:
        raise Forbidden("Only its player or a GM can change a character's portrait.")


def _picture(writer: Writer, to: Audience, image: Encoded) -> Picture:
    if (
        writer.con.scalar(sa.select(sa.func.count()).where(parts.c.game == writer.id, IS_PICTURE))
        == MOST_PICTURES
    ):
        raise Refused(f"A game can hold {MOST_PICTURES:,} pictures at most.")
    return Picture(to, writer.reader.member, *image)
