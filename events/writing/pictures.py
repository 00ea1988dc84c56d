"""Logs pictures, so that they are exported, backed up and erased along with the game."""

from hashlib import sha256
from typing import NamedTuple

import sqlalchemy as sa

from events.errors import Forbidden, Missing
from events.game.changes import BannerSet, PortraitSet
from events.log.parts import Picture
from events.reading.pictures import IS_PICTURE
from events.store.tables import parts
from events.view import GameView
from events.writing.clashes import Clash
from events.writing.writer import Actor, Writer
from rules.audience import TABLE, Audience, key
from rules.refusal import Refused

MOST_PICTURES = 2000
LARGEST_PICTURE = 20_000_000
"""Bytes, before it is encoded."""
_SET_ELSEWHERE = "This portrait was set while you had the page open. Try again to replace or remove it."


class Encoded(NamedTuple):
    width: int
    height: int
    webp: bytes


def add_picture(actor: Actor, image: Encoded) -> int:
    """Gives the picture's number."""

    def decide(writer: Writer) -> None:
        writer.require_player()
        writer.append("change", _picture(writer, key("member", writer.reader.member), image))

    return actor.write(["picture", sha256(image.webp).digest()], decide)


def set_portrait(actor: Actor, character: int, image: Encoded | None, version: str = "") -> None:
    """None takes the portrait away. `version` is the number of the one that was shown, or 0."""

    def decide(writer: Writer) -> None:
        require_portraitist(writer, character)
        if (saved := writer.portrait(character)) and version not in ("", str(saved)):
            raise Clash(_SET_ELSEWHERE, [], str(saved))
        to = key("npc", character) if writer.characters[character].unlisted else TABLE
        pictures = [_picture(writer, to, image)] if image else []
        change = PortraitSet(TABLE, writer.reader.member, character, writer.position if image else 0)
        writer.append("change", *pictures, change)

    actor.write(["portrait", character, image and sha256(image.webp).digest()], decide)


def set_banner(actor: Actor, image: Encoded | None) -> None:
    """None takes the banner away."""

    def decide(writer: Writer) -> None:
        writer.require_gm()
        if image:
            change = BannerSet(TABLE, writer.reader.member, writer.position)
            writer.append("change", _picture(writer, TABLE, image), change)
        elif writer.state.game.banner:
            writer.append("change", BannerSet(TABLE, writer.reader.member, 0))

    actor.write(["banner", image and sha256(image.webp).digest()], decide)


def require_portraitist(view: GameView, character: int) -> None:
    view.require_player()
    found = view.characters.get(character)
    if found is None:
        raise Missing
    if not view.reader.gm and found.player != view.reader.member:
        raise Forbidden("Only its player or a GM can change a character's portrait or speech colour.")


def _picture(writer: Writer, to: Audience, image: Encoded) -> Picture:
    if (
        writer.con.scalar(sa.select(sa.func.count()).where(parts.c.game == writer.id, IS_PICTURE))
        == MOST_PICTURES
    ):
        raise Refused(f"A game can hold {MOST_PICTURES:,} pictures at most.")
    return Picture(to, writer.reader.member, *image)
