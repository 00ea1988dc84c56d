"""A game's threads, and a thread's pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.errors import Missing
from events.game.state import SECTIONS, Thread
from events.projections.posts import Post
from events.projections.story import POST_COLUMNS, STORY, decode_post, posts, read_post, threads
from events.site import BULKY
from events.store.queries import Query
from events.view import GameView
from rules.audience import TABLE, key

PAGE = 20

MOST_PAGES = 100_000_000
"""Past this, a place is too large a number for the database."""

_THREAD = (threads.c.build == given("build"), threads.c.id == given("thread"))
_COUNT = sa.select(threads.c.posts).where(*_THREAD).scalar_subquery()
_LAST_PAGE = sa.select((threads.c.posts - 1) // PAGE * PAGE).where(*_THREAD).scalar_subquery()
_IN_THREAD = (posts.c.build == given("build"), posts.c.thread == given("thread"))
_POSTS = sa.select(_COUNT, *POST_COLUMNS).where(*_IN_THREAD).order_by(posts.c.place)
_RUN = Query(_POSTS.where(posts.c.place >= given("start"), posts.c.place < given("stop")))
# Without the limit, PostgreSQL expects a third of the thread, and may read every post on the site for it.
_ENDING = Query(_POSTS.where(posts.c.place >= _LAST_PAGE).limit(PAGE))
_CHOSEN = _POSTS.where(posts.c.place.in_(given("places", expanding=True)))
_OWN = Query(
    sa.select(_COUNT, *POST_COLUMNS)
    .where(*_IN_THREAD, posts.c.member == given("member"))
    .order_by(posts.c.place.desc())
    .limit(PAGE // 2)
)
_AT_ONCE = 100
_BY_OTHERS = (
    sa.select(posts.c.place, posts.c.audience)
    .where(*_IN_THREAD, posts.c.place >= given("start"), posts.c.place < given("stop"))
    .where(posts.c.member != given("member"))
    .order_by(posts.c.place.desc())
    .limit(_AT_ONCE)
)


class ThreadSummary(NamedTuple):
    thread: Thread
    title: str
    private: bool
    posts: int
    last_post: int
    last_author: str
    last_time: int


class ThreadPage(NamedTuple):
    thread: Thread
    number: int
    pages: int
    posts: list[Post]
    total: int
    """The posts in the whole thread."""
    start: int
    """The place of the first post that is for this reader."""

    @property
    def first(self) -> int:
        return page_of(self.start)


def list_threads(view: GameView) -> list[ThreadSummary]:
    """By section. In each, pinned ones first and closed ones last, and otherwise by their latest post."""
    rows = {r.id: r for r in view.con.execute(sa.select(threads).where(threads.c.build == view.build(STORY)))}
    readable = [t for t in view.state.game.threads.values() if view.reader.sees(key("thread", t.id))]
    view.preload_names(thread.title for thread in readable)
    summaries = []
    for thread in readable:
        row = rows.get(thread.id)
        author = view.member_name(row.last_member) if row and row.last_member else "the site"
        last = (row.posts, row.last_post, author, row.last_time) if row else (0, 0, "", 0)
        summaries.append(ThreadSummary(thread, view.title(thread), thread.readers != TABLE, *last))
    return sorted(
        summaries,
        key=lambda s: (
            SECTIONS.index(s.thread.section),
            not s.thread.pinned,
            s.thread.closed,
            -(s.last_post or s.thread.id),
        ),
    )


def read_page(view: GameView, thread: int, number: int | None, more: int = 0) -> ThreadPage:
    """Pages count from 1; None is the last. `more` lets a page run on by that many posts."""
    found = view.thread(thread)
    if number is not None and not 1 <= number <= MOST_PAGES:
        raise Missing
    asked, start = {"build": view.build(STORY), "thread": thread}, first_place(view, found)
    number = number and max(number, page_of(start))
    if number is None:
        rows = _ENDING.all(view.con, asked)
    else:
        stop = number * PAGE
        rows = _RUN.all(view.con, asked | {"start": stop - PAGE, "stop": stop + more})
    if not rows and number not in (None, 1):
        raise Missing
    total = rows[0][0] if rows else 0
    pages = page_of(max(total - 1, 0))
    return ThreadPage(found, number or pages, pages, _decoded(view, rows), total, start)


def first_place(view: GameView, thread: Thread) -> int:
    """A guest's thread begins where the game was made public."""
    return find_post(view, thread.resumed).place if thread.id < view.reader.since else 0


def read_posts(view: GameView, thread: int, start: int, stop: int) -> list[Post]:
    """By their places in a thread that the caller knows to be readable."""
    span = {"build": view.build(STORY), "thread": thread, "start": start, "stop": stop}
    return _decoded(view, _RUN.all(view.con, span))


def own_posts(view: GameView, thread: int) -> list[Post]:
    """The reader's latest few, newest first."""
    asked = {"build": view.build(STORY), "thread": thread, "member": view.reader.member}
    return _decoded(view, _OWN.all(view.con, asked))


def missed_posts(view: GameView, thread: int, known: int) -> list[Post]:
    """What others have written for this reader since the thread had `known` posts: the latest page of it."""
    known = max(known, first_place(view, view.thread(thread)))
    asked = {"build": view.build(STORY), "thread": thread, "start": known, "member": view.reader.member}
    places: list[int] = []
    rows = view.con.execute(_BY_OTHERS, asked | {"stop": MOST_PAGES * PAGE}).all()
    while rows:
        places += [place for place, to in rows if view.reader.sees(to)]
        more = len(places) < PAGE and len(rows) == _AT_ONCE
        rows = view.con.execute(_BY_OTHERS, asked | {"stop": rows[-1].place}).all() if more else []
    if not places:
        return []
    return _decoded(view, view.con.execute(_CHOSEN, asked | {"places": places[:PAGE]}).all())


def find_post(view: GameView, number: int) -> Post:
    """A post in a thread that the visitor may read."""
    post = read_post(view.con, view.build(STORY), number)
    if post is None:
        raise Missing
    view.thread(post.thread)
    return post


def page_of(place: int) -> int:
    return place // PAGE + 1


def _decoded(view: GameView, rows: Sequence[Any]) -> list[Post]:
    if sum(len(row[1]) for row in rows) > BULKY:
        view.site.before_bulky_read()
    return [post for _, *row in rows if (post := decode_post(*row)).id >= view.reader.since]
