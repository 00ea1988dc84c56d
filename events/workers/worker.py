"""Runs a Celery worker, which tells the site that it is alive, or runs a timer alone."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence

from celery.signals import worker_ready
from celery.worker.consumer import Consumer
from kombu import Message

from events.site import Site
from events.workers.broker import celery_app, chore_task, send
from events.workers.pulse import keep_reporting
from events.workers.tables import SWEEP
from events.workers.tasks import Chore, worker_app
from events.workers.timer import keep_time

logger = logging.getLogger(__name__)


class _Consumer(Consumer):
    def on_unknown_task(self, body: object, message: Message, exc: Exception) -> None:
        """No error, since any task may be lost, and the chores differ with the settings and the release."""
        logger.info("Dropped the task %s, which this worker doesn't have.", message.headers.get("task"))
        message.reject()


def run_worker(site: Site, chores: Sequence[Chore] = (), *, timer: bool = True) -> None:
    """Returns after SIGTERM or SIGINT."""
    # A thread that holds the database's write lock must not wait long for the interpreter's.
    sys.setswitchinterval(0.0005)
    app = worker_app(site, chores)
    app.conf.update(worker_consumer=_Consumer)
    name = f"{socket.gethostname()}-{os.getpid()}"
    stopping = threading.Event()
    pulse = threading.Thread(target=keep_reporting, args=(site, name, stopping), name="pulse", daemon=True)

    def start(**_: object) -> None:
        pulse.start()
        if timer:
            arguments = (site, app, _periods(chores), stopping)
            threading.Thread(target=keep_time, args=arguments, name="timer", daemon=True).start()
        send(app, [(chore_task(SWEEP), ())])

    worker_ready.connect(start)
    quiet = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True, "quiet": True}
    try:
        app.Worker(
            hostname=f"rollbook@{name}", pool="threads", concurrency=4, redirect_stdouts=False, **quiet
        ).start()
    finally:
        stopping.set()
        if pulse.is_alive():
            pulse.join()


def run_scheduler(site: Site, chores: Sequence[Chore]) -> None:
    """Returns after SIGTERM or SIGINT."""
    stopping = threading.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: stopping.set())
    with celery_app(site.settings) as app:
        keep_time(site, app, _periods(chores), stopping)


def _periods(chores: Sequence[Chore]) -> dict[str, float]:
    return {chore.name: chore.every for chore in chores}
