"""Finds unread posts: those by others that an account has not been shown, and has something to read in."""

from collections.abc import Sequence

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy import bindparam as given

from events.projections.builds import builds
from events.projections.story import STORY, posts, threads
from events.visit import Visit
from forum.unread.marks import NO_END
from forum.unread.tables import gaps
from rules.audience import key

_GROUPS = (threads.c.build, threads.c.id, threads.c.last_time, posts.c.member, posts.c.audience)
_THEIRS = (gaps.c.account == given("account"), gaps.c.game == builds.c.game, gaps.c.thread == threads.c.id)
_IN_A_GAP = (
    posts.c.build == threads.c.build,
    posts.c.thread == threads.c.id,
    posts.c.place >= sa.func.coalesce(gaps.c.start, 0),
    posts.c.place < sa.func.coalesce(gaps.c.stop, NO_END),
)
# Joining the posts last and outwardly keeps both engines from reading the ones that are in no gap.
_UNREAD = (
    sa.select(*_GROUPS, sa.func.count(posts.c.id), sa.func.min(posts.c.id))
    .join_from(threads, builds, builds.c.id == threads.c.build)
    .outerjoin(gaps, sa.and_(*_THEIRS))
    .outerjoin(posts, sa.and_(*_IN_A_GAP))
    .where(threads.c.build.in_(given("builds", expanding=True)))
    .group_by(*_GROUPS)
)


class Unread(Struct):
    game: str
    thread: int
    title: str
    count: int
    first_post: int
    last_time: int


def unread_threads(con: sa.Connection, account: str, visits: Sequence[Visit]) -> list[Unread]:
    """The threads with unread posts in the games of `visits`, the latest first."""
    by_build = {visit.build(STORY): visit for visit in visits}
    found: dict[int, dict[int, Unread]] = {}
    rows = con.execute(_UNREAD, {"account": account, "builds": list(by_build)}).all()
    for build, thread, last_time, member, audience, count, first in rows:
        game, reader = by_build[build].id, by_build[build].reader
        if count and member != reader.member and reader.sees(key("thread", thread)) and reader.sees(audience):
            unread = found.setdefault(build, {}).setdefault(
                thread, Unread(game, thread, "", 0, first, last_time)
            )
            unread.count, unread.first_post = unread.count + count, min(unread.first_post, first)
    for build, in_game in found.items():
        visit = by_build[build]
        visit.lexicon.preload(visit.thread(thread).title for thread in in_game)
        for thread, unread in in_game.items():
            unread.title = visit.title(visit.thread(thread))
    every = (unread for in_game in found.values() for unread in in_game.values())
    return sorted(every, key=lambda unread: (unread.last_time, unread.first_post), reverse=True)
