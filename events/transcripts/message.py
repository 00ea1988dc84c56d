"""What every reader gives, whichever site the file came from."""

from datetime import datetime
from typing import Literal

from msgspec import Struct


class OldVoice(Struct, frozen=True):
    key: str
    """The same in every export of the thread."""
    name: str
    kind: Literal["person", "proxy", "bot"] = "person"
    """A proxy is a character that an unknown player spoke as, through Tupperbox or the like."""


class OldPassage(Struct, frozen=True):
    text: str
    """A post's Markdown, with no live tag, mention or whisper. It keeps the spaces at its ends."""
    private: bool = False
    readers: tuple[str, ...] = ()
    """Those whom a private passage names, as typed. With none, it is for the GM alone."""


class OldPicture(Struct, frozen=True):
    path: str
    """Relative to the export, with forward slashes and no `..`."""
    name: str
    """Plain text."""
    spoiler: bool = False
    readers: tuple[str, ...] | None = None
    """Set if it is private, as for a passage."""


class OldRoll(Struct, frozen=True):
    """All of it is plain text, on the other site's word."""

    label: str
    formula: str
    dice: str
    """The working as it was shown, such as `1d20 (11) + 1`. A dropped die is between `~~`."""
    total: int


class Message(Struct, frozen=True):
    id: str
    """The same in every export of it."""
    voice: OldVoice
    at: datetime
    """In UTC."""
    passages: tuple[OldPassage, ...] = ()
    """In order. Joined, with whisper tags round the private ones, they are a post's text. What is too
    much for one post comes as several messages, whose later ids end in `+1`, `+2` and so on."""
    pictures: tuple[OldPicture, ...] = ()
    rolls: tuple[OldRoll, ...] = ()
