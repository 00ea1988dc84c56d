"""Describes a request as WSGI does."""

import sys
from wsgiref.types import WSGIEnvironment

from granian.rsgi import Scope

_CONSTANT = {
    "SCRIPT_NAME": "",
    "wsgi.errors": sys.stderr,
    "wsgi.multiprocess": True,
    "wsgi.multithread": True,
    "wsgi.run_once": False,
    "wsgi.version": (1, 0),
}
_UNPREFIXED = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


def environ_of(scope: Scope) -> WSGIEnvironment:
    """All but the body."""
    name, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        **_CONSTANT,
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": name,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "wsgi.url_scheme": scope.scheme,
    }
    headers = scope.headers.items()
    # The server lists a header that isn't ASCII, but gives no value for it. `forum.web.headers` refuses it.
    unreadable = set(scope.headers.keys()).difference(dict(headers))
    for header, value in (*headers, *((each, "") for each in unreadable)):
        # Or X_Forwarded_For, which a proxy passes on untouched, would count as X-Forwarded-For.
        if "_" not in header:
            key = _UNPREFIXED.get(header) or f"HTTP_{header.upper().replace('-', '_')}"
            joint = "; " if header == "cookie" else ","
            environ[key] = f"{environ[key]}{joint}{value}" if key in environ else value
    if scope.authority:
        environ["HTTP_HOST"] = scope.authority
    return environ
