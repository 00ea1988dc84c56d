"""A game's threads, and a thread's pages."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.errors import Missing
from events.game.state import Thread
from events.projections.posts import Post
from events.projections.story import STORY, count_posts, decode_post, posts, threads
from events.visit import Visit
from rules.audience import TABLE, key

PAGE = 20

_POSTS = (
    sa.select(posts.c.post)
    .where(posts.c.build == given("build"), posts.c.thread == given("thread"))
    .where(posts.c.place >= given("start"), posts.c.place < given("stop"))
    .order_by(posts.c.place)
)


class ThreadSummary(NamedTuple):
    thread: Thread
    title: str
    private: bool
    posts: int
    last_post: int
    last_author: str
    last_time: int


class Page(NamedTuple):
    thread: Thread
    number: int
    pages: int
    posts: list[Post]


def list_threads(visit: Visit) -> list[ThreadSummary]:
    """Pinned ones first, then by their latest post."""
    rows = {
        r.id: r for r in visit.con.execute(sa.select(threads).where(threads.c.build == visit.build(STORY)))
    }
    readable = [t for t in visit.state.game.threads.values() if visit.reader.sees(key("thread", t.id))]
    visit.preload_names(thread.title for thread in readable)
    summaries = []
    for thread in readable:
        row = rows.get(thread.id)
        last = (
            (row.posts, row.last_post, visit.member_name(row.last_member), row.last_time)
            if row
            else (0, 0, "", 0)
        )
        summaries.append(ThreadSummary(thread, visit.title(thread), thread.readers != TABLE, *last))
    return sorted(summaries, key=lambda s: (not s.thread.pinned, -(s.last_post or s.thread.id)))


def read_page(visit: Visit, thread: int, number: int | None) -> Page:
    """Pages count from 1; None is the last."""
    found = visit.thread(thread)
    pages = page_of(max(count_posts(visit.con, visit.build(STORY), thread) - 1, 0))
    number = pages if number is None else number
    if not 1 <= number <= pages:
        raise Missing
    return Page(found, number, pages, read_posts(visit, thread, (number - 1) * PAGE, number * PAGE))


def read_posts(visit: Visit, thread: int, start: int, stop: int) -> list[Post]:
    """By their places in a thread that the caller knows to be readable."""
    span = {"build": visit.build(STORY), "thread": thread, "start": start, "stop": stop}
    return [decode_post(post) for post in visit.con.scalars(_POSTS, span).all()]


def page_of(place: int) -> int:
    return place // PAGE + 1
