"""Serves the stylesheets, joined into one, and the scripts, under an address that changes when they do."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Response, abort, request

pages = Blueprint("assets", __name__)

_STATIC = Path(__file__).parent.parent / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def _files() -> dict[str, bytes]:
    # The foundations come first, so that a component's rules win over them.
    sheets = sorted(_STATIC.glob("css/base/*.css")) + sorted(_STATIC.glob("css/*.css"))
    others = sorted([*_STATIC.rglob("*.js"), *_STATIC.rglob("*.svg")])
    files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in others}
    return files | {"site.css": b"".join(sheet.read_bytes() for sheet in sheets)}


@cache
def _version() -> str:
    return sha256(b"".join(_files().values())).hexdigest()[:10]


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(_files()[name])


def stylesheet() -> str:
    return _files()["site.css"].decode()


def asset_url(name: str) -> str:
    return f"/assets/{_version()}/{name}"


@pages.get("/assets/<code:version>/<path:name>")
def asset(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(_zipped(name) if zipped else _files()[name], mimetype=_TYPES[Path(name).suffix])
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if version == _version() else "no-cache"
    response.headers["Vary"] = "Accept-Encoding"
    if zipped:
        response.headers["Content-Encoding"] = "gzip"
    return response
