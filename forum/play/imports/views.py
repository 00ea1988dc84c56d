from zoneinfo import available_timezones

from flask import Blueprint, Response, after_this_request, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from events.imports.bundle import LARGEST_EXPORT
from events.imports.recording import require_importer
from events.imports.summary import ImportOptions
from events.reading.games import view_own_games
from events.view import GameView
from forum.play.imports import jobs, preview
from forum.play.imports.jobs import ImportJob
from forum.web.context import actor, signed_in, site, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.sizes import accepts
from forum.web.submission import form_page, typed
from rules.refusal import Refused

pages = Blueprint("imports", __name__)


@pages.app_template_global()
def games_to_import_into() -> dict[str, str]:
    with site().database.read() as con:
        own = view_own_games(site(), con, signed_in().id)
        return {seen.id: seen.name for seen in own if seen.reader.gm and not seen.state.game.options.archived}


@pages.route("/games/<game:game>/threads/import", methods=["GET", "POST"])
@accepts(LARGEST_EXPORT)
@limited("export")
def upload(game: str) -> ResponseReturnValue:
    def submit() -> str:
        with view_game(game) as seen:
            require_importer(seen)
        export, pictures = request.files.get("export"), request.files.get("pictures")
        if not export:
            raise Refused("Choose the export's file first.")
        options = ImportOptions(file_name=(export.filename or "")[:200])
        job = jobs.upload(
            actor(game), export.stream, pictures.stream if pictures else None, options, preview=True
        )
        return url_for("imports.show", game=game, number=job)

    def show(error: str) -> str:
        with view_game(game) as seen:
            return render_template(
                "play/imports/upload.html",
                game=seen,
                error=error,
                jobs=jobs.jobs_in(seen),
                megabytes=LARGEST_EXPORT // 1_000_000,
            )

    return form_page(submit, show)


@pages.route("/games/<game:game>/imports/<number:number>", methods=["GET", "POST"])
@slow("views")
def show(game: str, number: int) -> ResponseReturnValue:
    here = url_for("imports.show", game=game, number=number)

    def submit() -> str:
        with view_game(game) as seen:
            if (job := jobs.find_job(seen, number)).stage != "waiting":
                return here
            summary = jobs.summary_for(seen, job)
            options = job.options if summary.questions else preview.asked_options(seen, summary, job.options)
        if summary.questions:
            answers = {question.choice: typed(question.choice).strip() for question in summary.questions}
            jobs.set_options(
                actor(game), number, replace(options, choices=replace(options.choices, **answers)), "reading"
            )
            return here
        starts = typed("step") == "import"
        jobs.set_options(
            actor(game), number, preview.with_readers(options), "importing" if starts else "waiting"
        )
        return here if starts else f"{here}#first-posts"

    def draw(error: str) -> str:
        with view_game(game) as seen:
            job = jobs.find_job(seen, number)
            if job.stage == "waiting":
                return _waiting(seen, job, error)
            if job.stage not in jobs.OVER and "still" not in request.args:
                after_this_request(_refreshing)
            return render_template("play/imports/progress.html", game=seen, job=job)

    return form_page(submit, draw)


@pages.post("/games/<game:game>/imports/<number:number>/cancel")
def cancel(game: str, number: int) -> ResponseReturnValue:
    jobs.cancel(actor(game), number)
    flash("The import is cancelled, and its file is removed.")
    return redirect(url_for("imports.upload", game=game), 303)


def _refreshing(response: Response) -> Response:
    response.headers["Refresh"] = "2"
    return response


def _waiting(seen: GameView, job: ImportJob, error: str) -> str:
    summary = jobs.summary_for(seen, job)
    if summary.questions:
        return render_template(
            "play/imports/questions.html",
            game=seen,
            job=job,
            questions=summary.questions,
            zones=["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)],
        )
    options = (preview.asked_options if error else preview.first_options)(seen, summary, job.options)
    seen.preload_names(thread.title for thread in seen.state.game.threads.values())
    return render_template(
        "play/imports/preview.html",
        game=seen,
        job=job,
        error=error,
        summary=summary,
        options=options,
        names=preview.name_rows(seen, summary, options),
        posts=preview.first_posts(seen, summary, options),
    )
