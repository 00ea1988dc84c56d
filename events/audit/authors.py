"""Checks whose each post is. A signature shows who wrote an edit or a deletion, and not that they might."""

from array import array
from bisect import bisect_left
from typing import NamedTuple

from events.audit.findings import Wrong
from events.game.changes import PostDeleted
from events.game.imports import ImportedPost
from events.game.state import Game
from events.log.event import Event
from events.log.parts import Posted, Segment
from rules.audience import key
from rules.state import Table


class Byline(NamedTuple):
    """What no edit changes."""

    thread: int
    member: int
    speaker: int
    narrator: bool
    overdue: bool
    imported: bool = False
    """Then nobody edits it, and `member` is whom the GM has named as its writer, or 0."""


class Authors:
    """Whoever holds an edit or a deletion holds its post too, since all are for the thread's readers."""

    def __init__(self) -> None:
        self._posts = array("Q")
        self._bylines: list[Byline] = []
        self._shared: dict[Byline, Byline] = {}
        self._npcs: dict[int, str] = {}

    def feed(self, event: Event, game: Game, table: Table) -> None:
        """`game` and `table` are from before the event."""
        position = event.position
        if posted := event.one(Posted):
            byline = Byline(posted.thread, posted.member, posted.speaker, posted.narrator, posted.overdue)
            if posted.post == position:
                if not _may_post(game, table, byline):
                    raise Wrong(position, "its post is in a voice that its member didn't have.")
                self._note(position, byline)
            elif byline != self._byline_of(posted.post) or byline.overdue:
                raise Wrong(position, "it edits a post that isn't its member's, in that voice and thread.")
            for npc in filter(None, (segment.npc for segment in event.all(Segment))):
                if not posted.narrator or self._npcs.setdefault(posted.post, npc) != npc:
                    raise Wrong(position, "its passing NPC isn't voiced by a GM, or has changed its name.")
        elif old := event.one(ImportedPost):
            self._note(position, Byline(old.thread, old.member, 0, False, False, imported=True))
        for deleted in event.all(PostDeleted):
            first, by = self._byline_of(deleted.post), game.members.get(deleted.by)
            if first is None or deleted.to != key("thread", first.thread):
                raise Wrong(position, "it deletes no post of that thread.")
            if not (by and (by.id == first.member or by.role == "gm")):
                raise Wrong(position, "its post is deleted by neither its author nor a GM.")

    def _note(self, position: int, byline: Byline) -> None:
        self._posts.append(position)
        self._bylines.append(self._shared.setdefault(byline, byline))

    def _byline_of(self, post: int) -> Byline | None:
        at = bisect_left(self._posts, post)
        return self._bylines[at] if at < len(self._posts) and self._posts[at] == post else None


def _may_post(game: Game, table: Table, byline: Byline) -> bool:
    seat = game.members.get(byline.member)
    if seat is None or seat.role not in ("gm", "player"):
        return False
    if byline.narrator or byline.overdue:
        return seat.role == "gm" and not byline.speaker and byline.narrator != byline.overdue
    if not byline.speaker:
        return True
    character = table.characters.get(byline.speaker)
    return character is not None and (character.player == seat.id if character.player else seat.role == "gm")
