"""A post as the story keeps it: rendered once, with slots to fill for each reader."""

from msgspec import Struct

from events import markup
from events.log.event import Event
from events.log.parts import Posted, Segment, TagId
from events.projections.acts import Act
from rules.audience import Audience


class Passage(Struct, frozen=True, omit_defaults=True):
    to: Audience
    pieces: tuple[str | int, ...]
    """HTML, and between it the slots: n for tag n, and -n for whisper n."""
    inline: bool = False
    ooc: bool = False


class Revision(Struct, frozen=True):
    event: int
    time: int
    passages: dict[int, Passage]
    """By segment number. An erased one is missing."""
    slots: tuple[TagId, ...]


class Post(Struct, omit_defaults=True):
    id: int
    thread: int
    place: int
    """Counts from 0 in its thread."""
    member: int
    time: int
    revision: Revision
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


def revision_of(event: Event) -> Revision:
    passages = {}
    for segment in event.all(Segment):
        rendered = markup.render(segment.source)
        passages[segment.number] = Passage(segment.to, rendered.pieces, rendered.inline, rendered.ooc)
    return Revision(event.position, event.time, passages, event.all(Posted)[0].slots)
