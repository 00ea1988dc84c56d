"""What a file says of itself, and what only the person importing it can say."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from events.transcripts.message import Message, OldVoice
from rules.refusal import Refused

ExportKind = Literal["discord", "telegram", "discourse", "csv"]

READ = (
    "Rollbook reads DiscordChatExporter's JSON, Telegram Desktop's JSON, a Discourse topic's JSON, "
    "and CSV with columns for author, date and text."
)


def unreadable(cause: str) -> Refused:
    return Refused(f"{cause} {READ}")


class Choices(Struct, frozen=True):
    chat: str = ""
    """One of the chats, topics or threads in a file that has several, by its id or its name."""
    date_order: str = ""
    """`day-first` or `month-first`."""
    zone: str = ""
    """An IANA name, for times that have no zone of their own."""
    encoding: str = ""
    """A codec's name, for a file that isn't Unicode."""


class Question(Struct, frozen=True):
    choice: Literal["chat", "date_order", "zone", "encoding"]
    """The field of `Choices` that answers it."""
    text: str
    options: tuple[tuple[str, str], ...] = ()
    """Values and their labels. A zone has none."""


@dataclass(frozen=True, slots=True)
class Transcript:
    source: ExportKind
    identity: str
    """The same for a longer export of the same thread, unless it was renamed or its first row edited."""
    scope: str
    """Within which no two messages have one id, whatever thread they are in."""
    title: str
    """Empty if the file gives none."""
    voices: dict[OldVoice, int]
    """Each one's number of messages, in the order in which they first speak."""
    messages: Callable[[], Iterator[Message]]
    """Streams them from the start, oldest first, and no id twice. It refuses while a question is open."""
    questions: tuple[Question, ...] = ()
    """Those that `Choices` left open. Until they are answered, the other fields may be empty."""
    warnings: tuple[str, ...] = ()
    was_private: bool = False
    """Only some of its site's or its server's people could read it, and they may not be the whole table."""

    @property
    def count(self) -> int:
        return sum(self.voices.values())
