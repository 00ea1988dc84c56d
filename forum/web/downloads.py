"""Answers that may be too large to keep in memory."""

from collections.abc import Callable
from typing import IO

from flask import Response, send_file

from events.disk import ScratchFile
from forum.web.context import site


def download(write: Callable[[IO[bytes]], None], kind: str, name: str | None = None) -> Response:
    """By way of a nameless file, so that a slow reader holds neither memory nor the database.

    With a `name`, a browser saves it.
    """
    file = ScratchFile(site().settings.data)
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    size = file.tell()
    file.seek(0)
    response = send_file(file, kind, as_attachment=bool(name), download_name=name, conditional=False)
    response.content_length = size
    response.headers["Cache-Control"] = "private, no-store"
    return response
