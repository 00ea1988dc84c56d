from typing import Annotated

from msgspec import Meta, Struct

from events.projections.story import STORY
from events.reading.posts import see_posts
from events.reading.threads import ThreadSummary, list_threads, read_page
from events.writing.threads import change_thread, open_thread
from forum.posts.api import PostOut, post_out
from forum.web.api import call
from forum.web.context import absolute, pen, visit
from forum.web.refs import Ref


class NewThread(Struct):
    title: str
    readers: list[int] | None = None
    """Members' ids, which make the thread private."""


class ThreadChange(Struct):
    title: str | None = None
    pinned: bool | None = None
    closed: bool | None = None
    readers: list[int] | None = None
    private: bool | None = None


class PageQuery(Struct):
    page: Annotated[int, Meta(ge=1)] = 1


class ThreadOut(Struct):
    id: str
    url: str
    title: str
    posts: int
    private: bool
    pinned: bool
    closed: bool


class ThreadList(Struct):
    threads: list[ThreadOut]


class PostList(Struct):
    posts: list[PostOut]
    next: str | None


@call("GET", "/games/<game:game>/threads")
def show_threads(game: str) -> ThreadList:
    """List the threads that you can read."""
    with visit(game, STORY) as seen:
        return ThreadList([_thread_out(game, summary) for summary in list_threads(seen)])


@call("POST", "/games/<game:game>/threads", 201)
def create_thread(game: str, body: NewThread) -> ThreadOut:
    """Open a thread."""
    return show_thread(Ref(game, open_thread(pen(game), body.title, body.readers)))


@call("GET", "/threads/<ref:thread>")
def show_thread(thread: Ref) -> ThreadOut:
    """Get a thread."""
    with visit(thread.game, STORY) as seen:
        found = seen.thread(thread.number)
        return _thread_out(thread.game, next(s for s in list_threads(seen) if s.thread is found))


@call("PATCH", "/threads/<ref:thread>")
def update_thread(thread: Ref, body: ThreadChange) -> ThreadOut:
    """Rename, pin or close a thread, or change who reads it."""
    change_thread(
        pen(thread.game), thread.number, body.title, body.pinned, body.closed, body.readers, body.private
    )
    return show_thread(thread)


@call("GET", "/threads/<ref:thread>/posts")
def show_posts(thread: Ref, query: PageQuery) -> PostList:
    """Get a page of 20 posts, oldest first."""
    with visit(thread.game, STORY) as seen:
        page = read_page(seen, thread.number, query.page)
        following = absolute(f"/api/threads/{thread}/posts?page={page.number + 1}")
        posts = [post_out(thread.game, post) for post in see_posts(seen, page.posts)]
        return PostList(posts, following if page.number < page.pages else None)


def _thread_out(game: str, summary: ThreadSummary) -> ThreadOut:
    thread, ref = summary.thread, Ref(game, summary.thread.id)
    url = absolute(f"/threads/{ref}")
    return ThreadOut(
        str(ref), url, summary.title, summary.posts, summary.private, thread.pinned, thread.closed
    )
