"""Remembers what is made of a scene, across the plain rolls that most posts bring.

Each part is first worked out on a table from which the recent rolls are shut away. If it asks for them, it is
worked out afresh each time. So what is remembered can't have depended on them.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, NoReturn, TypeVar

from msgspec.structs import replace

from events.reading.stamps import passed_deadlines, stamp
from events.store.memory import FifoMemory
from events.view import GameView
from rules.moves import Sender
from rules.scene import Scene
from rules.state import Table
from rules.table.rolls.attempt import ATTEMPTS, CLOSED

V = TypeVar("V")

_kept: FifoMemory[Hashable, list[Any]] = FifoMemory(500_000, lambda parts: 300 + len(repr(parts)))


class _AsksForRolls(Exception):
    pass


def _refuse(*_: object) -> NoReturn:
    raise _AsksForRolls


class _ShutAway(Mapping[str, Any]):
    def __getitem__(self, audience: str) -> Any:
        _refuse()

    def __iter__(self) -> Iterator[str]:
        _refuse()

    def __len__(self) -> int:
        _refuse()


_ROLLS: dict[str, Any] = dict.fromkeys((ATTEMPTS.name, CLOSED.name), _ShutAway())


class _WithoutRolls(GameView):
    def __init__(self, view: GameView) -> None:
        vars(self).update(vars(view))

    def scene(self, sender: Sender | None = None, table: Table | None = None) -> Scene:
        whole = table or self.state.table
        return super().scene(sender, Table(self.system, whole.partitions | _ROLLS)).trial(past=_refuse)


def steadily(view: GameView, key: Hashable, parts: Sequence[Callable[[GameView], V]]) -> list[V]:
    """What each of `parts`, which `key` names, gives for the view. They reach rolls only by its `scene`."""

    def inputs() -> object:
        others = {name: held for name, held in view.state.table.partitions.items() if name not in _ROLLS}
        return replace(view.state.game, rolls=0, pending={}), others

    key = stamp(view, "steady", inputs), view.reader.identity, passed_deadlines(view), key
    if (kept := _kept.get(key)) is None:
        without_rolls = _WithoutRolls(view)
        _kept.put(key, kept := [_tried(part, without_rolls) for part in parts])
    return [part(view) if found is None else found for part, found in zip(parts, kept, strict=True)]


def _tried(part: Callable[[GameView], V], view: GameView) -> V | None:
    try:
        return part(view)
    except _AsksForRolls:
        return None
