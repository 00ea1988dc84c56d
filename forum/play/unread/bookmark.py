"""Where a member stands in the thread that they have open."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.projections.posts import Post
from events.projections.story import STORY, posts
from events.store.queries import Query
from events.view import GameView
from forum.play.unread.marks import NO_END, THEIRS
from forum.play.unread.tables import gaps
from rules.audience import TABLE


def _audiences(start: sa.ColumnElement[int], stop: sa.ColumnElement[int]) -> sa.ColumnElement[str]:
    """Of others' posts in a run of places, less the open page. One post for everyone ends the search."""
    wanted = (
        posts.c.build == given("build"),
        posts.c.thread == given("thread"),
        posts.c.place >= start,
        posts.c.place < stop,
        sa.not_(posts.c.place.between(given("first"), given("last"))),
        posts.c.member != given("member"),
    )
    joined = sa.select(sa.func.aggregate_strings(posts.c.audience, " ")).where(*wanted)
    open_post = sa.exists().where(*wanted, posts.c.audience == TABLE)
    return sa.case((open_post, TABLE), else_=joined.scalar_subquery())


_NONE, _ALL = sa.literal(0), sa.literal(NO_END)
_GAPS = Query(
    sa.union_all(
        sa.select(gaps.c.start, gaps.c.stop, _audiences(gaps.c.start, gaps.c.stop)).where(*THEIRS),
        sa.select(_NONE, _ALL, _audiences(_NONE, _ALL)).where(~sa.exists().where(*THEIRS)),
    )
)


class Bookmark(NamedTuple):
    fresh: Sequence[int] = ()
    """The ids of the unread posts on the page."""
    elsewhere: bool = False
    """Another page has unread posts."""


def read_bookmark(view: GameView, thread: int, page: Sequence[Post]) -> Bookmark:
    if not page:
        return Bookmark()
    reader = view.reader
    asked = {"account": view.account, "game": view.id, "build": view.build(STORY), "thread": thread}
    rows = _GAPS.all(
        view.con, asked | {"member": reader.member, "first": page[0].place, "last": page[-1].place}
    )
    unshown = (post for post in page if any(start <= post.place < stop for start, stop, _ in rows))
    return Bookmark(
        [post.id for post in unshown if post.member != reader.member and reader.sees(post.audience)],
        any(reader.sees(audience) for _, _, audiences in rows for audience in (audiences or "").split()),
    )
