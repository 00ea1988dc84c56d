"""The archive's lines: an opening, one for each event, and a signature."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import IO, Annotated, Literal, TypeVar

from msgspec import Meta, Struct, json

from events.archive.mistakes import refuse_other_files
from events.audit.findings import Wrong
from events.audit.strictness import parse_once
from events.log.event import Sealed, Stored
from events.log.hashing import enc
from events.log.sizes import LONGEST_LINE, MOST_VALUES, share_of_limit
from rules.refusal import Refused

Progress = Callable[[int, int], object]
"""Told now and then how much is done, and out of how much."""

L = TypeVar("L", bound=Struct)
encode = json.Encoder().encode
_new = tuple.__new__


class ArchiveHeader(Struct, forbid_unknown_fields=True):
    archive: Literal["rollbook/1"]
    reader: Annotated[int, Meta(ge=0, lt=2**32)]
    """The member who took it; 0 for a guest or the host."""
    whole: bool
    note: str

    @property
    def size(self) -> int:
        """What the note claims, before anything has checked it."""
        claimed = re.search(r"\n([0-9]{1,12})\n", self.note)
        return int(claimed[1]) if claimed else 0


class PartLine(Struct, forbid_unknown_fields=True, gc=False):
    salt: bytes
    data: str


class EventLine(Struct, forbid_unknown_fields=True):
    header: str
    parts: list[PartLine | None]

    @classmethod
    def of(cls, stored: Stored) -> "EventLine":
        return cls(stored.header.decode(), [p and PartLine(p.salt, p.data.decode()) for p in stored.parts])


class Ending(Struct, forbid_unknown_fields=True):
    signature: bytes


class Statement:
    """What the site signs of an archive: who took it, and just which parts it leaves out."""

    def __init__(self, opening: ArchiveHeader) -> None:
        self._opening, self._gaps = opening, sha256()

    def add(self, position: int, stored: Stored) -> None:
        if not all(stored.parts):
            for index, part in enumerate(stored.parts):
                if part is None:
                    self._gaps.update(position.to_bytes(4) + index.to_bytes(4))

    def message(self) -> bytes:
        opening = self._opening
        taker = opening.reader.to_bytes(4), opening.whole.to_bytes(4)
        return enc(b"pbp1/archive", opening.note.encode(), *taker, self._gaps.digest())


class Archive:
    """Reads a file once, from its start. `ending` is known when its events have all been read."""

    def __init__(self, file: IO[bytes], bounded: bool = False) -> None:
        """If it is `bounded`, a line that would take too much of a server's memory raises `Refused`."""
        self._file, self._bounded = file, bounded
        self._lines = self._read()
        self._position: int | None = None
        first = next(self._lines, b"").removeprefix(BOM_UTF8)
        try:
            self.opening = _decode(first, _OPENING)
        except ValueError as error:
            refuse_other_files(first)
            raise Wrong(
                None, f"This isn't a Rollbook archive. Its first line gives {_cause(error)}"
            ) from None
        self.ending: Ending | None = None

    def events(self) -> Iterator[Stored]:
        self._position = 0
        for text in self._lines:
            try:
                if _IS_ENDING(text):
                    self.ending = _decode(text, _ENDING)
                    break
                line = _decode(text, _EVENT)
            except ValueError as error:
                if _IS_ENDING(text):
                    raise Wrong(None, f"The archive's signature can't be read: {_cause(error)}") from None
                raise Wrong(self._position, f"its line can't be read: {_cause(error)}") from None
            # A named tuple's own constructor would take a twentieth of an audit's time.
            parts = [p if p is None else _new(Sealed, (p.salt, p.data.encode())) for p in line.parts]
            yield _new(Stored, (line.header.encode(), parts))
            self._position += 1
        if next(self._lines, None):
            raise Wrong(None, "The archive goes on after its signature.")

    def _read(self) -> Iterator[bytes]:
        # Latin-1 gives every kind of line end and leaves the bytes alone, for JSON's decoder to check.
        text = io.TextIOWrapper(self._file, encoding="latin-1")
        try:
            while line := text.readline(LONGEST_LINE + 1 if self._is_bounded() else -1):
                if not line.isspace():
                    data, line = line.encode("latin-1"), ""
                    if self._is_bounded() and len(data) > MOST_VALUES // 2 and share_of_limit(data) > 1:
                        raise self._too_large()
                    yield data
        finally:
            if not self._file.closed:
                text.detach()

    def _is_bounded(self) -> bool:
        """An opening is always short. 0.2.0 had no limit on an event, so a large one isn't thereby wrong."""
        return self._bounded or self._position is None

    def _too_large(self) -> Exception:
        if self._position is None:
            return Wrong(None, "This isn't a Rollbook archive. Its first line is too long.")
        return Refused(
            f"Event {self._position} of this archive is too large for an upload. "
            "This site's host can bring the game in with `rollbook import`."
        )


_IS_ENDING = re.compile(rb'[{ \t]*"signature"').match
_OPENING, _EVENT, _ENDING = json.Decoder(ArchiveHeader), json.Decoder(EventLine), json.Decoder(Ending)


def _decode(data: bytes, decoder: json.Decoder[L]) -> L:
    line = decoder.decode(data)
    if (spelled := encode(line) + b"\n") != data and parse_once(data) != json.decode(spelled):
        raise ValueError("a value isn't in standard base64")
    return line


def _cause(error: ValueError) -> str:
    return "text that isn't UTF-8." if isinstance(error, UnicodeError) else f"{str(error)[:200]!r}."
