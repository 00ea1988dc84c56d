"""A conflict as its whole audience knows it. Its sealed actions are attempts, which are kept apart."""

from typing import Any, ClassVar, Generic, Literal, Self

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules.audience import TABLE, Audience, both
from rules.moves import Why
from rules.state import Table
from rules.table.conflicts.terms import Terms
from rules.texts import NO_TEXT, Name, Phrase, TextId
from rules.wording import labelled

StatedBy = Literal["", "winner", "gm"]


class Entrance(Struct, frozen=True, omit_defaults=True, tag_field="entrance"):
    """What a system fixes as a character enters, such as a stress track. Each has a stored subclass."""


class Choice(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="choice"):
    """A choice or a ruling that needs no dice, made before the actions of `exchange` count."""

    notable: ClassVar[bool] = False
    """It is part of the story, and so isn't folded into the bookkeeping."""
    character: int = 0
    exchange: int = 0

    def words(self, table: Table, conflict: "Conflict") -> Phrase:
        """A sentence, or nothing where it is mere bookkeeping. `conflict` has it already."""
        return ""


class TrackMoved(Choice, frozen=True, kw_only=True, tag="track-moved/1"):
    """By the GM, and by `change`, so that it still holds when an earlier roll is corrected."""

    change: int
    to: int = 0
    reason: TextId = NO_TEXT

    def words(self, table: Table, conflict: "Conflict") -> Phrase:
        track = next(track.name for track in conflict.standing.tracks if track.character == self.character)
        return labelled(f"The GM sets {table.name(self.character)}'s {track} to {self.to}", self.reason)


class ConflictResult(Struct, frozen=True, omit_defaults=True, tag_field="result"):
    """What a system keeps of a standing for its words, since secret rolls or sheets may have decided it."""


R = TypeVar("R", bound=ConflictResult, default=Any)
T = TypeVar("T", bound=Terms, default=Any)
E = TypeVar("E", bound=Entrance, default=Any)
C = TypeVar("C", bound=Choice, default=Any)


class Participant(Struct, Generic[E], frozen=True, omit_defaults=True):
    character: int
    side: int
    """Counted from 1."""
    entrance: E | None = None
    joined: int = 1
    left: int = 0
    """The exchange in which they fled, if they did."""
    target: int = 0

    def present(self, exchange: int) -> bool:
        return self.joined <= exchange and not 0 < self.left <= exchange


class Track(Struct, frozen=True, array_like=True, omit_defaults=True):
    character: int
    name: Name
    now: int
    most: int | None = None


class Effect(Struct, frozen=True, array_like=True):
    """What some rolls of a conflict have added to a balance."""

    holder: int
    resource: Name
    amount: int
    rolls: tuple[int, ...]
    clock: int = 0
    """Of the closing of their exchange, which gives its place among the balance's changes."""


class Standing(Struct, Generic[R], frozen=True, omit_defaults=True):
    """How a conflict stands, worked out afresh from all that has happened in it."""

    stage: str = ""
    """A rule term. When it changes mid-exchange, the actions already taken in that exchange lapse."""
    owed: tuple[int, ...] = ()
    """Who acts in the open exchange, whether they have yet or not."""
    one_acts: bool = False
    """One action from any of `owed` is enough."""
    tracks: tuple[Track, ...] = ()
    decided: bool = False
    winner: int = 0
    """The winning side, if there is one."""
    consequence: bool = False
    """Whether the winner states a consequence."""
    effects: tuple[Effect, ...] = ()
    """All that the conflict has done to balances so far. Settling again restates only those that differ."""
    result: R | None = None


class Conflict(Struct, Generic[T, E, C, R], frozen=True, omit_defaults=True):
    terms: T
    participants: tuple[Participant[E], ...]
    title: TextId = NO_TEXT
    id: int = 0
    thread: int = 0
    audience: Audience = TABLE
    exchange: int = 1
    seal: int = 0
    """The open exchange's seal, or 0 where actions are open."""
    acted: tuple[int, ...] = ()
    turns: tuple[int, ...] = ()
    """The exchange of every action ever taken, by which a reader can tell that they hold them all."""
    closings: tuple[int, ...] = ()
    """As each past exchange closed: the number of the roll that closed it, or else of the game's next."""
    choices: tuple[C, ...] = ()
    standing: Standing[R] = Standing()
    consequence: TextId = NO_TEXT
    stated_by: StatedBy = ""
    """Whose word it stands on. With none, as up to release 0.2.0, it waits for the GM."""
    intended: tuple[tuple[int, TextId], ...] = ()
    """Each side that has stated its consequence before winning, and what that is."""
    ending: Why | None = None
    """Set once nothing can change it any more."""

    @property
    def key(self) -> str:
        return f"#{self.id}"

    @property
    def over(self) -> bool:
        """Nobody is waited for. Until it has an `ending`, an amendment or a ruling can still reopen it."""
        standing = self.standing
        return bool(self.ending or (standing.decided and (self.stated_by or not standing.consequence)))

    @property
    def running(self) -> bool:
        return not self.ending and not self.standing.decided

    @property
    def awaited(self) -> tuple[int, ...]:
        """Who has yet to act."""
        if not self.running or (self.standing.one_acts and self.acted):
            return ()
        return tuple(character for character in self.standing.owed if character not in self.acted)

    @property
    def present(self) -> tuple[Participant[E], ...]:
        return tuple(one for one in self.participants if not one.left)

    def closed(self, clock: int) -> Self:
        """With the next exchange open."""
        return replace(self, exchange=self.exchange + 1, acted=(), closings=(*self.closings, clock))

    def intending(self, side: int, consequence: TextId) -> Self:
        intended = {**dict(self.intended), side: consequence}
        return replace(self, intended=tuple(each for each in intended.items() if each[1]))

    def has(self, character: int) -> bool:
        """Whether they are in it, and haven't left."""
        return any(one.character == character for one in self.present)

    def participant(self, character: int) -> Participant[E] | None:
        return next((one for one in self.participants if one.character == character), None)

    def seal_of(self, exchange: int) -> int:
        """For an exchange whose actions are sealed."""
        return self.id * 1_000_000 + exchange

    def side_of(self, character: int) -> int:
        return next((one.side for one in self.participants if one.character == character), 0)

    def side(self, side: int) -> tuple[int, ...]:
        return tuple(one.character for one in self.participants if one.side == side)

    def opponents(self, character: int) -> tuple[int, ...]:
        side = self.side_of(character)
        return tuple(one.character for one in self.present if one.side != side)

    def standing_opponents(self, character: int) -> list[int]:
        return [other for other in self.opponents(character) if other in self.standing.owed]

    def shows(self, *audiences: Audience) -> bool:
        """Whether its words may quote rolls with these audiences: none is secret or posted elsewhere."""
        narrower = set(both(*audiences).split("&")) - {TABLE, *self.audience.split("&")}
        harmless = ("seal:",) if self.thread else ("seal:", "thread:")
        return all(clause.startswith(harmless) for clause in narrower)
