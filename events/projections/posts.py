"""A post as the story keeps it: rendered once, with slots to fill for each reader."""

import re

from msgspec import Struct

from events import markup
from events.game.imports import OldRolls
from events.log.event import Event
from events.log.parts import Posted, Segment, TagId
from events.markup.links import without_links
from events.projections.acts import Act
from events.projections.deeds import Signature
from rules.audience import GMS, TABLE, Audience

_WRAPPERS = re.compile(r"(?:\s|<(?!img|hr)[^>]*>)*+")


def is_blank(html: str) -> bool:
    """It has only the elements that would stand around words."""
    return bool(_WRAPPERS.fullmatch(html))


class Passage(Struct, frozen=True, omit_defaults=True):
    to: Audience
    pieces: tuple[str | int, ...]
    """HTML, and between it the slots: n for tag n, and -n for whisper n."""
    inline: bool = False
    ooc: bool = False
    npc: str = ""

    @property
    def blank(self) -> bool:
        """It holds whispers and nothing else."""
        slots = [piece for piece in self.pieces if not isinstance(piece, str)]
        if not slots or max(slots) >= 0:
            return False
        return all(is_blank(piece) for piece in self.pieces if isinstance(piece, str))


class PostVersion(Struct, frozen=True, omit_defaults=True):
    event: int
    time: int
    passages: dict[int, Passage]
    """By segment number. An erased one is missing."""
    slots: tuple[TagId, ...]
    old_rolls: OldRolls | None = None


class Post(Struct, omit_defaults=True):
    id: int
    thread: int
    place: int
    """Counts from 0 in its thread."""
    member: int
    time: int
    revision: PostVersion
    changed: int
    """The position of the last event that touched it."""
    speaker: int = 0
    narrator: bool = False
    overdue: bool = False
    earlier: list[int] = []
    """The events of the revisions before this one."""
    acts: list[Act] = []
    """Of every revision: a roll outlives its tag."""
    deleted_by: int = 0
    signatures: dict[int, Signature] = {}
    """By the event of each revision that can be signed."""
    imported: bool = False
    """Then `member` is the GM who imported it, and `time` is when it was written elsewhere."""
    attributed: int = 0
    """The member who wrote it there, on that GM's word."""

    @property
    def npc(self) -> str:
        """Whoever may know of it."""
        return next((each.npc for each in self.revision.passages.values() if each.npc), "")

    @property
    def audience(self) -> Audience:
        """Those of its thread's readers who have anything to read in it."""
        passages = self.revision.passages
        if self.deleted_by or 0 not in passages:
            return GMS
        if not passages[0].blank:
            return TABLE
        return "|".join(listening(each.to) for number, each in passages.items() if number) or GMS


def listening(audience: Audience) -> Audience:
    """Those of a thread's readers whom a passage with this audience is for."""
    return (
        "&".join(c for c in audience.split("&") if not c.startswith(("thread:", "post:", "import:"))) or TABLE
    )


def revision_of(event: Event) -> PostVersion:
    posted, passages = event.one(Posted), {}
    slots, links = (posted.slots, posted.links) if posted else ((), False)
    for segment in event.all(Segment):
        rendered = markup.render(segment.source)
        pieces = (p if isinstance(p, int) or links else without_links(p) for p in rendered.pieces)
        passages[segment.number] = Passage(
            segment.to, tuple(pieces), rendered.inline, rendered.ooc, segment.npc
        )
    return PostVersion(event.position, event.time, passages, slots, event.one(OldRolls))
