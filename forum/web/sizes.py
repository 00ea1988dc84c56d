"""How large a request may be."""

from collections.abc import Callable
from typing import IO, Any, TypeVar

from flask import Flask, Request, request

from events.disk import ScratchFile
from forum.web.context import site

V = TypeVar("V", bound=Callable[..., Any])

LARGEST_REQUEST = 2_000_000


def accepts(size: int) -> Callable[[V], V]:
    """Lets a view take a larger body than the rest. Goes beneath its route or its `call`."""

    def mark(view: V) -> V:
        vars(view)["largest_request"] = size
        return view

    return mark


class _Request(Request):
    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        """Werkzeug's hook for where a form's files are kept."""
        return ScratchFile(site().settings.data)


def install(app: Flask) -> None:
    app.request_class = _Request
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)

    # This runs before the CSRF check, which is the first thing to read the body.
    @app.url_value_preprocessor
    def widen(endpoint: str | None, _: object) -> None:
        if size := getattr(app.view_functions.get(endpoint or ""), "largest_request", None):
            request.max_content_length = size
