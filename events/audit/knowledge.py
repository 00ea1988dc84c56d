"""Tells whether a decision read only things whose whole history the reader holds.

A reader's state is the fold of the facts that they may open. Where the rules give something else on it than
the log says, that is a forgery only if they read nothing that a withheld fact could have changed. So they are
run once more, on a stand-in for the state that stops them at the first such thing.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from types import CodeType
from typing import Any

from msgspec.structs import asdict

from events.log.parts import Part
from rules.firan.proposals import ROLLED
from rules.firan.state import Firan
from rules.firan.ties import ThrowInContest
from rules.freeform.initiative.joining import TakeSeats
from rules.freeform.spending import Count
from rules.freeform.state import Freeform
from rules.table.rolls import throwing
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.facts import AttemptFact
from rules.table.rolls.plain import ThrowDice
from rules.table.state import GM, Table

Decide = Callable[[Any], tuple[Any, list[Part]]]
"""From a table to the next one and a tag's parts, without any padding."""

_PUBLIC = frozenset({"characters", "house", "session", "in_session", "revealed", "voided"})
"""Only the whole table's facts change these. Any field that this module doesn't name may be partial."""

_WITH_A_SHEET = ("sheets", "drafts", "resources", "transformed", "claims", "turns_begun")
"""These are keyed by character, and an entry's facts have the audience of that character's sheet."""

_THROWING = (throwing.Throw.resolve, throwing.Throw.forfeit, ThrowInContest.resolve, AttemptFact.audience)


class _Doubt(BaseException):
    """Not an Exception, so that no handler in the rules can swallow it."""


def stands_alone(step: object) -> bool:
    """Whether the step's rolls follow from it and the dice, whatever the state."""
    return type(step) in (ThrowDice, throwing.Throw, Count, TakeSeats)


def starts_alone(step: object) -> bool:
    """Whether its first die and its total do, though the state may call for tie dice after them."""
    return type(step) is ThrowInContest


def reads_only_known(table: Table, decide: Decide, *, for_plan: bool = False) -> bool:
    """`for_plan` asks only of what fixes the plan, and not of the facts that go with it."""
    try:
        return _ending(decide, _stand_in(table, for_plan)) == _ending(decide, table)
    except _Doubt:
        return False


def _ending(decide: Decide, table: Table) -> object:
    try:
        return decide(table)[1]
    except Exception as error:
        return type(error)


def _stand_in(table: Table, for_plan: bool) -> Any:
    # All the facts of a sheet have one audience, as do a conflict's or a fight's. To hold one is to hold all.
    def holds_sheet(holder: int) -> bool:
        return (
            holder == GM or holder in table.sheets or holder in table.drafts or holder not in table.characters
        )

    def holds_conflict(number: int) -> bool:
        return not number or number in table.conflicts

    def holds_attempt(number: int) -> bool:
        # Whether it is still open may rest on hidden facts, but throwing its dice doesn't ask.
        attempt = table.attempts.get(number)
        return (
            attempt is not None
            and not attempt.thrown
            and holds_conflict(attempt.conflict)
            and _within(*_THROWING)
        )

    holds: dict[str, Callable[[int], bool]] = dict.fromkeys(_WITH_A_SHEET, holds_sheet)
    holds["conflicts"], holds["attempts"] = holds_conflict, holds_attempt
    if isinstance(table, Freeform):
        holds["fights"] = table.fights.__contains__
    doubtful = frozenset(table.__struct_fields__) - _PUBLIC

    class StandIn(type(table)):  # type: ignore[misc]
        def __getattribute__(self, name: str) -> Any:
            value: Any = type(table) if name == "__class__" else super().__getattribute__(name)
            if name not in doubtful or _decides_nothing(for_plan):
                return value
            if name not in holds:
                raise _Doubt
            return _Entries(value, holds[name])

        def actions(self, conflict: int) -> list[Attempt]:
            # Only a Firan contest lists its rolls, and so shows whether any is missing.
            found: list[Attempt] = super().actions(conflict)
            taken = {note.value for note in self.conflicts[conflict].notes if note.kind == ROLLED}
            if not isinstance(table, Firan) or taken != {attempt.number for attempt in found}:
                raise _Doubt
            return found

    return StandIn(**asdict(table))


class _Entries(Mapping[int, Any]):
    def __init__(self, entries: Mapping[int, Any], holds: Callable[[int], bool]) -> None:
        self._entries, self._holds = entries, holds

    def __getitem__(self, key: int) -> Any:
        if not self._holds(key):
            raise _Doubt
        return self._entries[key]

    def __iter__(self) -> Iterator[int]:
        raise _Doubt

    def __len__(self) -> int:
        raise _Doubt


def _decides_nothing(for_plan: bool) -> bool:
    """Folding a fact only copies the state, and by the time a roll is declared its pool is fixed.

    A plan is judged only where its thread is held, and with it that thread's fight. The stand-in checks
    `actions` itself.
    """
    folding = any(code.co_name == "evolve" for code in _callers())
    return folding or _within(Freeform.fight_in, Table.actions) or (for_plan and _within(throwing.declare))


def _within(*functions: Callable[..., object]) -> bool:
    return any(code is function.__code__ for code in _callers() for function in functions)


def _callers() -> Iterator[CodeType]:
    frame = inspect.currentframe()
    while frame:
        yield frame.f_code
        frame = frame.f_back
