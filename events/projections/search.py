"""The search index: the words of each passage of each post's latest revision, beside its audience.

Migrations tie this table to the database's own full-text index.
"""

import re
import unicodedata
from typing import Any

import sqlalchemy as sa

from events import markup
from events.game.changes import Erased
from events.game.protocol import Declaration
from events.log.event import Event
from events.log.parts import Posted, Segment
from events.projections.builds import Batch, Projection, Rows
from events.store.log import read_event
from events.store.tables import column, metadata
from rules.audience import GMS
from rules.names import fold

passages = sa.Table(
    "search_passages",
    metadata,
    column("build", sa.Integer, key=True),
    column("post", sa.Integer, key=True),
    column("segment", sa.Integer, key=True),
    column("revision", sa.Integer),
    column("time", sa.BigInteger),
    column("member", sa.Integer),
    column("speaker", sa.Integer),
    column("rolled", sa.Boolean),
    column("audience", sa.Text),
    column("terms", sa.Text),
)

# Scripts that have no spaces are indexed a character at a time, and searched as phrases.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}])[^\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+")


def terms(text: str) -> list[str]:
    """The words of `text` without case or accents, so that both engines index the same."""
    if text.isascii():
        return re.findall("[a-z0-9]{1,64}", text.lower())
    return [term for word in WORD.findall(text) if (term := unicodedata.normalize("NFC", fold(word))[:64])]


def _project(batch: Batch) -> Rows:
    posts: dict[int, dict[int, dict[str, Any]]] = {}

    def rows_of(post: int) -> dict[int, dict[str, Any]]:
        if post not in posts:
            query = sa.select(*passages.c[1:]).where(passages.c.build == batch.build, passages.c.post == post)
            posts[post] = {row.segment: row._asdict() for row in batch.con.execute(query)}
        return posts[post]

    for event, *_ in batch.steps:
        if posted := event.one(Posted):
            posts[posted.post] = _revised(
                {} if posted.post == event.position else rows_of(posted.post), event
            )
        for at in {at for erased in event.all(Erased) for at, _ in erased.parts}:
            blanked = read_event(batch.con, batch.head, at)
            if (posted := blanked.one(Posted)) and rows_of(posted.post)[0]["revision"] == at:
                posts[posted.post] = _revised(rows_of(posted.post), blanked)
    return {passages: [row for rows in posts.values() for row in rows.values()]}


def _revised(before: dict[int, dict[str, Any]], event: Event) -> dict[int, dict[str, Any]]:
    """A segment that an edit or an erasure took away keeps its row, with no terms."""
    posted, first = event.all(Posted)[0], before.get(0, {"time": event.time, "rolled": False})
    post = {
        "post": posted.post,
        "revision": event.position,
        "member": posted.member,
        "speaker": posted.speaker,
    }
    post |= {"time": first["time"], "rolled": first["rolled"] or event.one(Declaration) is not None}
    rows = {
        number: {**post, "segment": number, "audience": GMS, "terms": ""}
        for number in range(max(len(before), posted.whispers + 1))
    }
    for segment in event.all(Segment):
        rows[segment.number] |= {
            "audience": segment.to,
            "terms": " ".join(terms(markup.wording(segment.source))),
        }
    return rows


SEARCH = Projection("search", lambda: "1", (passages,), _project)
