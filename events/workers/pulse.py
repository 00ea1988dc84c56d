"""Which workers are alive."""

import time

import sqlalchemy as sa

from events.site import Site
from events.store.database import upsert
from events.store.tables import workers

SILENCE = 15
"""Seconds after which a worker that hasn't been heard from counts as gone."""


def report_alive(site: Site, name: str) -> None:
    now = int(time.time())
    with site.database.write() as con:
        upsert(con, workers, [{"name": name, "seen": now}])
        con.execute(workers.delete().where(workers.c.seen < now - 3600))


def report_gone(site: Site, name: str) -> None:
    with site.database.write() as con:
        con.execute(workers.delete().where(workers.c.name == name))


def living_workers(con: sa.Connection) -> list[str]:
    return list(con.scalars(sa.select(workers.c.name).where(workers.c.seen >= time.time() - SILENCE)))
