"""What a system gives the forum to draw. Every string is plain text, already spelled out for its reader."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace


class Line(Struct, frozen=True):
    name: str
    value: str = ""
    note: str = ""
    group: str = ""
    """A heading that it shares with its neighbours."""


class Meter(Struct, frozen=True):
    """A track, a pool of tokens or a budget of points."""

    name: str
    now: int
    most: int | None = None
    rising: bool = False
    """It fills as things get worse, as stress does."""


class Block(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


class Sheet(Struct, frozen=True):
    summary: str = ""
    meters: tuple[Meter, ...] = ()
    blocks: tuple[Block, ...] = ()

    def spelled(self, spell: Callable[[str], str]) -> "Sheet":
        def block(old: Block) -> Block:
            lines = (Line(*map(spell, astuple(line))) for line in old.lines)
            return Block(spell(old.title), tuple(lines))

        meters = (replace(meter, name=spell(meter.name)) for meter in self.meters)
        return Sheet(
            spell(self.summary), tuple(meters), tuple(block(old) for old in self.blocks if old.lines)
        )


class Fighter(Struct, frozen=True):
    character: int
    name: str
    meters: tuple[Meter, ...] = ()
    status: str = ""
    owed: bool = False
    orders: tuple[str, ...] = ()
    """Standing orders, for those who may read them."""
    overdue: bool = False
    initiative: int | None = None
    wound: Literal["", "unhurt", "bloodied", "down"] = ""
    """What everyone sees of their health, in a game that keeps it."""
    conditions: tuple[str, ...] = ()


class Side(Struct, frozen=True):
    fighters: tuple[Fighter, ...]
    note: str = ""


class Card(Struct, frozen=True):
    """A conflict, a contest or an initiative order."""

    id: int
    thread: int
    title: str
    terms: str
    """What is rolled and what is at stake."""
    sides: tuple[Side, ...]
    status: str
    """What it is waiting for, or its outcome."""
    over: bool = False
    due: int = 0
    """The deadline of those whom it waits for, in seconds since 1970."""
    ordered: bool = False
    """Its one side is an order of turns."""

    @property
    def overdue(self) -> bool:
        return any(fighter.overdue for side in self.sides for fighter in side.fighters)


class Field(Struct, frozen=True):
    name: str
    label: str
    kind: Literal["text", "paragraph", "number", "choice", "switch"]
    value: str = ""
    """A switch is `on` or empty."""
    choices: tuple[str, ...] = ()
    """What a choice allows, or what a text field suggests."""
    hint: str = ""
    group: str = ""
    """A heading that it shares with its neighbours."""
    least: int | None = None
    most: int | None = None
    """A number's bounds under the rules. One beyond them can still be typed, for the GM to allow."""


class Section(Struct, frozen=True):
    title: str
    rows: tuple[tuple[Field, ...], ...]
    """Fields that sit side by side. A list that can grow ends in blank rows."""
    hint: str = ""
    budgets: tuple[Meter, ...] = ()
    """Points left, of how many."""
    folded: bool = False
    """It can wait, and holds nothing yet."""


class Form(Struct, frozen=True):
    title: str
    sections: tuple[Section, ...]
    errors: tuple[str, ...] = ()
    """What can't be read, and so can't be saved."""
    broken: tuple[str, ...] = ()
    """Every limit that the answers break. A GM may approve them all the same."""
    sent_back: str | None = None
    """The GM's reason, where the sheet has been sent back."""

    @property
    def answers(self) -> dict[str, str]:
        return {field.name: field.value for section in self.sections for row in section.rows for field in row}


class ReadyMade(Struct, frozen=True):
    """A character to start from."""

    name: str
    pitch: str
    answers: dict[str, str]
    """To the builder's fields, by their names."""
