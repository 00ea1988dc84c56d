"""What a pack holds, and where that is kept.

A pack has an open side, which is as visible as its sheet, and a secret side for its player and the GMs. The
secret side holds the difference between what the table believes and the truth, so its counts may be negative.
"""

from collections.abc import Iterable

from msgspec import Struct

from rules.audience import Audience
from rules.moves import Sender
from rules.state import Partition, Table
from rules.table.characters.authority import plays
from rules.table.sheets.state import sheet_audience
from rules.table.sheets.traits import OPEN, PRIVATE
from rules.texts import NO_TEXT, Name, Phrase, TextId

STASH = 0
"""Stands for the party's stash wherever a character could. It has no secret side."""

MOST_KINDS, MOST_OF_A_KIND, LONGEST_NOTE = 500, 1_000_000_000, 500


class ItemNote(Struct, frozen=True, array_like=True, omit_defaults=True):
    text: TextId = NO_TEXT
    public: bool = False
    """The whole table may read it, and so it goes along with a gift."""


NO_NOTE = ItemNote()


class Stock(Struct, frozen=True, array_like=True, omit_defaults=True):
    """How many of a lot a character's file has, and what that does to the pack."""

    lot: Name
    listed: int
    change: int = 0


class Lot(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Some of one thing. Whoever can't see into a pack can't add to its lots, so a thing may have several."""

    holder: int
    count: int = 0
    note: ItemNote = NO_NOTE
    listed: int = 0
    """How many the character's file had, when it was last read."""
    slipped_by: int = 0
    """The member who put it there without seeing in."""
    awaited: Stock | None = None
    """From a file whose sheet waits for the GM."""


Lots = dict[Name, Lot]
"""By a coin's term, or by a name that only this pack has."""
PACKS: Partition[Lots] = Partition("packs", Lots, {})


def side_audience(holder: int, secret: bool = False) -> Audience:
    return sheet_audience(holder, PRIVATE if secret else OPEN)


def lots_of(table: Table, holder: int, secret: bool = False) -> Lots:
    """Empty where they are withheld."""
    return {} if secret and holder == STASH else PACKS.peek(table, side_audience(holder, secret))


def awaited_by(table: Table, holder: int) -> list[Stock]:
    return [lot.awaited for lot in lots_of(table, holder).values() if lot.awaited]


def count_of(table: Table, holder: int, lots: Iterable[Name], secret: bool = False) -> int:
    """On one side."""
    held = lots_of(table, holder, secret)
    return sum(held[lot].count for lot in lots if lot in held)


def truly_held(table: Table, holder: int, lots: tuple[Name, ...]) -> int:
    return count_of(table, holder, lots) + count_of(table, holder, lots, secret=True)


def openly_held(table: Table, holder: int, lots: Iterable[Name]) -> int:
    """How many the table knows of, that are really there."""
    return sum(min(count_of(table, holder, (lot,)), truly_held(table, holder, (lot,))) for lot in lots)


def is_shown(table: Table, holder: int) -> bool:
    return holder == STASH or table.characters[holder].shown


def sees_into(table: Table, sender: Sender, holder: int, secret: bool) -> bool:
    return sender.gm or (not secret and is_shown(table, holder)) or plays(sender, table.characters[holder])


def holder_name(table: Table, holder: int) -> Phrase:
    return table.name(holder) if holder else "The stash"
