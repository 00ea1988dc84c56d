"""How large a request may be."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, request

V = TypeVar("V", bound=Callable[..., Any])

LARGEST_REQUEST = 2_000_000


def accepts(size: int) -> Callable[[V], V]:
    """Lets a view take a larger body than the rest. Goes beneath its route or its `call`."""

    def mark(view: V) -> V:
        vars(view)["largest_request"] = size
        return view

    return mark


def install(app: Flask) -> None:
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)

    # This runs before the CSRF check, which is the first thing to read the body.
    @app.url_value_preprocessor
    def widen(endpoint: str | None, _: object) -> None:
        if size := getattr(app.view_functions.get(endpoint or ""), "largest_request", None):
            request.max_content_length = size
