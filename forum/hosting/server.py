"""Runs the web server."""

import gc
import multiprocessing
import os
import socket
from functools import partial
from typing import Any

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from events.errors import CannotStart
from events.settings import Settings
from events.site import Site
from forum.hosting.children import PATIENCE, end_with
from forum.hosting.logs import start_logging


def require_free(host: str, port: int) -> None:
    """The server shares its port among its own processes, and would share it with a second site too."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise CannotStart(
            f"Can't listen on {host} port {port} ({error.strerror}). Try another --port."
        ) from None


def keep_children_small() -> None:
    """Or glibc keeps a heap for each of their threads, with the 19 MiB of a password's hashing in each.

    Call it before any thread starts a process, which fails if the environment moves beneath it.
    """
    for name, value in (("ARENA_MAX", 1), ("MMAP_THRESHOLD_", 2**20), ("TRIM_THRESHOLD_", 2**22)):
        os.environ.setdefault(f"MALLOC_{name}", str(value))


def run_server(host: str, port: int, processes: int) -> None:
    """Returns after SIGTERM or SIGINT."""
    # Forking a process that has threads can leave a lock held for ever.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "rollbook",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=4,
        backpressure=512,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=PATIENCE,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
    )
    server.serve(target_loader=partial(_load_app, os.getpid()), wrap_loader=False)


def _load_app(parent: int) -> Any:
    from forum.app import create_app

    end_with(parent)
    start_logging()
    app = create_app(Site(Settings.read(os.environ)))
    gc.freeze()  # All that is loaded by now stays, so no collection need stop a request to look at it.
    return app
