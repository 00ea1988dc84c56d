"""The rolls so far, for the rulings and amendments that name one."""

import weakref
from bisect import bisect_right
from contextlib import suppress
from io import SEEK_END

from msgspec import msgpack

from events.disk import ScratchFile
from events.game.codec import Codec
from events.game.layout import EventShape
from events.game.protocol import Declaration, Result, Void
from events.game.rolls import LoggedRoll, as_past, roll_in
from events.log.event import Event, Stored
from events.log.parts import Planned, Thrown
from rules.scene import PastRoll
from rules.state import Withheld
from rules.table.rolls.amending import Amend

MOST_IN_MEMORY = 16_000_000
"""Bytes, past which they are kept in a nameless file."""

Kept = tuple[int, int, int]
"""An event's position, and the start and length in that file of its first part, plans, dice and facts."""


class PastRolls:
    def __init__(self, codec: Codec) -> None:
        self._codec, self._rolls = codec, 0
        self._file = ScratchFile(in_memory=MOST_IN_MEMORY)
        weakref.finalize(self, _discard, self._file)
        self._first_numbers: list[int] = []
        self._declared: list[Kept] = []
        self._closed: dict[int, Kept] = {}
        self._amended_by: dict[int, tuple[int, ...]] = {}

    def note(self, event: Event, shape: EventShape, stored: Stored) -> None:
        first = event.parts[0]
        if not isinstance(first, Declaration | Result | Void):
            return
        packed = msgpack.encode([part.data for at in (0, *shape.ruled) if (part := stored.parts[at])])
        kept = event.position, self._file.seek(0, SEEK_END), self._file.write(packed)
        self._file.flush()  # Or a full disk would fail the reading of a tag, and be taken for a forgery.
        if not isinstance(first, Declaration):
            self._closed[first.declaration] = kept
            return
        self._first_numbers.append(self._rolls + 1)
        self._declared.append(kept)
        self._rolls += sum(stake.numbers for stake in first.stakes)
        for planned in event.all(Planned):
            if isinstance(step := planned.step, Amend):
                self._amended_by[step.number] = (
                    *self._amended_by.get(step.number, ()),
                    planned.sender.number,
                )

    def roll(self, number: int) -> PastRoll | None:
        """As a tag is read against it. Raises `Withheld`."""
        return as_past(self._logged(number), number) if 1 <= number <= self._rolls else None

    def dice_of(self, number: int) -> list[tuple[int, int]]:
        """Those drawn for the roll and for its amendments. Raises `Withheld`."""
        numbers = (number, *self._amended_by.get(number, ()))
        thrown = (self._logged(each).thrown for each in numbers if 1 <= each <= self._rolls)
        return [die for each in thrown if each for die in each.drawn]

    def require_held_since(self, number: int) -> None:
        """Raises `Withheld` if the reader lacks any later roll."""
        for later in range(max(number, 0) + 1, self._rolls + 1):
            self._logged(later)

    def _logged(self, number: int) -> LoggedRoll:
        declared = self._event(self._declared[bisect_right(self._first_numbers, number) - 1])
        closed = self._event(kept) if (kept := self._closed.get(declared.position)) else None
        try:
            found = roll_in(declared, closed, number)
        except StopIteration:
            raise Withheld from None
        if closed and closed.one(Result) and not isinstance(found.thrown, Thrown):
            raise Withheld
        return found

    def _event(self, kept: Kept) -> Event:
        position, start, length = kept
        self._file.seek(start)
        parts = msgpack.decode(self._file.read(length))
        return Event(position, 0, b"", [self._codec.part(data, position) for data in parts])


def _discard(file: ScratchFile) -> None:
    with suppress(OSError):  # Closing tries again to write what a full disk refused.
        file.close()
