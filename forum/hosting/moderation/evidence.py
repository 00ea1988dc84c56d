"""What a report is about. An admin is in no game's audiences, so they borrow its reporter's eyes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup
from msgspec.structs import replace

from events.errors import Missing
from events.game.reader import Reader
from events.projections.builds import live_builds
from events.projections.catch_up import catch_up
from events.projections.story import STORY, read_post
from events.reading.pictures import read_picture
from events.reading.posts import SeenPost, see_revision
from events.site import Site
from events.store.log import read_head
from events.store.states import state_at
from events.view import GameView
from events.writing.takedowns import authors_of
from forum.notices.reports.waiting import ModerationReport
from forum.play.games.blurbs import Blurb, blurb_of


class Evidence(NamedTuple):
    blurb: Blurb
    post: SeenPost | None
    html: Markup
    accused: dict[str, str]
    """The names of the post's authors or the game's GMs, by account."""


def evidence_for(site: Site, report: ModerationReport) -> Evidence:
    with _as_reported(site, report) as view:
        blurb, accused = blurb_of(view), _accused(view, report)
        if not report.post:
            return Evidence(blurb, None, Markup(), accused)
        post = _reported_post(view, report)
        html = str(get_template_attribute("play/posts/_post.html", "body")(report.game, post))
        html = html.replace(f'="/images/{report.game}-', f'="{_pictures_of(report)}')
        return Evidence(blurb, post, Markup(html), accused)


def account_to_blame(site: Site, report: ModerationReport) -> str:
    """That of the post's author, unless it has several, or of the game's first GM."""
    with _as_reported(site, report) as view:
        accused = _accused(view, report)
    return "" if report.post and len(accused) > 1 else next(filter(None, accused), "")


def picture_in(site: Site, report: ModerationReport, number: int) -> bytes:
    if f'<img src="{_pictures_of(report)}{number}"' not in evidence_for(site, report).html:
        raise Missing
    with _as_reported(site, report) as view:
        return read_picture(view, number).webp


def _accused(view: GameView, report: ModerationReport) -> dict[str, str]:
    game = view.state.game
    seats = authors_of(view, report.post) if report.post else game.gms
    return {game.members[seat].account: view.member_name(seat) for seat in seats}


@contextmanager
def _as_reported(site: Site, report: ModerationReport) -> Iterator[GameView]:
    """The game as it stood then, so that editing or deleting hides nothing, and a new role shows no more."""
    catch_up(site, report.game, [STORY])
    with site.database.read() as con:
        view = GameView(site, con, read_head(con, report.game), live_builds(con, report.game), "")
        view.state = state_at(con, view.head, report.size)
        seat = view.state.game.member_of(report.reporter)
        yield view.seen_by(Reader(view.state, seat.id if seat else 0))


def _reported_post(view: GameView, report: ModerationReport) -> SeenPost:
    if (post := read_post(view.con, view.build(STORY), report.post)) is None:
        raise Missing
    revision = max(at for at in [*post.earlier, post.revision.event] if at < report.size)
    # What came of its tags may have changed since, so only the dice that had fallen are shown.
    acts = [replace(act, told=[]) for act in post.acts if act.event not in view.state.game.pending]
    deleted_by = post.deleted_by if post.id in view.state.game.deleted else 0
    return see_revision(view, replace(post, acts=acts, deleted_by=deleted_by), revision)


def _pictures_of(report: ModerationReport) -> str:
    return f"/admin/reports/{report.id}/pictures/"
