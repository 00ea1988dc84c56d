from typing import IO, Annotated

from flask import url_for
from msgspec import Meta, Struct

from events.imports.bundle import LARGEST_EXPORT
from events.imports.summary import ImportOptions, asked_privacy
from events.transcripts import Choices
from forum.play.imports import jobs
from forum.play.imports.jobs import ImportStage
from forum.web.api import call
from forum.web.context import absolute, actor, view_game
from forum.web.limits.declaring import limited
from forum.web.refs import Ref
from forum.web.sizes import accepts


class ImportQuery(Struct):
    title: str = ""
    """Of a new thread. By default, the file's own."""
    private: bool | None = None
    """A new thread is for the GMs alone, until one changes that. By default, if it was private there."""
    thread: Annotated[int, Meta(ge=0)] | None = None
    """The number of the thread to add to, or 0 for a new one. By default, where an earlier export went."""
    join: bool = False
    """A run of lines by one voice becomes one post."""
    chat: str = ""
    """Which chat or topic, by its id or its name, if the file has several."""
    date_order: str = ""
    """`day-first` or `month-first`, if a CSV file's dates could be either."""
    zone: str = ""
    """Such as `Europe/Paris`, for times that have none. By default, UTC."""
    encoding: str = ""
    """Such as `cp1252`, if a CSV file isn't in Unicode."""


class ImportOut(Struct):
    id: int
    url: str
    """Ask this again until the `status` is `done` or `failed`."""
    status: ImportStage
    done: int
    total: int
    """Messages, or 0 until they are counted."""
    thread: str | None
    posts: int | None
    """Those that were added."""
    warnings: list[str]
    problem: str | None


@call("POST", "/games/<game:game>/threads/import", 202)
@accepts(LARGEST_EXPORT)
@limited("export")
def import_thread(game: str, body: IO[bytes], query: ImportQuery) -> ImportOut:
    """As a GM, import a Discord, Telegram, Discourse or CSV export, or a zip of one with its pictures."""
    choices = Choices(query.chat, query.date_order, query.zone, query.encoding)
    options = ImportOptions(choices, query.title, "", asked_privacy(query.private), query.thread, query.join)
    return show_import(game, jobs.upload(actor(game), body, None, options, preview=False))


@call("GET", "/games/<game:game>/imports/<number:number>")
def show_import(game: str, number: int) -> ImportOut:
    """See how far an import has come. It is forgotten a day after it ends."""
    with view_game(game) as seen:
        job = jobs.find_job(seen, number)
    url, outcome = absolute(url_for("api.imports_show_import", game=game, number=number)), job.outcome
    return ImportOut(
        id=job.id,
        url=url,
        status=job.stage,
        done=job.done,
        total=job.total,
        thread=str(Ref(game, outcome.thread)) if outcome else None,
        posts=outcome.posts if outcome else None,
        warnings=list(outcome.warnings) if outcome else [],
        problem=job.problem or None,
    )


@call("DELETE", "/games/<game:game>/imports/<number:number>", 204)
def cancel_import(game: str, number: int) -> None:
    """Cancel an import that isn't done."""
    jobs.cancel(actor(game), number)
