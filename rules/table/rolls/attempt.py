"""A roll that the state keeps, for as long as its result can still change."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules.audience import TABLE, Audience, key
from rules.roll import Pool
from rules.scene import Scene
from rules.state import Partition, Table
from rules.texts import NO_TEXT, TextId

P = TypeVar("P", bound=Pool, default=Any)


class Attempt(Struct, Generic[P], frozen=True, omit_defaults=True):
    pool: P
    character: int = 0
    target: int = 0
    label: TextId = NO_TEXT
    number: int = 0
    audience: Audience = TABLE
    conflict: int = 0
    exchange: int = 0
    open: bool = False
    """Nothing that its audience saw has closed it. `is_open` has the last word."""
    waiting: tuple[int, ...] = ()
    """The numbers of the rolls, itself and its amendments, whose dice have yet to fall."""
    score: int = 0
    dropped: Literal["", "void", "unthrown", "lapsed"] = ""
    """Why it doesn't count. Only an action in a conflict is kept then."""
    kept: bool = False
    """Once amended, it stays among the revised: its need follows another roll, or `recall_amended` would
    miss an amendment.
    """

    @property
    def thrown(self) -> bool:
        return self.number not in self.waiting

    @property
    def live(self) -> bool:
        return bool(self.open or self.waiting or self.conflict)


class Closed(Struct, frozen=True, array_like=True):
    """Of one character: their rolls numbered below `before` are closed, whoever could see them."""

    before: int = 0
    latest: Audience = ""
    """Of their last roll. Another with the same audience closes it without a fact."""


Attempts = dict[int, Attempt[P]]

ATTEMPTS: Partition[Attempts] = Partition("attempts", Attempts, {})
REVISED: Partition[Attempts] = Partition("revised", Attempts, {})
"""Those that the log wouldn't give again as they stand, which are kept for good so that rulings add up."""
CLOSED: Partition[Closed] = Partition("closed", Closed, Closed())

NEARBY = 16
"""How many roll numbers after an attempt the log is searched for its amendments."""


def live_ones(attempts: Iterable[Attempt]) -> Attempts:
    return {attempt.number: attempt for attempt in attempts if attempt.live}


def prune_attempts(table: Table, change: Callable[[Attempt], Attempt]) -> Table:
    return ATTEMPTS.pruned(table, lambda held: live_ones(map(change, held.values())))


def held_attempts(table: Table) -> Iterator[Attempt]:
    return (attempt for held in ATTEMPTS.held(table).values() for attempt in held.values())


def attempt_in(table: Table, audience: Audience, number: int) -> Attempt | None:
    """One that is only among the revised is closed, and in no conflict that is going on."""
    if found := ATTEMPTS.of(table, audience).get(number):
        return found
    found = REVISED.of(table, audience).get(number)
    return found and replace(found, open=False)


def attempt_numbered(table: Table, number: int) -> Attempt | None:
    for partition in (ATTEMPTS, REVISED):
        for audience, held in partition.held(table).items():
            if number in held:
                return attempt_in(table, audience, number)
    table.require_whole()
    return None


def is_open(table: Table, attempt: Attempt) -> bool:
    """Whether its character may still amend it."""
    return attempt.open and attempt.number >= CLOSED.peek(table, key("character", attempt.character)).before


def open_roll(scene: Scene, character: int) -> Attempt | None:
    """The character's latest roll among those that the scene's reader may see, if it can still be amended."""
    own = (attempt for attempt in held_attempts(scene.table) if attempt.character == character)
    seen = (attempt for attempt in own if is_open(scene.table, attempt) and scene.sees(attempt.audience))
    return max(seen, key=lambda attempt: attempt.number, default=None)
