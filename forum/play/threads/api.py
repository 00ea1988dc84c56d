from typing import Annotated

from flask import url_for
from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.game.state import ThreadSection
from events.projections.story import STORY, count_posts
from events.reading.posts import see_posts
from events.reading.threads import ThreadSummary, list_threads, missed_posts, read_page
from events.view import GameView
from events.writing.clashes import version_of
from events.writing.threads import change_thread, open_thread, settings_of
from forum.play.posts.api import PostOut, post_out
from forum.play.posts.sifting import Show, sift
from forum.play.threads.readers import readers_of
from forum.play.unread.progress import unread_in
from forum.web.api import call
from forum.web.context import absolute, actor, view_game
from forum.web.refs import Ref


class NewThread(Struct):
    title: str
    readers: list[int] | None = None
    """Members' ids, which make the thread private. A GM's empty list makes GM notes."""
    section: ThreadSection = "story"


class ThreadChange(Struct):
    title: str | None = None
    pinned: bool | None = None
    closed: bool | None = None
    readers: list[int] | None = None
    private: bool | None = None
    section: ThreadSection | None = None
    version: str = ""


class ThreadQuery(Struct):
    page: Annotated[int, Meta(ge=1)] = 1
    show: Show = "all"
    """Only the story, or only what is out of character."""


class MissedQuery(Struct):
    known: Annotated[int, Meta(ge=0, lt=2**31)]
    """The thread's `posts` when you last looked."""


class ThreadOut(Struct):
    id: str
    url: str
    title: str
    posts: int
    unread: int
    private: bool
    readers: list[int] | None
    """The members who read a private thread, besides the GMs."""
    pinned: bool
    closed: bool
    section: ThreadSection
    version: str


class ThreadList(Struct):
    threads: list[ThreadOut]


class PostList(Struct):
    posts: list[PostOut]
    next: str | None


class Missed(Struct):
    posts: list[PostOut]
    known: int


@call("GET", "/games/<game:game>/threads")
def show_threads(game: str) -> ThreadList:
    """List the threads that you can read."""
    with view_game(game, STORY) as seen:
        return ThreadList(_threads_out(seen, list_threads(seen)))


@call("POST", "/games/<game:game>/threads", 201)
def create_thread(game: str, body: NewThread) -> ThreadOut:
    """Open a thread."""
    return show_thread(Ref(game, open_thread(actor(game), body.title, body.readers, body.section)))


@call("GET", "/threads/<ref:thread>")
def show_thread(thread: Ref) -> ThreadOut:
    """Get a thread."""
    with view_game(thread.game, STORY) as seen:
        found = seen.thread(thread.number)
        return _threads_out(seen, [s for s in list_threads(seen) if s.thread is found])[0]


@call("PATCH", "/threads/<ref:thread>")
def update_thread(thread: Ref, body: ThreadChange) -> ThreadOut:
    """Rename, move, pin or close a thread, or change who reads it."""
    change_thread(actor(thread.game), thread.number, **asdict(body))
    return show_thread(thread)


@call("GET", "/threads/<ref:thread>/posts")
def show_posts(thread: Ref, query: ThreadQuery) -> PostList:
    """Get a page of 20 posts, oldest first."""
    with view_game(thread.game, STORY) as seen:
        page = read_page(seen, thread.number, query.page)
        following = absolute(
            url_for("api.threads_show_posts", thread=thread, page=page.number + 1, show=query.show)
        )
        posts = [post_out(thread.game, post) for post in sift(see_posts(seen, page.posts), query.show)]
        return PostList(posts, following if page.number < page.pages else None)


@call("GET", "/threads/<ref:thread>/missed")
def show_missed(thread: Ref, query: MissedQuery) -> Missed:
    """Get what others have posted for you to read since you last looked: the latest 20 at most."""
    with view_game(thread.game, STORY) as seen:
        posts = see_posts(seen, missed_posts(seen, thread.number, query.known))
        total = count_posts(seen.con, seen.build(STORY), thread.number)
        return Missed([post_out(thread.game, post) for post in posts], total)


def _threads_out(seen: GameView, summaries: list[ThreadSummary]) -> list[ThreadOut]:
    unread = {thread: each.count for thread, each in unread_in(seen).items()}
    return [
        ThreadOut(
            id=str(Ref(seen.id, thread.id)),
            url=absolute(url_for("threads.show", thread=Ref(seen.id, thread.id))),
            title=title,
            posts=posts,
            unread=unread.get(thread.id, 0),
            private=private,
            readers=readers_of(thread),
            pinned=thread.pinned,
            closed=thread.closed,
            section=thread.section,
            version=version_of(settings_of(seen, thread)),
        )
        for thread, title, private, posts, *_ in summaries
    ]
