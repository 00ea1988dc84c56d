"""Tells an open page whether its reactions have changed, without reading its posts each time that it asks."""

from collections.abc import Hashable
from functools import cache

from events.reading.threads import read_page
from events.store.memory import Memory
from events.view import GameView
from forum.play.reactions.reactions import reactions_between, read_reactions, stamp_of

_spans: Memory[Hashable, tuple[int, int]] = Memory(2500)
_stamps: Memory[Hashable, int] = Memory(2500)


def page_stamp(view: GameView, thread: int, number: int | None, more: int) -> int:
    """`stamp_of` the reactions on the page that `read_page` gives."""
    posts = cache(lambda: read_page(view, thread, number, more).posts)

    def span() -> tuple[int, int]:
        """Imported posts can follow one that has a later id."""
        ids = [post.id for post in posts()] or [0]
        return min(ids), max(ids)

    page = view.viewpoint, thread, number, more
    given = reactions_between(view, thread, *_spans.recall(page, span))
    return _stamps.recall((page, hash(tuple(given))), lambda: stamp_of(read_reactions(view, posts())))
