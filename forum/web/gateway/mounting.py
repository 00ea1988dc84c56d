"""Readies a process of the web server to serve the app through the gateway."""

import resource
import sys
from wsgiref.types import WSGIApplication

from granian.rsgi import HTTPProtocol, Scope, impl

from events.site import Site
from forum.web.gateway.exchange import Gateway
from forum.web.limits.turns import Traffic

MOST_FILES = 10_240
"""Each client that is slow has a socket, and may have a file. This many is the most that macOS gives."""


class _Unwrapped(impl.SyncRSGIApp):
    def on_request(self, proto: HTTPProtocol, scope: Scope) -> None:
        self._inner.on_request(proto, scope)


def mount(app: WSGIApplication, site: Site) -> Gateway:
    """Gives what Granian should serve, as RSGI on threads."""
    # Granian's own adapter turns its callbacks into waits, and ends a request when its first thread returns.
    impl.SyncRSGIApp = _Unwrapped  # type: ignore[misc]
    # A page gives up the interpreter for each row that it reads, and slow work keeps it this long each time.
    sys.setswitchinterval(0.001)
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < MOST_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (MOST_FILES if most < 0 else min(most, MOST_FILES), most))
    # With SQLite there is no database server to wait for, so threads would only take the interpreter from
    # each other.
    return Gateway(app, site.settings.data, Traffic(in_turn=site.database.sqlite))
