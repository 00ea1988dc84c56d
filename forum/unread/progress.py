"""The visitor's own progress. A guest has none, and a GM's stands still while they view as another."""

from collections.abc import Sequence

from events.projections.posts import Post
from events.projections.story import STORY
from events.reading.threads import list_threads
from events.visit import Visit
from forum.unread.marks import mark_read
from forum.unread.unread import Unread, unread_threads
from forum.web.context import signed_in, site, viewed, visit
from forum.web.refs import Ref


def is_tracked(seen: Visit) -> bool:
    return bool(seen.account) and not viewed(seen.id)


def unread_in(seen: Visit) -> dict[int, Unread]:
    """By thread."""
    found = unread_threads(seen.con, seen.account, [seen]) if is_tracked(seen) else []
    return {unread.thread: unread for unread in found}


def mark_shown(thread: Ref, posts: Sequence[Post]) -> None:
    if not posts:
        return
    account, runs = signed_in(), [range(post.place, post.place + 1) for post in posts]
    with site().database.write() as con:
        mark_read(con, account.id, thread.game, {thread.number: runs})


def mark_all_read(game: str, thread: int | None = None) -> None:
    """One thread, or all that the member can read in the game."""
    account = signed_in()
    with visit(game, STORY) as seen:
        only = None if thread is None else seen.thread(thread)
        shown = {s.thread.id: [range(s.posts)] for s in list_threads(seen) if only in (None, s.thread)}
    with site().database.write() as con:
        mark_read(con, account.id, game, shown)
