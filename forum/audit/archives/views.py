from base64 import b64encode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.archive.importing import import_archive
from events.audit.schedule import latest_audit
from events.errors import Missing, Unreadable
from forum.audit.archives import seats
from forum.audit.archives.audits import ask_for_audit, audit_for
from forum.audit.archives.downloads import LARGEST_UPLOAD, archive_file, story_file
from forum.people.accounts.browsers import require_not_banned_here, start_session
from forum.people.accounts.registration import register_invited, registration_mode
from forum.web.context import actor, signed_in, site, view_game, visitor
from forum.web.limits.declaring import limited
from forum.web.sizes import accepts
from forum.web.submission import form_page, typed
from rules.refusal import Refused

pages = Blueprint("archives", __name__)


@pages.get("/games/<game:game>/archive")
def archive(game: str) -> str:
    account = visitor()
    admin = bool(account and account.admin)
    try:
        with view_game(game) as seen:
            return render_template(
                "audit/archives/archive.html",
                game=seen,
                key=b64encode(seen.state.game.key).decode(),
                audit=latest_audit(seen.con, game) if seen.reader.gm or admin else None,
                seats=seats.empty_seats(seen) if seen.reader.gm else [],
            )
    except (Missing, Unreadable):
        if not (account and admin):
            raise
        return render_template("audit/archives/outside.html", audit=audit_for(site(), game, account))


@pages.get("/games/<game:game>/export")
@limited("export", reads=True)
def export_log(game: str) -> ResponseReturnValue:
    return archive_file(game)


@pages.get("/games/<game:game>/export/story")
@limited("export", reads=True)
def export_story(game: str) -> ResponseReturnValue:
    return story_file(game)


@pages.post("/games/<game:game>/audit")
@limited("export")
def audit(game: str) -> ResponseReturnValue:
    ask_for_audit(site(), game, signed_in())
    flash("The game will be audited shortly.")
    return redirect(url_for("archives.archive", game=game, _anchor="audit"), 303)


@pages.route("/games/import", methods=["GET", "POST"])
@accepts(LARGEST_UPLOAD)
@limited("export")
def import_game() -> ResponseReturnValue:
    account = signed_in()

    def submit() -> str:
        if not (upload := request.files.get("archive")):
            raise Refused("Choose the archive's file first.")
        game = import_archive(site(), upload.stream, account.id, account.name).game
        flash("The archive passed its audit, and the game is here.")
        return url_for("archives.archive", game=game)

    def show(error: str) -> str:
        return render_template(
            "audit/archives/import.html", error=error, megabytes=LARGEST_UPLOAD // 1_000_000
        )

    return form_page(submit, show)


@pages.post("/games/<game:game>/seats/<number:member>")
def make_link(game: str, member: int) -> ResponseReturnValue:
    seats.make_link(actor(game), member)
    return redirect(url_for("archives.archive", game=game, _anchor="seats"), 303)


@pages.route("/seats/<code:code>", methods=["GET", "POST"])
@limited("register", guests_only=True)
def claim(code: str) -> ResponseReturnValue:
    offered = seats.offered(site(), code)

    def submit() -> str:
        if (account := visitor()) is None:
            require_not_banned_here()
            account = register_invited(site(), typed("username"), typed("password"))
            start_session(account)
        game = seats.claim(site(), code, account)
        return url_for("threads.index", game=game)

    def show(error: str) -> str:
        with site().database.read() as con:
            closed = registration_mode(con) == "closed"
        return render_template("audit/archives/claim.html", offered=offered, closed=closed, error=error)

    return form_page(submit, show)
