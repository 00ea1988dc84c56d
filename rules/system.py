"""What a rule system is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from rules.moves import Command, S
from rules.scene import Scene, Tag
from rules.views import Card, Form, Offer, Sheet

Answers = Mapping[str, str]


class Filled(NamedTuple):
    form: Form
    command: Command[Any] | None
    """What saves the answers; None while there are errors, or no answers yet."""


class Deadline(NamedTuple):
    """At `time`, the site posts `text` in `thread` for `member`, which must clear the deadline."""

    time: int
    member: int
    thread: int
    text: str


@dataclass(frozen=True)
class System(Generic[S]):
    key: str
    name: str
    blurb: str
    package: str
    """Where the system's own commands, steps and facts are defined."""
    revision: int
    """Goes up whenever a fix changes what some command or dice lead to."""
    conflict_noun: str
    """What its rulebook calls a conflict, such as `contest`."""
    start: S
    verbs: Mapping[str, Callable[[Scene[S], Tag], Command[Any]]]
    """The words that open a tag, in lower case, and the function that reads each."""
    forms: Mapping[str, Callable[[Scene[S], int, Answers | None], Filled]]
    """`character` and `npc`, given a character's id or 0 for a new one, and `rules`, the house rules.

    Without answers a form shows what is saved.
    """
    sheet: Callable[[Scene[S], int], Sheet]
    cards: Callable[[Scene[S]], Iterable[Card]]
    offers: Callable[[Scene[S]], Iterable[Offer]]
    called_roll: Callable[[Scene[S]], Offer]
    """The questions by which a GM chooses the roll of a call."""
    called_with: Callable[[Scene[S], Tag, int], Iterable[tuple[str, Tag]]]
    """What a character may add to a called roll: its name, and the roll with it."""
    deadlines: Callable[[S], Iterable[Deadline]]
