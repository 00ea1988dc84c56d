"""Tells whether a decision read only things whose whole history the reader holds.

A reader's state is the fold of the facts that they may open. Where the rules give something else on it than
the log says, that is a forgery only if they read nothing that a withheld fact could have changed.
"""

import inspect
from collections.abc import Callable, Container, Iterator, Mapping
from functools import cache
from typing import Any

from msgspec.structs import asdict

from events.log.parts import Part
from rules.table.rolls.plain import ThrowDice
from rules.table.rolls.throwing import Throw
from rules.table.state import Table

Decide = Callable[[Any], tuple[Any, list[Part]]]
"""From a table to the next one and a tag's parts, without any padding."""

_PUBLIC = frozenset({"characters", "house", "session", "in_session", "revealed", "voided"})
"""Only the whole table's facts change these. Any field that isn't named here may be partial."""

_HELD_WITH = {"sheets": "sheets", "drafts": "sheets", "resources": "sheets", "conflicts": "conflicts"}
"""An entry of these has one audience, so a reader with that key in the second field holds all its facts."""


class _Doubt(BaseException):
    """Not an Exception, so that no handler in the rules can swallow it."""


def stands_alone(step: object) -> bool:
    """Whether the step's rolls follow from it and the dice, whatever the state."""
    return type(step) in (ThrowDice, Throw)


def reads_only_known(table: Table, decide: Decide) -> bool:
    try:
        return _ending(decide, _watched(table.__class__)(**asdict(table))) == _ending(decide, table)
    except _Doubt:
        return False


def _ending(decide: Decide, table: Table) -> object:
    try:
        return decide(table)[1]
    except Exception as error:
        return type(error)


class _Entries(Mapping[int, Any]):
    def __init__(self, entries: Mapping[int, Any], held: Container[int]) -> None:
        self._entries, self._held = entries, held

    def __getitem__(self, key: int) -> Any:
        if key not in self._held:
            raise _Doubt
        return self._entries[key]

    def __iter__(self) -> Iterator[int]:
        raise _Doubt

    def __len__(self) -> int:
        raise _Doubt


@cache
def _watched(kind: Any) -> Any:
    doubtful = frozenset(kind.__struct_fields__) - _PUBLIC

    class Watched(kind):  # type: ignore[misc]
        def __getattribute__(self, name: str) -> Any:
            value = kind if name == "__class__" else super().__getattribute__(name)
            if name not in doubtful or _folding():
                return value
            if name not in _HELD_WITH:
                raise _Doubt
            return _Entries(value, super().__getattribute__(_HELD_WITH[name]))

    return Watched


def _folding() -> bool:
    """Folding a fact copies the state, and decides nothing."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "evolve":
        frame = frame.f_back
    return frame is not None
