"""Fetches a wiki page's versions from the log, in which each names the one before."""

from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from events.game.pages import PageRevised, PageWhispered
from events.log.parts import Segment
from events.store.log import Head, read_event
from rules.audience import Audience


class PagePassage(NamedTuple):
    event: int
    to: Audience
    source: str


class PageVersion(NamedTuple):
    text: PagePassage
    whispers: dict[int, PagePassage]
    """By slot, from 1. An erased one is missing."""
    member: int
    time: int


def read_versions(con: sa.Connection, head: Head, page: int, start: int) -> Iterator[PageVersion]:
    """From the event at `start` backwards, whoever may read them. An erased one is left out."""
    known: dict[int, PagePassage | None] = {}

    def whisper(at: int) -> PagePassage | None:
        if at not in known:
            event = read_event(con, head, at)
            whispered, segment = event.one(PageWhispered), event.one(Segment)
            ours = whispered is not None and whispered.page == page
            known[at] = PagePassage(at, segment.to, segment.source) if ours and segment else None
        return known[at]

    while 0 < start < head.tree.size:
        event = read_event(con, head, start)
        if (revised := event.one(PageRevised)) is None or revised.page != page:
            return
        if segment := event.one(Segment):
            whispers = {slot: found for slot, at in enumerate(revised.whispers, 1) if (found := whisper(at))}
            yield PageVersion(
                PagePassage(start, segment.to, segment.source), whispers, revised.by, event.time
            )
        start = revised.previous
