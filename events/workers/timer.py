"""Sends each chore once in its period, however many timers run and however often they restart.

When a chore is next due is a row. The timer that moves the row on sends the task.
"""

import logging
import threading
import time
from collections.abc import Mapping

import sqlalchemy as sa
from celery import Celery

from events.site import Site
from events.store.database import insert_new
from events.workers.broker import chore_task, room_in_queue, send
from events.workers.tables import SWEEP, schedule

logger = logging.getLogger(__name__)

SWEEP_EVERY = 5
TICK = 1
SEND_AGAIN = 120
"""Seconds after which a chore that was sent and never finished is taken for lost."""


def keep_time(site: Site, app: Celery, periods: Mapping[str, float], stopping: threading.Event) -> None:
    """Runs until `stopping` is set. `periods` gives each chore's seconds, by name."""
    failing = False
    while not stopping.is_set():
        try:
            tick(site, app, {SWEEP: SWEEP_EVERY, **periods}, time.time())
            failing = False
        except Exception as error:
            if not failing:
                logger.warning("Timed work is waiting for the database or the broker: %s", error)
            failing = True
        stopping.wait(TICK)


def tick(site: Site, app: Celery, periods: Mapping[str, float], now: float) -> None:
    with site.database.read() as con:
        due = dict(con.execute(sa.select(schedule.c.chore, schedule.c.due)).all())
    waiting = [name for name, every in periods.items() if _is_due(due.get(name), every, now)]
    # While the broker is down or the queue is full, a chore stays due.
    if waiting := waiting and waiting[: room_in_queue(app)]:
        # Posts wait for this write. If a power cut loses it, a chore is only sent once more.
        with site.database.write(durable=False) as con:
            claimed = [
                name
                for name in sorted(waiting)
                if _claim(con, name, due.get(name), now + min(periods[name], SEND_AGAIN))
            ]
        send(app, [(chore_task(name), ()) for name in waiting if name in claimed])


def finished(site: Site, name: str, every: float) -> None:
    if every > SEND_AGAIN:
        with site.database.write() as con:
            con.execute(schedule.update().where(schedule.c.chore == name).values(due=time.time() + every))


def _is_due(due: float | None, every: float, now: float) -> bool:
    """A time more than a period away was set by a clock that has since been put back."""
    return due is None or not now < due <= now + every + SEND_AGAIN


def _claim(con: sa.Connection, name: str, was: float | None, due: float) -> bool:
    if was is None:
        return insert_new(con, schedule, {"chore": name, "due": due})
    unmoved = schedule.update().where(schedule.c.chore == name, schedule.c.due == was)
    return bool(con.execute(unmoved.values(due=due)).rowcount)
