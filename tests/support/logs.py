"""Looks under the forum, at its log and its projections."""

import sqlalchemy as sa

from events.projections.builds import live_builds
from events.projections.catch_up import work
from events.projections.registry import PROJECTIONS
from events.store.log import read_events, read_head


def log_size(site, game):
    with site.database.read() as con:
        return read_head(con, game).tree.size


def logged(site, game, start=0):
    with site.database.read() as con:
        head = read_head(con, game)
        return list(read_events(con, head, start, head.tree.size))


def finish_work(site, game):
    while work(site, game):
        pass


def builds_of(site, game):
    with site.database.read() as con:
        return live_builds(con, game)


def projected(site, game):
    """Every row of the game's live projections, without the ids of their builds."""
    with site.database.read() as con:
        builds = live_builds(con, game)
        return {
            table.name: [
                row[1:]
                for row in con.execute(
                    sa.select(table).where(table.c.build == builds[name].id).order_by(*table.primary_key)
                )
            ]
            for name, projection in PROJECTIONS.items()
            for table in projection.tables
        }


def allow_forgery(site):
    """Drops the triggers, as a dishonest host could."""
    with site.database.write() as con:
        if site.database.sqlite:
            for name in ("events_stay", "events_never_change", "parts_stay", "parts_never_change"):
                con.exec_driver_sql(f"DROP TRIGGER {name}")
        else:
            con.exec_driver_sql("DROP FUNCTION refuse, only_erase CASCADE")


def number(ref):
    """The number in a thread's, post's or character's id."""
    return int(ref.rpartition("-")[2])
