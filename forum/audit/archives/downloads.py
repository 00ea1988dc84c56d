"""A game's archive and its story, as files to save."""

from collections.abc import Callable
from functools import partial
from typing import IO

from flask import Response

from events.archive.export import write_archive
from events.projections.story import STORY
from events.view import GameView
from forum.audit.archives.story import write_story
from forum.web.context import view_game
from forum.web.downloads import download

LARGEST_UPLOAD = 50_000_000
ARCHIVE_TYPE = "application/x-ndjson"


def archive_file(game: str) -> Response:
    return _download(game, write_archive, f"rollbook-{game}.jsonl", ARCHIVE_TYPE)


def story_file(game: str) -> Response:
    return _download(game, write_story, f"rollbook-{game}.html", "text/html")


def _download(game: str, write: Callable[[GameView, IO[bytes]], None], name: str, kind: str) -> Response:
    with view_game(game, STORY) as seen:
        return download(partial(write, seen), kind, name)
