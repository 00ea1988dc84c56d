"""What a file says of itself, and what only the person importing it can say."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from events.transcripts.message import Message, Voice


class Choices(Struct, frozen=True):
    chat: str = ""
    """A chat or topic of a Telegram file."""
    date_order: str = ""
    """`day-first` or `month-first`."""
    zone: str = ""
    """An IANA name, for times that have no zone of their own."""


class Question(Struct, frozen=True):
    choice: Literal["chat", "date_order", "zone"]
    """The field of `Choices` that answers it."""
    text: str
    options: tuple[tuple[str, str], ...] = ()
    """Values and their labels. A zone has none."""


class Progress(Struct):
    """Bytes of the file that the latest call of `messages` has read."""

    done: int = 0
    size: int = 0


@dataclass(frozen=True, slots=True)
class Transcript:
    source: Literal["discord", "telegram", "discourse", "csv"]
    identity: str
    """The same for a longer export of the same thread. It begins with the source."""
    title: str
    """Empty if the file gives none."""
    voices: dict[Voice, int]
    """Each one's number of messages, in the order in which they first speak."""
    messages: Callable[[], Iterator[Message]]
    """Streams them from the start, oldest first, and no id twice. It refuses while a question is open."""
    progress: Progress
    questions: tuple[Question, ...] = ()
    """Those that `Choices` left open. Until they are answered, the other fields may be empty."""
    warnings: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return sum(self.voices.values())
