"""Which workers are alive."""

import threading
import time
from contextlib import suppress

import sqlalchemy as sa

from events.site import Site
from events.store.database import upsert
from events.store.tables import workers

SILENCE = 15
"""Seconds after which a worker that hasn't been heard from counts as gone."""


def report_alive(site: Site, name: str) -> None:
    now = int(time.time())
    with site.database.write(durable=False) as con:
        upsert(con, workers, [{"name": name, "seen": now}])
        con.execute(workers.delete().where(workers.c.seen < now - 3600))


def keep_reporting(site: Site, name: str, stopping: threading.Event) -> None:
    """Runs until `stopping` is set, and then takes the worker off the list."""
    while not stopping.is_set():
        with suppress(sa.exc.SQLAlchemyError):
            report_alive(site, name)
        stopping.wait(SILENCE / 3)
    with suppress(sa.exc.SQLAlchemyError), site.database.write() as con:
        con.execute(workers.delete().where(workers.c.name == name))


def living_workers(con: sa.Connection) -> list[str]:
    return list(con.scalars(sa.select(workers.c.name).where(workers.c.seen >= time.time() - SILENCE)))
