"""One roll, as the events that declared and closed it hold it."""

from typing import NamedTuple, TypeVar

from events.game.protocol import Declaration, Stake
from events.log.event import Event
from events.log.parts import Facts, Planned, Thrown
from rules.moves import Fact
from rules.scene import PastRoll

R = TypeVar("R")


class LoggedRoll(NamedTuple):
    declared: Event
    closed: Event | None
    declaration: Declaration
    order: int
    """Among the declaration's rolling tags."""
    stake: Stake
    planned: Planned
    thrown: Thrown | None


def roll_in(declared: Event, closed: Event | None, number: int) -> LoggedRoll:
    declaration = declared.all(Declaration)[0]
    index = max(i for i, stake in enumerate(declaration.stakes) if stake.number <= number)
    stake = declaration.stakes[index]
    planned = next(part for part in declared.all(Planned) if part.tag == stake.tag)
    thrown = next((part for part in closed.all(Thrown) if part.tag == stake.tag), None) if closed else None
    return LoggedRoll(declared, closed, declaration, index, stake, planned, thrown)


def rolls_numbered(rolls: tuple[R, ...], first: int, numbers: int, number: int) -> tuple[R, ...]:
    """A tag's rolls take its numbers in order, and the last number takes all that are left."""
    index = number - first
    return rolls[index:] if index == numbers - 1 else rolls[index : index + 1]


def as_past(roll: LoggedRoll, number: int) -> PastRoll:
    declared, closed, _, _, stake, planned, thrown = roll
    fallen = rolls_numbered(thrown.rolls, stake.number, stake.numbers, number) if thrown else ()
    facts = _facts(closed, stake.tag) if closed else ()
    return PastRoll(planned.move, planned.dice_to, fallen, _facts(declared, stake.tag) + facts)


def _facts(event: Event, tag: int) -> tuple[Fact, ...]:
    return tuple(fact for part in event.all(Facts) if part.tag == tag for fact in part.facts)
