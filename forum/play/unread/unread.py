"""Finds unread posts: those by others that an account has not been shown, and has something to read in."""

from collections.abc import Sequence

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy import bindparam as given

from events.game.state import SECTIONS, ThreadSection
from events.projections.builds import builds
from events.projections.story import NARROW, STORY, posts, seats, threads
from events.view import GameView
from forum.play.unread.marks import NO_END
from forum.play.unread.tables import gaps
from rules.audience import TABLE, key

_THEIRS = (gaps.c.account == given("account"), gaps.c.game == builds.c.game, gaps.c.thread == threads.c.id)
_SEATED = (seats.c.build == builds.c.id, seats.c.account == given("account"), seats.c.role != "gone")
_START, _STOP = sa.func.coalesce(gaps.c.start, 0), sa.func.coalesce(gaps.c.stop, NO_END)
_ME = sa.func.coalesce(seats.c.member, 0)
_IN_THE_GAP = (
    posts.c.build == threads.c.build,
    posts.c.thread == threads.c.id,
    posts.c.place >= _START,
    posts.c.place < _STOP,
)
_OWN = sa.select(sa.func.count()).where(*_IN_THE_GAP, posts.c.member == _ME)
_FIRST_OPEN = (
    sa.select(posts.c.id)
    .where(*_IN_THE_GAP, posts.c.member != _ME, posts.c.audience == TABLE)
    .order_by(posts.c.place)
    .limit(1)
)
_EACH_GAP = (
    sa.select(threads.c.build, threads.c.id)
    .join_from(threads, builds, builds.c.id == threads.c.build)
    .outerjoin(gaps, sa.and_(*_THEIRS))
    .outerjoin(seats, sa.and_(*_SEATED))
    .where(threads.c.build.in_(given("builds", expanding=True)), threads.c.posts > _START)
)
_SIZES = _EACH_GAP.add_columns(
    threads.c.last_time, threads.c.posts, _START, _STOP, _OWN.scalar_subquery(), _FIRST_OPEN.scalar_subquery()
)
# Joining the posts last and outwardly keeps both engines from reading the ones that are in no gap.
_NARROW = (
    _EACH_GAP.add_columns(posts.c.audience, sa.func.count(posts.c.id), sa.func.min(posts.c.id))
    .outerjoin(posts, sa.and_(*_IN_THE_GAP, posts.c.member != _ME, sa.text(NARROW)))
    .group_by(threads.c.build, threads.c.id, posts.c.audience)
)


class Unread(Struct):
    game: str
    thread: int
    title: str
    count: int
    first_post: int
    last_time: int
    section: ThreadSection = "story"


def unread_threads(con: sa.Connection, account: str, views: Sequence[GameView]) -> list[Unread]:
    """The threads with unread posts in the games of `views`: by section, and the latest first."""
    by_build = {view.build(STORY): view for view in views}
    asked = {"account": account, "builds": list(by_build)}
    counted: dict[tuple[int, int], Unread] = {}
    for build, thread, last_time, size, start, stop, own, first in con.execute(_SIZES, asked).all():
        unread = counted.setdefault(
            (build, thread), Unread(by_build[build].id, thread, "", 0, NO_END, last_time)
        )
        unread.count += min(stop, size) - start - own
        unread.first_post = min(unread.first_post, first or NO_END)
    for build, thread, audience, count, first in con.execute(_NARROW, asked).all():
        unread = counted[build, thread]
        if count and by_build[build].reader.sees(audience):
            unread.first_post = min(unread.first_post, first)
        else:
            unread.count -= count
    found: dict[int, dict[int, Unread]] = {}
    for (build, thread), unread in counted.items():
        if unread.count and by_build[build].reader.sees(key("thread", thread)):
            found.setdefault(build, {})[thread] = unread
    for build, in_game in found.items():
        view = by_build[build]
        view.texts.preload(view.thread(thread).title for thread in in_game)
        for thread, unread in in_game.items():
            unread.title, unread.section = view.title(view.thread(thread)), view.thread(thread).section
    every = (unread for in_game in found.values() for unread in in_game.values())
    return sorted(every, key=lambda each: (SECTIONS.index(each.section), -each.last_time, -each.first_post))
