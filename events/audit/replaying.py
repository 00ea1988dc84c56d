"""Compares what the site shows and decides from, its projections and snapshots, with a fresh replay.

The replay writes to temporary tables that have the projections' names, and so hide them from this connection
alone. It takes no lock on the database, and the tables go when the transaction does.
"""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import sqlalchemy as sa

from events.audit.findings import Wrong
from events.game.replay import Replayed, replay
from events.game.state import State
from events.projections.advance import BATCH
from events.projections.builds import Batch, builds, live_builds, write_rows
from events.projections.registry import PROJECTIONS
from events.store.batches import MOST_BYTES, row_weight
from events.store.log import Head, event_batches, read_batch
from events.store.states import code_stamp
from events.store.tables import snapshots

_FRESH = -1
_MEND = "The log itself is sound, and the command “rollbook replay” rebuilds this from it."


def compare_with_replay(
    con: sa.Connection, head: Head, last_erasure: int, alive: Callable[[], object]
) -> None:
    """A build that is short of the last erasure holds text that no replay can, and is passed over.

    So is one that other code worded, which the workers are replacing.
    """
    live = live_builds(con, head.id)
    compared = {
        p: live[name]
        for name, p in PROJECTIONS.items()
        if p.serves(live.get(name), last_erasure + 1) and live[name].version == p.version()
    }
    for build in live.values():
        if build.stopped:
            raise Wrong(build.size, f"the game's {build.name} has stopped at it.")
        if build.size > head.tree.size:
            raise Wrong(head.tree.size, f"it is missing, though the game's {build.name} has seen it.")
    real = {table: _hide(con, table) for projection in compared for table in projection.tables}
    state, resumed = head.codec.start, _saved(con, head, builds)
    for batch in event_batches(con, head.id, 0, head.tree.size, BATCH):
        start = batch.start
        steps: list[Replayed] = []
        for event in read_batch(con, head, batch):
            steps.append(replay(state, event))
            state = steps[-1].after
        for kept in [
            *resumed,
            *_saved(con, head, snapshots, snapshots.c.size.between(start + 1, state.size)),
        ]:
            if start < kept.size <= state.size and kept != steps[kept.size - start - 1].after:
                raise _not_the_logs(kept.size)
        mismatches: dict[int, Any] = {}
        for projection, build in compared.items():
            applied = steps[: max(build.size - start, 0)]
            write_rows(con, _FRESH, projection.project(Batch(con, head, _FRESH, applied, mismatches)))
        alive()
    for projection, build in compared.items():
        for table in projection.tables:
            _compare_rows(con, head, real[table], build.id, table)
            alive()


def _hide(con: sa.Connection, table: sa.Table) -> sa.Table:
    """Gives the real table, under its full name."""
    columns = [sa.Column(c.name, c.type, primary_key=c.primary_key, autoincrement=False) for c in table.c]
    indexes = [sa.Index(f"fresh_{index.name}", *index.columns.keys()) for index in table.indexes]
    # On PostgreSQL a read ends in a commit, and the connection goes back to the pool.
    sa.Table(
        table.name, sa.MetaData(), *columns, *indexes, prefixes=["TEMPORARY"], postgresql_on_commit="DROP"
    ).create(con)
    return table.to_metadata(sa.MetaData(), schema=con.dialect.default_schema_name or "main")


def _saved(
    con: sa.Connection, head: Head, table: sa.Table, *conditions: sa.ColumnElement[bool]
) -> list[State]:
    """The states that this release would go on from."""
    usable = table.c.game == head.id, table.c.stamp == code_stamp(), table.c.state.is_not(None)
    states = []
    for size, kept in con.execute(sa.select(table.c.size, table.c.state).where(*usable, *conditions)):
        state = _decoded(head.codec.state, kept)
        # A write moves the story on without its saved state, which is then an earlier one.
        if not isinstance(state, State) or not (size if table is snapshots else 1) <= state.size <= size:
            raise _not_the_logs(size)
        states.append(state)
    return states


def _not_the_logs(size: int) -> Wrong:
    return Wrong(None, f"The game's saved state after event {size - 1} isn't the log's. {_MEND}")


def _compare_rows(con: sa.Connection, head: Head, real: sa.Table, build: int, fresh: sa.Table) -> None:
    def rows(table: sa.Table, of: int) -> sa.Result[Any]:
        query = sa.select(*table.c[1:]).where(table.c.build == of).order_by(*table.primary_key)
        heaviest = con.scalar(sa.select(sa.func.max(row_weight(table))).where(table.c.build == of)) or 1
        return con.execute(query.execution_options(yield_per=min(BATCH, MOST_BYTES // heaviest + 1)))

    def meaning(row: sa.Row[Any]) -> list[object]:
        # A state's sets have no order, so its bytes may differ where it doesn't.
        return [
            _decoded(head.codec.table, value) if name == "state" else value
            for name, value in row._asdict().items()
        ]

    with rows(real, build) as shown, rows(fresh, _FRESH) as replayed:
        for one, other in zip_longest(shown, replayed):
            if one != other and not (one and other and meaning(one) == meaning(other)):
                keys = [c.name for c in fresh.primary_key][1:]
                # Only numbers: the admin who is told of this may not be in the game.
                found = {name: getattr(other or one, name) for name in keys}
                where = "".join(f", {name} {at}" for name, at in found.items() if isinstance(at, int))
                raise Wrong(
                    None, f"The site shows something that isn't in the log ({fresh.name}{where}). {_MEND}"
                )


def _decoded(decode: Callable[[bytes], object], data: bytes) -> object:
    try:
        return decode(data)
    except (ValueError, KeyError):
        return data
