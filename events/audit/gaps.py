"""Accounts for every part that isn't held: it was erased, or it isn't this reader's to see."""

from array import array
from bisect import bisect_left

from events.audit.findings import Wrong
from events.game.changes import Erased, MemberSeated, Narrowed, OptionsSet, ThreadSet
from events.game.imports import ImportedPost, ImportFinished
from events.game.layout import EventShape
from events.game.pages import PageRevised, PageSet, PageWhispered
from events.game.reader import Reader
from events.log.event import Event
from events.log.parts import Planned, Posted, Sourced, first_text_id
from rules.audience import TABLE, Audience, both, key
from rules.texts import TextId

_ROOM = 1 << 24
_NAMING = (MemberSeated, OptionsSet, ThreadSet, PageSet, ImportFinished)


class Gaps:
    """Erasures and reveals come later in a log, so most gaps can be judged only at its end."""

    def __init__(self, *, whole: bool, member: int) -> None:
        self._whole, self._member = whole, member
        self._places = array("Q")
        self._erasable = bytearray()
        self._erased: set[int] = set()
        self._prose: dict[int, tuple[TextId, Audience]] = {}

    @property
    def erased(self) -> int:
        return len(self._erased)

    @property
    def withheld(self) -> int:
        return len(self._places) - len(self._erased)

    def note(self, event: Event, shape: EventShape) -> bool:
        """Whether the event's gaps may hide more than prose."""
        for index in shape.gaps:
            erasable = index in shape.prose and not (self._whole and _holds_no_prose(event, shape, index))
            if self._whole and not erasable:
                raise Wrong(event.position, f"its part {index} is missing, and only prose can be erased.")
            self._places.append(event.position * _ROOM + index)
            self._erasable.append(erasable)
        if self._whole:
            return False
        known = self._known_prose(event)
        for index in shape.gaps:
            if to := known.get(index):
                before = event.parts[index - 1]
                text = first_text_id(
                    event.position, before.tag if isinstance(before, Planned | Sourced) else -1
                )
                self._prose[event.position * _ROOM + index] = text, to
        return any(index not in known for index in shape.gaps)

    def erase(self, position: int, erasure: Erased) -> None:
        for at, index in erasure.parts:
            place = at * _ROOM + index
            found = bisect_left(self._places, place)
            if not 0 <= index < _ROOM or found == len(self._places) or self._places[found] != place:
                raise Wrong(position, f"it erases part {index} of event {at}, which isn't blank.")
            if not self._erasable[found]:
                raise Wrong(position, f"it erases part {index} of event {at}, which isn't prose.")
            self._erased.add(place)

    def settle(self, reader: Reader) -> None:
        """`reader` is the taker, at the end of the log."""
        if self._whole:
            for place in self._places:
                if place not in self._erased:
                    at, index = divmod(place, _ROOM)
                    raise Wrong(at, f"its part {index} is missing, and no erasure lists it.")
        since = reader.since * _ROOM
        prose = (place for place, text in self._prose.items() if place >= since and reader.reads(*text))
        if due := [place // _ROOM for place in prose if place not in self._erased]:
            raise Wrong(min(due), "it withholds a part that this archive's reader may see.")

    def _known_prose(self, event: Event) -> dict[int, Audience]:
        """The parts that must be prose, going by those held, each with its audience if that may matter."""
        parts = event.parts
        if isinstance(parts[0], _NAMING) or event.position == 0:
            return dict.fromkeys(range(len(parts)), parts[0].to if parts[0] else TABLE)
        if isinstance(parts[0], PageRevised | PageWhispered):
            return dict.fromkeys(range(len(parts)), parts[0].to)
        if isinstance(old := parts[0], ImportedPost):  # Its name and its open text are for all its readers.
            to = both(old.to, key("post", old.post))
            return dict.fromkeys(range(len(parts)), "") | {1: to, 2: to}
        if isinstance(parts[0], Narrowed):  # The rest only tell who is in on a whisper.
            return dict.fromkeys(range(len(parts)), "")
        known = {at + 1: p.to for at, p in enumerate(parts) if isinstance(p, Planned | Sourced) and p.command}
        for at, part in enumerate(parts):  # Whoever typed a tag may read it, if not its command.
            if isinstance(part, Planned) and not part.command and part.sender.member == self._member:
                known.setdefault(at + 2, key("member", self._member))
        if posted := event.one(Posted):
            text = parts.index(posted) - 1
            written = min(text + 3 + posted.whispers, len(parts))
            tags = [slot.tag for slot in posted.slots if slot.event == event.position]
            plans = (
                at for at, part in enumerate(parts) if isinstance(part, Planned) and [part.tag] == tags[:1]
            )
            known |= dict.fromkeys(range(text, next(plans, written) if tags else len(parts)), "")
            known[text] = key("member", posted.member) if posted.member == self._member else ""
            known[text + 2] = both(posted.to, key("post", posted.post))
        return known


def _holds_no_prose(event: Event, shape: EventShape, index: int) -> bool:
    """Of a post, only the text, the segments and what follows a plan can be prose."""
    if not shape.posted:
        return False
    posted, first_plan = event.parts[shape.posted], shape.ruled[0] if shape.ruled else len(event.parts)
    return not isinstance(posted, Posted) or shape.posted + 1 + posted.whispers < index < first_plan
