"""An event: a header that every member may read, and the sealed parts that it lists."""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct, json

from events.log.hashing import seal
from events.log.parts import Part

EventType = Literal["change", "post", "declaration", "result", "void", "erasure", "import"]
P = TypeVar("P", bound=Part)


class Header(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1]
    game: str
    position: int
    time: int
    type: EventType
    previous: bytes
    """The leaf hash of the event before, so that an audit can tell where a log was changed."""
    seals: tuple[bytes, ...]


read_header = json.Decoder(Header).decode


class Sealed(NamedTuple):
    salt: bytes
    data: bytes


class Stored(NamedTuple):
    """An event's exact bytes. A part is None where it is erased, or withheld from this reader."""

    header: bytes
    parts: Sequence[Sealed | None]


class Event(NamedTuple):
    position: int
    time: int
    leaf: bytes
    parts: Sequence[Part | None]

    def all(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    def one(self, kind: type[P]) -> P | None:
        for part in self.parts:
            if isinstance(part, kind):
                return part
        return None


def store(game: str, position: int, time: int, kind: EventType, previous: bytes, parts: list[Part]) -> Stored:
    # Drawn at once, since each draw gives up the interpreter while the game's head is locked.
    salts = secrets.token_bytes(32 * len(parts))
    sealed = [Sealed(salts[32 * n : 32 * n + 32], json.encode(part)) for n, part in enumerate(parts)]
    header = Header(1, game, position, time, kind, previous, tuple(seal(*part) for part in sealed))
    return Stored(json.encode(header), sealed)
