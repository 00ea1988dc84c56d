"""Reports of a post or a listing, which wait until an admin settles them."""

import secrets
import time
from collections.abc import Callable
from typing import Literal

import sqlalchemy as sa

from events.projections.story import STORY
from events.reading.threads import find_post
from events.site import Site
from events.store.database import insert_new
from events.store.log import read_head
from events.view import open_view
from events.writing import takedowns
from events.writing.limits import paragraphs
from events.writing.writer import Actor, Writer
from forum.hosting.moderation.evidence import account_to_blame
from forum.hosting.moderation.log import log_deed
from forum.notices.reports.tables import reports
from forum.notices.reports.waiting import ModerationReport, find_report
from forum.people.accounts.tables import accounts
from forum.people.inbox.inbox import key_for, notify, retract
from forum.play.directory.listings import listing_of
from forum.web.account import Account
from rules.refusal import Refused

LONGEST = 2000

ReportOutcome = Literal["dismiss", "take-down"]


def report_post(site: Site, reporter: Account, game: str, post: int, text: str) -> None:
    with open_view(site, game, reporter.id, STORY) as view:
        find_post(view, post)
        size = view.state.size
    _file(site, reporter, game, post, size, text)


def report_listing(site: Site, reporter: Account, game: str, text: str) -> None:
    with site.database.read() as con:
        listing_of(site, con, reporter.id, game)
        size = read_head(con, game).tree.size
    _file(site, reporter, game, 0, size, text)


def settle(site: Site, admin: Account, report: ModerationReport, outcome: ReportOutcome, note: str) -> None:
    """The report goes, and with it the admins' sight of the post. A takedown settles all of its reports."""
    note = paragraphs(note, "A note", LONGEST)
    what = f"post {report.game}-{report.post}" if report.post else f"game {report.game}"
    accused = account_to_blame(site, report) if outcome == "take-down" else ""
    take_down: Callable[[Writer], None] = takedowns.unlist
    if outcome == "take-down" and report.post:
        take_down = takedowns.PostEraser(site, report.game, report.post).erase

    def decide(writer: Writer) -> None:
        find_report(writer.con, report.id)
        settled, deed = reports.c.id == report.id, f"dismissed a report of {what}"
        if outcome == "take-down":
            settled = sa.and_(reports.c.game == report.game, reports.c.post == report.post)
            deed = f"erased {what}" if report.post else f"unlisted {what}"
            take_down(writer)
        for each in writer.con.scalars(reports.delete().where(settled).returning(reports.c.id)).all():
            retract(writer.con, report.game, "report", key_for(each))
        log_deed(writer.con, admin, deed, accused, note)

    Actor(site, report.game, "").write("settle", decide)


def _file(site: Site, reporter: Account, game: str, post: int, size: int, text: str) -> None:
    if not (text := paragraphs(text, "A report", LONGEST)):
        raise Refused("Say what is wrong, so that an admin knows what to look for.")
    report = secrets.token_hex(8)
    row = {"id": report, "reporter": reporter.id, "game": game, "post": post, "size": size}
    with site.database.write() as con:
        if not insert_new(con, reports, row | {"text": text, "created": int(time.time())}):
            raise Refused("You have reported this already, and an admin has yet to look at it.")
        admins = con.scalars(sa.select(accounts.c.id).where(accounts.c.admin, accounts.c.id != reporter.id))
        notify(con, admins.all(), game, "report", key_for(report))
