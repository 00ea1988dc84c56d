"""Runs a Celery worker with its own timer, and tells the site that it is alive."""

import os
import socket
import threading
from collections.abc import Sequence

import sqlalchemy as sa
from celery.beat import Scheduler
from celery.signals import worker_ready

from events.site import Site
from events.workers.pulse import report_alive, report_gone
from events.workers.tasks import SWEEP_EVERY, Chore, worker_app


def run_worker(site: Site, chores: Sequence[Chore] = ()) -> None:
    """Returns after SIGTERM or SIGINT."""
    app = worker_app(site, chores)
    name = f"{socket.gethostname()}-{os.getpid()}"
    stopping = threading.Event()

    def keep_time() -> None:
        scheduler = Scheduler(app, max_interval=SWEEP_EVERY)
        while True:
            try:
                report_alive(site, name)
                pause = scheduler.tick()
            except sa.exc.SQLAlchemyError:
                pause = SWEEP_EVERY
            if stopping.wait(max(pause or 0, 0)):
                return

    def start(**_: object) -> None:
        app.send_task("rollbook.sweep", ignore_result=True)
        threading.Thread(target=keep_time, name="timer", daemon=True).start()

    worker_ready.connect(start)
    quiet = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True, "quiet": True}
    try:
        app.Worker(
            hostname=f"rollbook@{name}", pool="threads", concurrency=4, redirect_stdouts=False, **quiet
        ).start()
    finally:
        stopping.set()
        report_gone(site, name)
