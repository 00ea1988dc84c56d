"""Tells whether a decision read only things whose whole history the reader holds.

A reader's state is the fold of the facts that they may open. Where the rules give something else on it than
the log says, that is a forgery only if they read nothing that a withheld fact could have changed. So they are
run once more, on a stand-in for the state that stops them at the first such thing.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from events.log.parts import Part
from rules.table.rolls import throwing
from rules.table.rolls.plain import ThrowDice
from rules.table.state import GM, Table

Decide = Callable[[Any], tuple[Any, list[Part]]]
"""From a table to the next one and a tag's parts, without any padding."""

_PUBLIC = frozenset({"characters", "house", "session", "in_session", "revealed", "voided"})
"""Only the whole table's facts change these. Any field that this module doesn't name may be partial."""

_WITH_A_SHEET = ("sheets", "drafts", "resources", "transformed", "claims", "turns_begun")
"""These are keyed by character, and an entry's facts have the audience of that character's sheet."""


class _Doubt(BaseException):
    """Not an Exception, so that no handler in the rules can swallow it."""


def stands_alone(step: object) -> bool:
    """Whether the step's rolls follow from it and the dice, whatever the state."""
    return type(step) in (ThrowDice, throwing.Throw)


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
    # All the facts of a sheet have one audience, as do a conflict's: whoever holds one holds them all.
    def holds_sheet(holder: int) -> bool:
        return (
            holder == GM or holder in table.sheets or holder in table.drafts or holder not in table.characters
        )

    holds: dict[str, Callable[[int], bool]] = dict.fromkeys(_WITH_A_SHEET, holds_sheet)
    holds["conflicts"] = table.conflicts.__contains__
    doubtful = frozenset(table.__struct_fields__) - _PUBLIC

    class StandIn(type(table)):  # type: ignore[misc]
        def __getattribute__(self, name: str) -> Any:
            value: Any = type(table) if name == "__class__" else super().__getattribute__(name)
            if name not in doubtful or _decides_nothing(for_plan):
                return value
            if name not in holds:
                raise _Doubt
            return _Entries(value, holds[name])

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
    """Folding a fact only copies the state, and by the time a roll is declared its pool is fixed."""
    frame = inspect.currentframe()
    while frame:
        if frame.f_code.co_name == "evolve" or (for_plan and frame.f_code is throwing.declare.__code__):
            return True
        frame = frame.f_back
    return False
