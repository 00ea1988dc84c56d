"""The visitor's own progress. A guest has none, and a GM's stands still while they view as another."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import sqlalchemy as sa

from events.projections.posts import Post
from events.projections.story import STORY
from events.reading.threads import list_threads
from events.view import GameView
from forum.people.inbox.inbox import read_thread
from forum.play.unread.marks import mark_read
from forum.play.unread.unread import Unread, unread_threads
from forum.web.context import signed_in, site, view_game, viewed
from forum.web.limits.turns import after_answer
from forum.web.refs import Ref


def is_tracked(seen: GameView) -> bool:
    return bool(seen.account) and not viewed(seen.id)


def unread_in(seen: GameView) -> dict[int, Unread]:
    """By thread."""
    found = unread_threads(seen.con, seen.account, [seen]) if is_tracked(seen) else []
    return {unread.thread: unread for unread in found}


def mark_shown(thread: Ref, posts: Sequence[Post], *, later: bool = False) -> None:
    """`posts` are in order, and a filter may have left some out. `later` lets the answer go first."""
    if not posts:
        return
    account, consecutive = signed_in(), groupby(enumerate(posts), lambda pair: pair[1].place - pair[0])
    runs = [[post for _, post in run] for _, run in consecutive]
    places = [range(run[0].place, run[-1].place + 1) for run in runs]
    ids = [(run[0].id, run[-1].id) for run in runs]

    def mark(con: sa.Connection) -> None:
        mark_read(con, account.id, thread.game, {thread.number: places})
        for first, last in ids:
            read_thread(con, account.id, *thread, first, last)

    if later:
        after_answer(partial(site().side_writes.add, mark))
    else:
        site().side_writes.add(mark)


def mark_all_read(game: str, thread: int | None = None) -> None:
    """One thread, or all that the member can read in the game."""
    account = signed_in()
    with view_game(game, STORY) as seen:
        only = None if thread is None else seen.thread(thread)
        unread = unread_in(seen)
        chosen = [s for s in list_threads(seen) if s.thread.id in unread and only in (None, s.thread)]
    with site().database.write() as con:
        mark_read(con, account.id, game, {each.thread.id: [range(each.posts)] for each in chosen})
        for each in chosen:
            read_thread(con, account.id, game, each.thread.id, 0, each.last_post)
