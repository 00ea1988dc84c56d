"""A game's state at any point of its log: a snapshot and its tail."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy import bindparam as given

import events
import rules
from events.game.codec import saved_state
from events.game.state import State
from events.store.database import upsert
from events.store.log import Head, read_folds
from events.store.memory import Memory
from events.store.tables import snapshots
from rules.table.sheets.state import SHEETS

SNAPSHOT_EVERY = 256
_KILOBYTES_KEPT = 24_000
"""Enough for some 800 young games that are all in play."""

_NEAREST = (
    sa.select(snapshots.c.state)
    .where(snapshots.c.game == given("game"), snapshots.c.stamp == given("stamp"))
    .where(snapshots.c.size > given("after"), snapshots.c.size <= given("size"))
    .order_by(snapshots.c.size.desc())
    .limit(1)
)


@cache
def code_stamp() -> str:
    """Changes with the code, so that no snapshot outlives the types that wrote it."""
    digest = sha256()
    for package in (rules, events):
        for path in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def state_at(con: sa.Connection, head: Head, size: int, known: State | None = None) -> State:
    """The fold of the first `size` events. `known` is some earlier state of the same log."""
    state = known or head.codec.start
    if size - state.size > SNAPSHOT_EVERY:
        span = {"game": head.id, "stamp": code_stamp(), "after": state.size, "size": size}
        if snapshot := con.scalar(_NEAREST, span):
            state = head.codec.state(snapshot)
    return head.codec.fold(state, read_folds(con, head.id, state.size, size), size)


def save_snapshots(con: sa.Connection, game: str, states: list[State]) -> None:
    rows = [{"game": game, "size": s.size, "stamp": code_stamp(), "state": saved_state(s)} for s in states]
    upsert(con, snapshots, rows)


def kilobytes_of(state: State) -> int:
    """Roughly, from what a game gathers as it ages."""
    traits = sum(len(sheet or ()) for sheet in SHEETS.held(state.table).values())
    return 20 + len(state.table.characters) + traits // 8 + len(state.game.threads) + len(state.game.pages)


class States:
    """Remembers each busy game's latest state, so that most requests read no tail at all."""

    def __init__(self) -> None:
        self._latest: Memory[tuple[str, int], tuple[bytes, State]] = Memory(
            _KILOBYTES_KEPT, lambda held: kilobytes_of(held[1])
        )
        self._systems: Memory[str, str] = Memory(2000)

    def current(self, con: sa.Connection, head: Head) -> State:
        last, known = self._latest.get((head.id, head.epoch)) or (b"", None)
        if known and last == head.tree.last:
            return known
        earlier = known if known and known.size < head.tree.size else None
        state = state_at(con, head, head.tree.size, earlier)
        self.remember(head, state)
        return state

    def remembered(self, head: Head, size: int) -> State | None:
        """The game's state at `size` or before, if that is the one at hand."""
        _, known = self._latest.get((head.id, head.epoch)) or (b"", None)
        return known if known and known.size <= size else None

    def system_of(self, game: str) -> str | None:
        """If the game was here lately. A game's system never changes."""
        return self._systems.get(game)

    def remember(self, head: Head, state: State) -> None:
        """`head` must be committed."""
        self._latest.put((head.id, head.epoch), (head.tree.last, state))
        self._systems.put(head.id, head.codec.system.key)
