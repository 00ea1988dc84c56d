from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.projections.story import STORY
from events.reading.posts import see_posts
from events.reading.threads import find_post
from forum.hosting.admin.access import signed_in_admin
from forum.hosting.moderation import reports
from forum.hosting.moderation.evidence import evidence_for, picture_in
from forum.hosting.moderation.log import read_log
from forum.notices.reports.waiting import (
    ModerationReport,
    find_report,
    open_reports,
)
from forum.play.directory.listings import listing_of
from forum.web.context import number_in, signed_in, site, view_game
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref
from forum.web.submission import chosen, form_page, typed

pages = Blueprint("moderation", __name__)

_THANKS = "Thank you. The site's admins have your report."


@pages.route("/posts/<ref:post>/report", methods=["GET", "POST"])
@limited("ask")
def report_post(post: Ref) -> ResponseReturnValue:
    account = signed_in()

    def submit() -> str:
        reports.report_post(site(), account, post.game, post.number, typed("text"))
        flash(_THANKS)
        return url_for("posts.permalink", post=post)

    def show(error: str) -> str:
        with view_game(post.game, STORY) as seen:
            shown = see_posts(seen, [find_post(seen, post.number)])[0]
        return render_template("hosting/moderation/new.html", game_id=post.game, post=shown, error=error)

    return form_page(submit, show)


@pages.route("/directory/<game:game>/report", methods=["GET", "POST"])
@limited("ask")
def report_listing(game: str) -> ResponseReturnValue:
    account = signed_in()

    def submit() -> str:
        reports.report_listing(site(), account, game, typed("text"))
        flash(_THANKS)
        return url_for("directory.browse")

    def show(error: str) -> str:
        with site().database.read() as con:
            blurb = listing_of(site(), con, account.id, game).blurb
        return render_template("hosting/moderation/new.html", blurb=blurb, post=None, error=error)

    return form_page(submit, show)


@pages.get("/admin")
def queue() -> str:
    signed_in_admin()
    with site().database.read() as con:
        return render_template("hosting/moderation/queue.html", reports=open_reports(con))


@pages.route("/admin/reports/<code:report>", methods=["GET", "POST"])
@slow("views")
def settle(report: str) -> ResponseReturnValue:
    admin, found = signed_in_admin(), for_admin(report)

    def submit() -> str:
        outcome = chosen("outcome", reports.ReportOutcome)
        reports.settle(site(), admin, found, outcome, typed("text"))
        flash("The report is settled.")
        # The report's own link to ban its subject is gone, and the log has another.
        return url_for("moderation.log" if outcome == "take-down" else "moderation.queue")

    def show(error: str) -> str:
        evidence = evidence_for(site(), found)
        return render_template("hosting/moderation/report.html", report=found, evidence=evidence, error=error)

    return form_page(submit, show)


@pages.get("/admin/reports/<code:report>/pictures/<number:number>")
def picture(report: str, number: int) -> Response:
    return Response(picture_in(site(), for_admin(report), number), mimetype="image/webp")


@pages.get("/admin/log")
def log() -> str:
    signed_in_admin()
    with site().database.read() as con:
        return render_template(
            "hosting/moderation/log.html", entries=read_log(con, number_in(request.args, "before"))
        )


def for_admin(report: str) -> ModerationReport:
    signed_in_admin()
    with site().database.read() as con:
        return find_report(con, report)
