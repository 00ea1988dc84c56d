"""Serves the styles and scripts, joined and minified at first use, at an address that changes with them."""

import gzip
import json
import subprocess
import sys
import threading
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path

from flask import Blueprint, Response, abort, request

from forum.web.linking import Linker

pages = Blueprint("assets", __name__)

BUNDLES = {
    "js/page.js": ["js/page.js"],
    # Other pages import from this one, so no module in it may do anything by being loaded.
    "js/game.js": [
        "js/dice/send.js",
        "js/dice/ticks.js",
        "js/dice/checking.js",
        "js/signing/authors.js",
        "js/composer/upload.js",
    ],
    "js/thread.js": ["js/thread.js"],
}
NOT_IN_THREADS = {
    *("archive", "builder", "copyable", "desk", "manual", "members", "passkeys", "preset"),
    *("roll-table", "search", "steps", "waiting"),
}
"""The stylesheets that `thread.css` leaves out."""

_STATIC = Path(__file__).parent.parent / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
_building = threading.Lock()


def _named(*patterns: str) -> dict[str, Path]:
    found = (path for pattern in patterns for path in sorted(_STATIC.glob(pattern)))
    return {path.relative_to(_STATIC).as_posix(): path for path in found}


@cache
def linker() -> Linker:
    return Linker({name: path.read_text("utf-8") for name, path in _named("js/**/*.js").items()}, BUNDLES)


@cache
def _texts() -> dict[str, str]:
    # The foundations come first, so that a component's rules win over them.
    sheets = {path: path.read_text("utf-8") for path in _named("css/base/*.css", "css/*.css").values()}
    return linker().files() | {
        "site.css": "".join(sheets.values()),
        "thread.css": "".join(text for path, text in sheets.items() if path.stem not in NOT_IN_THREADS),
        **{name: path.read_text("utf-8") for name, path in _named("*.js").items()},
    }


@cache
def _pictures() -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in _named("**/*.svg", "**/*.png").items()}


def _minifier() -> list[str]:
    """Its version, where it is installed. It has no build for Apple silicon."""
    return [each.version for each in distributions(name="tdewolff-minify")]


@cache
def _version() -> str:
    made_from = json.dumps([_texts(), _minifier()]).encode()
    return sha256(made_from + b"".join(_pictures().values())).hexdigest()[:10]


@cache
def _minified() -> dict[str, bytes]:
    if not _minifier():
        return {name: text.encode() for name, text in _texts().items()}
    program = [sys.executable, "-P", str(Path(__file__).with_name("minifying.py"))]
    done = subprocess.run(program, input=json.dumps(_texts()).encode(), stdout=subprocess.PIPE, check=True)
    return {name: text.encode() for name, text in json.loads(done.stdout).items()}


def content(name: str) -> bytes:
    with _building:
        return _pictures().get(name) or _minified()[name]


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(content(name), mtime=0)


def stylesheet() -> str:
    return _texts()["site.css"]


def asset_url(name: str) -> str:
    """For a module, that of the file which holds it."""
    return f"/assets/{_version()}/{linker().file_of.get(name, name)}"


@pages.get("/assets/<code:version>/<path:name>")
def asset(version: str, name: str) -> Response:
    # Two versions' scripts don't fit together, so a page from before an upgrade is refused the new ones.
    if (name not in _texts() and name not in _pictures()) or (name.endswith(".js") and version != _version()):
        abort(404)
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(_zipped(name) if zipped else content(name), mimetype=_TYPES[Path(name).suffix])
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if version == _version() else "no-cache"
    response.headers["Vary"] = "Accept-Encoding"
    if zipped:
        response.headers["Content-Encoding"] = "gzip"
    return response
