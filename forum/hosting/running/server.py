"""Runs the web server."""

import errno
import os
import socket
from functools import partial
from typing import Any

from granian import Granian
from granian.constants import Interfaces, PyRuntimes
from granian.log import LogLevels
from granian.server.mp import WorkerProcess

from events.errors import CannotStart
from forum.hosting.running.children import PATIENCE, START_METHOD, end_with
from forum.hosting.running.loading import loaded_app, loaded_site
from forum.web.gateway.mounting import mount
from forum.web.limits.policy import ORDINARY_THREADS


def require_free(host: str, port: int) -> None:
    """The server shares its port among its own processes, and would share it with a second site too."""
    family, address = _resolved(host)
    try:
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        option = "--host" if error.errno == errno.EADDRNOTAVAIL else "--port"
        raise CannotStart(
            f"Can't listen on {host} port {port} ({os.strerror(error.errno or 0)}). Try another {option}."
        ) from None


def _resolved(host: str) -> tuple[socket.AddressFamily, str]:
    """The server takes only a numeric address. A name that has both kinds gets its IPv4 one."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise CannotStart(f"--host must be an address such as 127.0.0.1 or ::1, not “{host}”.") from None
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, str(address[0])


def run_server(host: str, port: int, processes: int) -> None:
    """Returns after SIGTERM or SIGINT."""
    WorkerProcess._spawn_method = START_METHOD  # Granian has no option for it.
    server = Granian(
        "rollbook",
        address=_resolved(host)[1],
        port=port,
        interface=Interfaces.RSGI,
        py_runtime=PyRuntimes.threading,
        workers=processes,
        blocking_threads=ORDINARY_THREADS,
        backpressure=512,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=PATIENCE,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
    )
    server.serve(target_loader=partial(_load_app, os.getpid()), wrap_loader=False)


def _load_app(parent: int) -> Any:
    end_with(parent)
    return mount(loaded_app(), loaded_site())
