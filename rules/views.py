"""What a system gives the forum to draw. Every string is plain text, already spelled out for its reader."""

from typing import Literal

from msgspec import Struct


class Line(Struct, frozen=True):
    name: str
    value: str = ""
    note: str = ""


class Meter(Struct, frozen=True):
    """A track, a pool of tokens or a budget of points."""

    name: str
    now: int
    most: int | None = None


class Block(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


class Sheet(Struct, frozen=True):
    summary: str = ""
    meters: tuple[Meter, ...] = ()
    blocks: tuple[Block, ...] = ()


class Fighter(Struct, frozen=True):
    character: int
    name: str
    meters: tuple[Meter, ...] = ()
    status: str = ""
    owed: bool = False
    orders: tuple[str, ...] = ()
    """Standing orders, for those who may read them."""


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


class Ask(Struct, frozen=True):
    """How to ask for one of the words in capitals in an offer's blank."""

    word: str
    label: str
    choices: tuple[str, ...] = ()
    """Each as a tag should hold it. With none, the answer is typed."""
    joiner: str = ""
    """What goes between the choices, where several may be taken."""
    optional: bool = False
    """With no answer, the word goes, and so does the blank's text back to the word before."""
    other: str = ""
    """Invites one more answer beside the choices, which is put in quotation marks."""
    hint: str = ""


class Cell(Struct, frozen=True):
    """An offer's place in a grid. Every row of a group's grid has the same columns, in the same order."""

    row: str
    column: str
    text: str


class Offer(Struct, frozen=True):
    """An action that is legal now, and the tag that takes it."""

    group: str
    label: str
    tag: str
    character: int = 0
    owed: bool = False
    """The game is waiting for this member to take this action or another of its group."""
    thread: int = 0
    """Where it belongs, if that matters."""
    blank: str = ""
    """A part of `tag` that the member has to replace before it is ready."""
    button: bool = False
    """Draws no dice and needs no story, so the character's page may take it without a post."""
    asks: tuple[Ask, ...] = ()
    """In the blank's order. A word without one is a character (NAME), a MEMBER, or typed."""
    cell: Cell | None = None


class Field(Struct, frozen=True):
    name: str
    label: str
    kind: Literal["text", "paragraph", "number", "choice", "switch"]
    value: str = ""
    """A switch is `on` or empty."""
    choices: tuple[str, ...] = ()
    """What a choice allows, or what a text field suggests."""
    hint: str = ""


class Section(Struct, frozen=True):
    title: str
    rows: tuple[tuple[Field, ...], ...]
    """Fields that sit side by side. A list that can grow ends in blank rows."""
    hint: str = ""
    budgets: tuple[Meter, ...] = ()
    """Points left, of how many."""


class Form(Struct, frozen=True):
    title: str
    sections: tuple[Section, ...]
    errors: tuple[str, ...] = ()
    """What can't be read, and so can't be saved."""
    broken: tuple[str, ...] = ()
    """Every limit that the answers break. A GM may approve them all the same."""
