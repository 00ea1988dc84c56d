"""The search index: the words of each post and page as it stands, and rolls' labels, beside their audiences.

Migrations tie this table to the database's own full-text index.
"""

from functools import cache
from importlib.metadata import version
from typing import Any

import sqlalchemy as sa

from events import markup
from events.game.changes import Erased, Narrowed
from events.game.imports import ImportedPost, OldRolls
from events.game.protocol import Closing, Declaration
from events.log.event import Event
from events.log.parts import Posted, Segment, Texts, Thrown, first_text_id, position_of
from events.projections.builds import Batch, Projection, RowsByTable
from events.projections.page_terms import link_terms, page_changed_by, page_rows
from events.projections.terms import GAP, terms
from events.store.log import read_event
from events.store.tables import column, metadata, where
from rules.audience import GMS, TABLE, Audience, both, key
from rules.texts import TextId

NARRATOR = -1
"""In place of a character, as a post's speaker."""
FIRST_LABEL, SEGMENT_BITS = 32, 10

_ELSEWHERE = "label <> 0 AND label >> 20 <> post"
"""Of a label that was written in another event than its post's first."""

passages = sa.Table(
    "search_passages",
    metadata,
    column("build", sa.Integer, key=True),
    column("post", sa.Integer, key=True),
    # A segment's number or, from FIRST_LABEL, a roll's label.
    column("segment", sa.Integer, key=True),
    column("revision", sa.Integer),
    column("time", sa.BigInteger),
    column("member", sa.Integer),
    column("speaker", sa.Integer),
    column("rolled", sa.Boolean),
    column("audience", sa.Text),
    column("terms", sa.Text),
    column("label", sa.BigInteger),
    sa.Index("search_passages_elsewhere_ix", "build", "label", **where(_ELSEWHERE)),
)

_Row = dict[str, Any]
_BORROWED = " ‖ "
"""After this, a segment's terms repeat the labels that all its readers can see."""


class _Index:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._events = {step.event.position: step.event for step in batch.steps}
        self._posts: dict[int, dict[int, _Row]] = {}
        self._pages: set[int] = set()
        self._erased: set[int] = set()

    def apply(self, event: Event) -> None:
        self._pages.add(page_changed_by(event))
        if posted := _post_in(event):
            if posted.post == event.position:
                self._posts[posted.post] = {}
            self._revise(posted, event)
        for part in event.parts:
            if isinstance(part, Closing):
                self._add_labels(part.declaration, event.all(Thrown))
            elif isinstance(part, Narrowed):
                self._rows_of(part.post)
        for at in {at for erased in event.all(Erased) for at, _ in erased.parts}:
            self._erase(at)

    def rows(self) -> RowsByTable:
        if self._erased:
            self._drop_erased_labels()
        for rows in self._posts.values():
            labels = [row for row in rows.values() if row["label"] and row["terms"]]
            for row in labels:
                row["audience"] = self._label_audience(row)
            for row in (row for row in rows.values() if not row["label"]):
                seen = (each["terms"] for each in labels if _within(row["audience"], each["audience"]))
                own, borrowed = row["terms"].partition(_BORROWED)[0], f" {GAP} ".join(dict.fromkeys(seen))
                row["terms"] = own + _BORROWED + borrowed if own and borrowed else own
        pages = self._batch.steps[-1].after.game.pages if self._pages else {}
        self._posts |= {n: page_rows(self._batch, pages[n]) for n in self._pages & pages.keys()}
        return {passages: [_single_spaced(row) for rows in self._posts.values() for row in rows.values()]}

    def _label_audience(self, row: _Row) -> Audience:
        """A label that is older than its post, or was edited into a whisper, may have fewer readers."""
        label, narrowed = row["label"], self._batch.steps[-1].after.game.narrowed
        clauses = [clause for clause in row["audience"].split("&") if clause != f"text:{label}"]
        apart = position_of(label) < row["post"] or narrowed.get(label, TABLE) != TABLE
        return both(*clauses, f"text:{label}" if apart else TABLE)

    def _revise(self, posted: Posted | ImportedPost, event: Event) -> None:
        """A segment that an edit or an erasure took away keeps its row, with no terms."""
        rows = self._rows_of(posted.post)
        first = rows.get(0, {"time": event.time, "rolled": False})
        post = {
            "post": posted.post,
            "revision": event.position,
            "member": posted.member,
            "time": first["time"],
        }
        post["speaker"] = NARRATOR if posted.narrator else posted.speaker
        post["rolled"] = first["rolled"] or event.one(Declaration) is not None
        for number in {*rows, *range(posted.whispers + 1)}:
            emptied = {"segment": number, "label": 0, "audience": GMS, "terms": ""}
            rows[number] = (emptied if number < FIRST_LABEL else rows[number]) | post
        for segment in event.all(Segment):
            found = terms(markup.wording(segment.source))
            if posted.narrator:
                found += f" {GAP} {terms(segment.npc or 'Narrator')}"
            if isinstance(posted, ImportedPost):
                found += "".join(f" {GAP} {terms(text)}" for text in _said_beside(segment, event))
            elif posted.links:
                found += link_terms(segment.source)
            rows[segment.number] |= {"audience": segment.to, "terms": found}

    def _add_labels(self, declaration: int, thrown: list[Thrown]) -> None:
        labels = dict.fromkeys((roll.label, part.to) for part in thrown for roll in part.rolls if roll.label)
        if not labels or not (posted := self._event(declaration).one(Posted)):
            return
        rows = self._rows_of(posted.post)
        free = range(max(FIRST_LABEL, max(rows) + 1), 2**SEGMENT_BITS)
        for number, (label, dice_to) in zip(free, labels, strict=False):
            rows[number] = rows[0] | {"segment": number, "label": label, "audience": GMS, "terms": ""}
            if part := self._part_holding(label):
                audience = both(posted.to, key("post", posted.post), dice_to, part.to)
                rows[number] |= {"audience": audience, "terms": terms(part.texts[label])}

    def _erase(self, at: int) -> None:
        """Also loads each post that has a label from this event."""
        event = self._event(at)
        self._erased.add(at)
        self._pages.add(page_changed_by(event))
        if (posted := _post_in(event)) and self._rows_of(posted.post)[0]["revision"] == at:
            self._revise(posted, event)
        coined = passages.c.label.between(first_text_id(at), first_text_id(at + 1) - 1)
        labelled = sa.select(passages.c.post).where(passages.c.build == self._batch.build, coined)
        for post in self._batch.con.scalars(labelled.where(sa.text(_ELSEWHERE))).all():
            self._rows_of(post)

    def _drop_erased_labels(self) -> None:
        for row in (row for rows in self._posts.values() for row in rows.values()):
            if (
                (label := row["label"])
                and position_of(label) in self._erased
                and not self._part_holding(label)
            ):
                row |= {"audience": GMS, "terms": ""}

    def _part_holding(self, text_id: TextId) -> Texts | None:
        event = self._event(position_of(text_id))
        return next((part for part in event.all(Texts) if text_id in part.texts), None)

    def _event(self, position: int) -> Event:
        if position not in self._events:
            self._events[position] = read_event(self._batch.con, self._batch.head, position)
        return self._events[position]

    def _rows_of(self, post: int) -> dict[int, _Row]:
        if post not in self._posts:
            found = passages.c
            query = sa.select(*found[1:]).where(found.build == self._batch.build, found.post == post)
            rows = self._batch.con.execute(query.order_by(found.segment))
            self._posts[post] = {row.segment: row._asdict() for row in rows}
        return self._posts[post]


def _single_spaced(row: _Row) -> _Row:
    """A text with no words leaves a stray space, which PostgreSQL reads as an empty term and refuses."""
    return row | {"terms": " ".join(row["terms"].split())}


def _post_in(event: Event) -> Posted | ImportedPost | None:
    return event.one(Posted) or event.one(ImportedPost)


def _said_beside(segment: Segment, event: Event) -> list[str]:
    """An imported post's old name, and the labels of its old rolls that have this segment's readers."""
    names = [name for part in event.all(Texts) for name in part.texts.values()]
    return names + [
        roll.label for part in event.all(OldRolls) if part.to == segment.to for roll in part.rolls
    ]


def _within(audience: Audience, wider: Audience) -> bool:
    """Whether all of `audience` are in `wider`, however the game stands."""
    held, needed = ([set(clause.split("|")) for clause in each.split("&")] for each in (audience, wider))
    return all(any(keys <= clause for keys in held) for clause in needed)


def _project(batch: Batch) -> RowsByTable:
    index = _Index(batch)
    for step in batch.steps:
        index.apply(step.event)
    return index.rows()


@cache
def _version() -> str:
    """Another release of the stemmer may cut a word elsewhere."""
    return f"2/{version('snowballstemmer')}"


SEARCH = Projection("search", _version, (passages,), _project)
