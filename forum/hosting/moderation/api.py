from typing import Annotated

from flask import url_for
from msgspec import Meta, Struct

from forum.hosting.admin.access import signed_in_admin
from forum.hosting.moderation import reports
from forum.hosting.moderation.evidence import evidence_for
from forum.hosting.moderation.log import read_log
from forum.hosting.moderation.reports import ReportOutcome
from forum.hosting.moderation.views import for_admin
from forum.notices.reports.waiting import (
    ModerationReport,
    open_reports,
)
from forum.web.api import call
from forum.web.context import absolute, signed_in, site
from forum.web.limits.declaring import limited, slow
from forum.web.refs import Ref


class NewReport(Struct):
    text: str


class ReportOut(Struct):
    id: str
    reporter: str
    game: str
    post: str | None
    text: str
    created: int


class ReportList(Struct):
    reports: list[ReportOut]


class EvidenceOut(Struct):
    report: ReportOut
    game_name: str
    about: str
    """A reported listing's description."""
    html: str
    """A reported post, as its reporter saw it."""
    accused: dict[str, str]


class Settlement(Struct):
    outcome: ReportOutcome
    note: str = ""


class LogPage(Struct):
    before: Annotated[int, Meta(ge=0, le=999_999_999)] = 0


class DeedOut(Struct):
    number: int
    time: int
    admin: str
    deed: str
    subject: str
    reason: str
    subject_id: str | None
    """The account of `subject`, while it exists."""


class ModerationLog(Struct):
    entries: list[DeedOut]
    next: str | None


@call("POST", "/posts/<ref:post>/reports", 204)
@limited("ask")
def report_post(post: Ref, body: NewReport) -> None:
    """Report a post to the site's admins, who will see it as you do, with any whisper in it to you."""
    reports.report_post(site(), signed_in(), post.game, post.number, body.text)


@call("POST", "/directory/<game:game>/reports", 204)
@limited("ask")
def report_listing(game: str, body: NewReport) -> None:
    """Report a game's listing to the site's admins."""
    reports.report_listing(site(), signed_in(), game, body.text)


@call("GET", "/admin/reports")
def list_reports() -> ReportList:
    """List the oldest hundred reports that wait for an admin."""
    signed_in_admin()
    with site().database.read() as con:
        return ReportList([_report_out(report) for report in open_reports(con)])


@call("GET", "/admin/reports/<code:report>")
def show_report(report: str) -> EvidenceOut:
    """Get a report, with what its reporter could see of its subject."""
    found = for_admin(report)
    blurb, post, html, accused = evidence_for(site(), found)
    return EvidenceOut(_report_out(found), blurb.name, "" if post else blurb.about, str(html), accused)


@call("POST", "/admin/reports/<code:report>", 204)
@slow("views")
def settle(report: str, body: Settlement) -> None:
    """Settle a report. A takedown erases a post's text for good, or makes a game private and unlisted."""
    reports.settle(site(), signed_in_admin(), for_admin(report), body.outcome, body.note)


@call("GET", "/admin/log")
def show_log(query: LogPage) -> ModerationLog:
    """Read the moderation log, newest first."""
    signed_in_admin()
    with site().database.read() as con:
        entries = [DeedOut(*entry) for entry in read_log(con, query.before)]
    oldest = entries[-1].number if entries else 1
    return ModerationLog(
        entries, absolute(url_for("api.moderation_show_log", before=oldest)) if oldest > 1 else None
    )


def _report_out(report: ModerationReport) -> ReportOut:
    post = str(Ref(report.game, report.post)) if report.post else None
    return ReportOut(report.id, report.reporter_name, report.game, post, report.text, report.created)
