"""Moves builds forward by one batch of events. Those at one position share its reading and its replay."""

import logging
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import sqlalchemy as sa

from events.errors import Unreadable
from events.game.codec import saved_state
from events.game.replay import Replayed, replay
from events.game.state import State
from events.projections.builds import Batch, Build, RowsByTable, builds, save_rows
from events.projections.registry import PROJECTIONS
from events.store.log import Head, event_batches, read_batch
from events.store.states import SNAPSHOT_EVERY, code_stamp, save_snapshots, state_at

logger = logging.getLogger(__name__)

BATCH = 400


class Advance(NamedTuple):
    """Computed outside the write lock, and saved inside it."""

    rows: dict[Build, RowsByTable]
    states: list[State]
    """After each event applied."""
    stopped: bool


def compute(con: sa.Connection, head: Head, level: Sequence[Build], most: int = BATCH) -> Advance:
    """Applies up to `most` events to builds of one size, or only to the first if any can't go on.

    An event that fails stops a build just before it, and is never skipped.
    """
    first = level[0]
    steps: list[Replayed] = []
    try:
        state = _replayed_state(con, head, first)
        for batch in islice(event_batches(con, head.id, first.size, head.tree.size, most), 1):
            for event in read_batch(con, head, batch):
                steps.append(replay(state, event))
                state = steps[-1].after
        shared = Batch(con, head, first.id, steps, {})
        rows = {each: PROJECTIONS[each.name].project(shared._replace(build=each.id)) for each in level}
    except (sa.exc.DBAPIError, sa.exc.TimeoutError, OSError, MemoryError):
        raise  # the machine's fault, not the event's: the next try may work
    except Exception as error:
        if level[1:]:
            return compute(con, head, [first], most)
        if most > 1:
            good = len(steps) if isinstance(error, Unreadable) else len(steps) // 2
            return compute(con, head, level, max(1, min(good, most - 1)))
        logger.exception("The %s of game %s stopped at event %d.", first.name, head.id, first.size)
        return Advance({first: {}}, [], stopped=True)
    return Advance(rows, [step.after for step in steps], stopped=False)


def save(con: sa.Connection, game: str, advance: Advance) -> bool:
    """False if someone else got there first, so a task that is delivered twice does no harm."""
    by_build, states, stopped = advance
    reached = (
        {"size": states[-1].size, "state": saved_state(states[-1]), "stamp": code_stamp()} if states else {}
    )
    saved = [save_rows(con, build, rows, stopped=stopped, **reached) for build, rows in by_build.items()]
    if any(saved):
        save_snapshots(con, game, [state for state in states if state.size % SNAPSHOT_EVERY == 0])
    return any(saved)


def _replayed_state(con: sa.Connection, head: Head, build: Build) -> State:
    """The game's state at the build's position, from the build's own replay where that is kept."""
    kept = con.scalar(
        sa.select(builds.c.state).where(builds.c.id == build.id, builds.c.stamp == code_stamp())
    )
    return state_at(con, head, build.size, head.codec.state(kept) if kept else None)
