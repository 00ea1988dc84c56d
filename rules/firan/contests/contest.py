"""A contest as it is stored: what is at stake, what each comes in with, and how it stands."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from rules.firan.harm.scores import BodyCondition
from rules.moves import Source
from rules.table.conflicts.conflict import Choice, Conflict, ConflictResult, Entrance
from rules.texts import NO_TEXT, TextId

if TYPE_CHECKING:
    from rules.firan.contests.terms import ContestTerms  # noqa: F401

ROLLING, TIED, DECIDED = "rolling", "tied", "decided"

Intent = Literal["attack", "harmless", "flee"]
Fitness = Literal["fit", "silenced", "down"]
"""Someone who is silenced still rolls, but causes no social harm."""


class Stakes(Struct, frozen=True, omit_defaults=True):
    """What a winner does to the loser. With no `amount` and no `dice`, the harm is the margin."""

    amount: int | None = None
    dice: str = ""
    permanent: bool = False
    imperative: TextId = NO_TEXT
    goal: TextId = NO_TEXT
    """What one participant gets by winning, in their own words."""


class Modifiers(Entrance, frozen=True, tag="modifiers/1"):
    given: tuple[Source, ...]


class Round(Struct, frozen=True, omit_defaults=True):
    """How one set of rolls came out."""

    narrators: tuple[int, ...]
    """The winner is first."""
    intent: Intent
    stakes: Stakes
    opposed: bool = True
    totals: tuple[int, ...] = ()
    """The winner's and the best against them, unless one is secret."""
    after_tie: bool = False
    target: int = 0
    harm: int = 0
    condition: BodyCondition = BodyCondition()
    """In which it leaves the target."""


class ContestOutcome(ConflictResult, frozen=True, tag="contest-outcome/1"):
    rounds: int = 0
    """How many had been played by the end of `last`, void ones included."""
    last: Round | None = None
    gone: tuple[int, ...] = ()
    """Who got away by winning."""
    left: tuple[int, ...] = ()
    """Who is still standing in an ongoing contest."""
    waits: bool = False
    """For the GM to approve the stakes."""
    hidden: tuple[tuple[int, Fitness], ...] = ()
    """Of those whose sheets are hidden, so that a player's audit can go on without them."""


Contest = Conflict["ContestTerms", Modifiers, Choice, ContestOutcome]


def outcome_of(contest: Contest) -> ContestOutcome:
    return contest.standing.result or ContestOutcome()


def present(contest: Contest) -> list[int]:
    return [one.character for one in contest.present]


def is_opposed(contest: Contest) -> bool:
    return len({one.side for one in contest.present}) > 1


def targets(contest: Contest, character: int) -> list[int]:
    return [other for other in contest.opponents(character) if other not in outcome_of(contest).gone]
