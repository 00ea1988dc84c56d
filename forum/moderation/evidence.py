"""What a report is about. An admin is in no game's audiences, so they borrow its reporter's eyes."""

from typing import NamedTuple

from msgspec.structs import replace

from events.errors import Missing
from events.game.reader import Reader
from events.projections.builds import live_builds
from events.projections.catch_up import catch_up
from events.projections.story import STORY, read_post
from events.reading.posts import SeenPost, see_revision
from events.site import Site
from events.store.log import read_head
from events.store.states import state_at
from events.visit import Visit
from forum.games.blurbs import Blurb, blurb_of
from forum.moderation.reports import Report


class Evidence(NamedTuple):
    blurb: Blurb
    post: SeenPost | None
    accused: dict[str, str]
    """The names of the post's author or the game's GMs, by account."""


def evidence_for(site: Site, report: Report) -> Evidence:
    """As it stood when it was reported, so that editing or deleting it hides nothing."""
    catch_up(site, report.game, [STORY])
    with site.database.read() as con:
        visit = Visit(site, con, read_head(con, report.game), live_builds(con, report.game), "")
        visit.state = state_at(con, visit.head, report.size)
        members = visit.state.game.members
        seat = visit.state.game.member_of(report.reporter)
        visit.reader = Reader(visit.state, seat.id if seat else 0)
        blurb = blurb_of(visit)
        if not report.post:
            gms = [member.account for member in members.values() if member.role == "gm"]
            return Evidence(blurb, None, dict(zip(gms, blurb.gms, strict=True)))
        if (post := read_post(con, visit.build(STORY), report.post)) is None:
            raise Missing
        revision = max(at for at in [*post.earlier, post.revision.event] if at < report.size)
        # What came of its tags may have changed since, so only the rolls that were finished are shown.
        acts = [replace(act, told=[]) for act in post.acts if act.event not in visit.state.game.pending]
        deleted_by = post.deleted_by if post.id in visit.state.game.deleted else 0
        seen = see_revision(visit, replace(post, acts=acts, deleted_by=deleted_by), revision)
        return Evidence(blurb, seen, {members[post.member].account: seen.author})
