"""Brings a game's projections up to its log. Workers, pages and `rollbook replay` all call this."""

import threading
import time
from collections.abc import Collection, Iterable
from math import inf

import sqlalchemy as sa

from events.errors import Rebuilding, Unreadable
from events.projections import advance
from events.projections.builds import Build, Projection, add_build, builds, read_builds, retire_build
from events.projections.registry import PROJECTIONS
from events.site import Site
from events.store.batches import how_many_fit, row_weight
from events.store.log import read_head, weight_of
from events.store.states import code_stamp
from events.store.tables import games, snapshots

MOST_WITHIN_A_REQUEST = 2000
"""Events that a page will replay rather than say that it is rebuilding."""

_DELETED_AT_ONCE = 500
_LAST_EVENTS, _LAST_BYTES = 20, 100_000
"""The most that a rebuild leaves to apply with the head locked."""

# Threads would replay no faster together, and would keep one that holds the write lock from the interpreter.
_ONE_AT_A_TIME = threading.Lock()


def work(site: Site, game: str, enough: float = inf, leaving: Collection[str] = ()) -> bool:
    """Does one short piece of whatever the game's projections need. False when nothing is left.

    A live build that holds `enough` events is left alone, and so are the projections named in `leaving`.
    """
    with _ONE_AT_A_TIME:
        return _work(site, game, enough, leaving)


def _work(site: Site, game: str, enough: float, leaving: Collection[str]) -> bool:
    with site.database.read() as con:
        size, found = read_head(con, game).tree.size, read_builds(con, game)
    if outdated := _outdated(found, PROJECTIONS.values()):
        _start_afresh(site, game, outdated)
        return True
    if _reworded(found):
        with site.database.write() as con:
            read_head(con, game, lock=True)
            for projection in _reworded(read_builds(con, game)):
                add_build(con, game, projection, "new")
        return True
    found = [build for build in found if build.name not in leaving]
    for build in sorted(found, key=lambda build: ("live", "new", "old").index(build.stage)):
        if build.stage == "old":
            _delete_some(site, build)
            time.sleep(0.001)  # Deleting is all writing, and SQLite keeps no queue for its lock.
            return True
        if build.stopped or build.name not in PROJECTIONS:
            continue
        if build.stage == "new" and _is_little(site, game, range(build.size, size)):
            _take_over(site, game, build.id)
            return True
        if build.size < (min(size, enough) if build.stage == "live" else size):
            alike = (build.stage, build.size, False)
            level = (b.id for b in found if (b.stage, b.size, b.stopped) == alike and b.name in PROJECTIONS)
            _advance(site, game, *level)
            return True
    return False


def catch_up(site: Site, game: str, projections: Iterable[Projection]) -> None:
    """For a request: on return the live builds hold every event that was logged before the call."""
    with site.database.read() as con:
        size = read_head(con, game).tree.size
    for projection in projections:
        while True:
            with site.database.read() as con:
                found = read_builds(con, game)
            live = next((b for b in found if b.name == projection.name and b.stage == "live"), None)
            if projection.serves(live, size):
                break
            if live is None or _outdated(found, [projection]):
                _start_afresh(site, game, [projection])
            elif live.stopped:
                raise Unreadable(live.size)
            elif size - live.size > MOST_WITHIN_A_REQUEST:
                site.bell.ring(game)
                raise Rebuilding
            else:
                _advance(site, game, live.id)


def start_rebuild(site: Site, game: str) -> None:
    """Orders every projection anew from the log alone. The order is a row, so no lost task can lose it."""
    with site.database.write() as con:
        read_head(con, game, lock=True)
        for projection in PROJECTIONS.values():
            add_build(con, game, projection, "new")
    site.bell.ring(game)


def games_behind(con: sa.Connection) -> list[str]:
    current = sa.or_(
        *(sa.and_(builds.c.name == p.name, builds.c.version == p.version()) for p in PROJECTIONS.values())
    )
    idle = sa.and_(
        current, sa.or_(builds.c.stopped, sa.and_(builds.c.stage == "live", builds.c.size == games.c.size))
    )
    live = sa.func.count(sa.case((sa.and_(current, builds.c.stage == "live"), 1)))
    busy = sa.func.count(sa.case((sa.or_(sa.not_(idle), builds.c.stage == "old"), 1)))
    query = sa.select(games.c.id).outerjoin(builds, builds.c.game == games.c.id).group_by(games.c.id)
    return list(con.scalars(query.having(sa.or_(live < len(PROJECTIONS), busy > 0))))


def _outdated(found: list[Build], projections: Iterable[Projection]) -> list[Projection]:
    """Those with no live build, or with a build of a version that can't be read."""
    live = {build.name for build in found if build.stage == "live"}
    return [
        p
        for p in projections
        if p.name not in live or any(b.name == p.name and b.stage != "old" and not p.reads(b) for b in found)
    ]


def _reworded(found: list[Build]) -> list[Projection]:
    """Those whose builds can be read, and were all made by other code."""
    current = {(b.name, b.version) for b in found if b.stage != "old"}
    return [p for p in PROJECTIONS.values() if (p.name, p.version()) not in current]


def _start_afresh(site: Site, game: str, projections: list[Projection]) -> None:
    with site.database.write() as con:
        read_head(con, game, lock=True)
        for projection in _outdated(read_builds(con, game), projections):
            retire_build(con, game, projection.name, "new")
            add_build(con, game, projection, "live")


def _advance(site: Site, game: str, *ids: int) -> None:
    with site.database.read() as con:
        found = [build for build in read_builds(con, game) if build.id in ids]
        level = [build for build in found if build.size == found[0].size]
        computed = advance.compute(con, read_head(con, game), level) if level else None
    if computed:
        # A batch that a power cut undoes is computed again.
        with site.database.write(durable=False) as con:
            advance.save(con, game, computed)


def _is_little(site: Site, game: str, left: range) -> bool:
    if len(left) > _LAST_EVENTS:
        return False
    with site.database.read() as con:
        return weight_of(con, game, left) <= _LAST_BYTES


def _take_over(site: Site, game: str, build_id: int) -> None:
    """Applies the last few events with the head locked, so that a busy game can't outrun its rebuild."""
    with site.database.write() as con:
        head = read_head(con, game, lock=True)
        build = next((b for b in read_builds(con, game) if b.id == build_id and b.stage == "new"), None)
        if build is None:
            return
        computed = advance.compute(con, head, [build])
        if advance.save(con, game, computed) and build.size + len(computed.states) == head.tree.size:
            retire_build(con, game, build.name, "live")
            con.execute(builds.update().where(builds.c.id == build.id).values(stage="live"))
            # The rebuild wrote every snapshot again, so nothing older needs to be believed any more.
            con.execute(games.update().where(games.c.id == game).values(epoch=games.c.epoch + 1))
            con.execute(snapshots.delete().where(snapshots.c.game == game, snapshots.c.stamp != code_stamp()))


def _delete_some(site: Site, build: Build) -> None:
    with site.database.write(durable=False) as con:
        for table in PROJECTIONS[build.name].tables if build.name in PROJECTIONS else ():
            rows = sa.select(*table.primary_key).where(table.c.build == build.id).order_by(*table.primary_key)
            weights = con.scalars(rows.with_only_columns(row_weight(table)).limit(_DELETED_AT_ONCE + 1)).all()
            if count := how_many_fit(weights[:_DELETED_AT_ONCE]):
                con.execute(table.delete().where(sa.tuple_(*table.primary_key).in_(rows.limit(count))))
            if count < len(weights):
                return
        con.execute(builds.delete().where(builds.c.id == build.id))
