"""The one pass over a file. Its messages wait in a temporary file, so they take little memory."""

import weakref
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct, msgpack, structs

from events.disk import ScratchFile
from events.markup import clean
from events.transcripts.dates import zone_named
from events.transcripts.message import OldPicture, OldRoll, OldVoice
from events.transcripts.transcript import Choices, Question
from rules.refusal import Refused

MOST_MESSAGES = 500_000
LONGEST_MESSAGE = 1_000_000
LONGEST_NAME = 200


class RawMessage(Struct, frozen=True, array_like=True):
    """A message whose text is still live, and still holds its private passages."""

    id: str
    voice: OldVoice
    at: datetime
    """It may have no zone."""
    text: str
    """Markdown and BBCode, or else HTML."""
    is_html: bool = False
    pictures: tuple[OldPicture, ...] = ()
    rolls: tuple[OldRoll, ...] = ()
    readers: tuple[str, ...] | None = None
    """Set if all of it is private."""


class _Place(NamedTuple):
    seconds: float
    offset: int
    size: int


def one_line(name: str) -> str:
    return " ".join(clean(name).split())[:LONGEST_NAME]


class Survey:
    """Keeps the chosen chat's entries, or with no choice the first chat's, and counts the others'."""

    def __init__(self, choices: Choices) -> None:
        self.chat: str | None = choices.chat or None
        self.titles: dict[str, str] = {}
        self.slugs: dict[str, str] = {}
        """What tells a chat from another that has its id, where the site's ids aren't unique."""
        self.was_private = False
        self.warnings: list[str] = []
        self.questions: list[Question] = []
        self.sizes: Counter[str] = Counter()
        self.left_out: Counter[tuple[str, str]] = Counter()
        """By chat, and by what the messages were."""
        self.zone: ZoneInfo | None = zone_named(choices.zone) if choices.zone else None
        self.zoneless: datetime | None = None
        self._voices: dict[str, OldVoice] = {}
        self._spoken: Counter[str] = Counter()
        self._began: dict[str, float] = {}
        self._places: dict[str, _Place] = {}
        self._end = 0
        self._file = ScratchFile()
        weakref.finalize(self, self._file.close)

    def add(self, chat: str, entry: RawMessage) -> None:
        if not (entry.text.strip() or entry.pictures or entry.rolls):
            self.left_out[chat, "empty ones"] += 1
            return
        self.sizes[chat] += 1
        self.chat = chat if self.chat is None else self.chat
        if chat != self.chat or entry.id in self._places:
            return
        if len(self._places) == MOST_MESSAGES:
            raise Refused(f"A thread can bring {MOST_MESSAGES:,} messages at most. Export it in parts.")
        if len(entry.text) > LONGEST_MESSAGE:
            raise Refused(
                f"A message can have {LONGEST_MESSAGE:,} characters at most, "
                f"and that of {entry.at:%Y-%m-%d %H:%M} has {len(entry.text):,}."
            )
        if entry.at.tzinfo is None:
            self.zoneless = self.zoneless or entry.at
            entry = structs.replace(entry, at=entry.at.replace(tzinfo=self.zone or UTC))
        key, seconds = entry.voice.key, entry.at.timestamp()
        if key not in self._voices:
            self._voices[key] = structs.replace(entry.voice, name=one_line(entry.voice.name) or "Unknown")
        self._spoken[key] += 1
        self._began[key] = min(seconds, self._began.get(key, seconds))
        size = self._file.write(msgpack.encode(entry))
        self._places[entry.id] = _Place(seconds, self._end, size)
        self._end += size

    def __len__(self) -> int:
        return len(self._places)

    @property
    def voices(self) -> dict[OldVoice, int]:
        return {
            self._voices[key]: self._spoken[key] for key in sorted(self._began, key=self._began.__getitem__)
        }

    def entries(self) -> Iterator[RawMessage]:
        """Oldest first, in UTC. Those of one moment stay as the file has them, read from its older end."""
        places = list(self._places.values())
        if sum((b.seconds < a.seconds) - (b.seconds > a.seconds) for a, b in pairwise(places)) > 0:
            places.reverse()
        decoder = msgpack.Decoder(RawMessage)
        for place in sorted(places, key=lambda place: place.seconds):
            self._file.seek(place.offset)
            entry = decoder.decode(self._file.read(place.size))
            yield structs.replace(entry, voice=self._voices[entry.voice.key])
