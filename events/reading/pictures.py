"""A picture is for its uploader and the GMs, and for the readers of any passage where they show it."""

import sqlalchemy as sa
from msgspec import json

from events.errors import Missing
from events.log.parts import Picture
from events.projections.story import STORY, showings
from events.store.tables import parts
from events.visit import Visit

IS_PICTURE = sa.text("kind = 'picture'")


def read_picture(visit: Visit, number: int) -> Picture:
    """Raises `Missing` unless the reader may see it. The visit needs the story."""
    data = visit.con.scalar(
        sa.select(parts.c.data).where(parts.c.game == visit.id, parts.c.position == number, IS_PICTURE)
    )
    if data is None:
        raise Missing
    picture = json.decode(data, type=Picture)
    shown_to = sa.select(showings.c.audience).where(
        showings.c.build == visit.build(STORY),
        showings.c.picture == number,
        showings.c.member == picture.member,
    )
    if not visit.reader.sees(picture.to) and not any(
        map(visit.reader.sees, visit.con.scalars(shown_to).all())
    ):
        raise Missing
    return picture
