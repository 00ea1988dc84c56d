"""Cache keys that outlast the events which do not bear on them, as `GameView.viewpoint` doesn't."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from events.reading.at_hand import at_hand
from events.store.memory import Memory
from events.store.states import kilobytes_of
from events.view import GameView
from rules.audience import TABLE
from rules.table.characters.appearing import APPEARED
from rules.table.rolls.voiding import VOIDED
from rules.table.turns.state import CLOCKS


class _Stamped(NamedTuple):
    leaf: bytes
    """Of the last event, when `inputs` were last compared."""
    inputs: object
    number: int
    kilobytes: int
    """The most that `inputs` can keep in memory. The stamps of one game share nearly all of it."""


_numbers = count()
_latest: Memory[Hashable, _Stamped] = Memory(50_000, lambda each: each.kilobytes)


def setting_stamp(view: GameView) -> Hashable:
    """Of the game's members, threads, pages, names, keys and voids, and of the kind of reader.

    Any new field of `Game` counts. Rolls and posts leave it alone.
    """
    game, table, reader = view.state.game, view.state.table, view.reader
    if reader.since:  # Then which names may be read depends on the whole table.
        return view.viewpoint

    def inputs() -> object:
        names = table.characters, APPEARED.held(table)
        return replace(game, rolls=0, pending={}), names, VOIDED.peek(table, TABLE)

    return stamp(view, "setting", inputs), reader.gm, reader.admitted


def names_stamp(view: GameView) -> Hashable:
    """Of all that decides what this reader knows a member, a character or a page as."""
    return setting_stamp(view), view.reader.identity


def scene_stamp(view: GameView) -> Hashable:
    """Of all that is `at_hand` for this reader, where time bears only on deadlines."""
    return stamp(view, view.reader.identity, lambda: at_hand(view).state[1:]), passed_deadlines(view)


def passed_deadlines(view: GameView) -> int:
    """Of one table, their number says which they are."""
    clocks = (clock for held in CLOCKS.held(view.state.table).values() for clock in held.values())
    return sum(clock.due <= view.time for clock in clocks)


def stamp(view: GameView, name: Hashable, inputs: Callable[[], object]) -> int:
    """The same while `inputs` stay equal. States share their unchanged parts, so comparing is quick."""
    if view.state.size != view.head.tree.size:  # A write is under way, and its texts may yet be rolled back.
        return next(_numbers)
    slot = name, view.site.settings.data, view.id, view.head.epoch
    latest, leaf = _latest.get(slot), view.head.tree.last
    if latest is None or latest.leaf != leaf:
        now = inputs()
        number = latest.number if latest and latest.inputs == now else next(_numbers)
        _latest.put(slot, latest := _Stamped(leaf, now, number, kilobytes_of(view.state)))
    return latest.number
