"""A whole thread as one page, sent a run of posts at a time."""

from collections.abc import Iterator

from flask import get_template_attribute, render_template
from markupsafe import Markup

from events.projections.story import STORY, count_posts
from events.reading.posts import see_posts
from events.reading.threads import PAGE, read_posts
from forum.play.posts.sifting import Show, sift
from forum.web.context import view_game
from forum.web.refs import Ref

RUN = PAGE
_HERE = Markup("<!-- posts -->")


def book(thread: Ref, show: Show) -> Iterator[str]:
    """Raises before it gives anything, if the thread isn't the visitor's to read."""
    with view_game(thread.game, STORY) as seen:
        found = seen.thread(thread.number)
        total = count_posts(seen.con, seen.build(STORY), found.id)
        covers = render_template(
            "play/threads/book.html", game=seen, thread=found, total=total, show=show, posts=_HERE
        )
    front, _, back = covers.partition(_HERE)

    def pages() -> Iterator[str]:
        yield front
        for start in range(0, total, RUN):
            yield _run(thread, start, min(start + RUN, total), show)
        yield back

    return pages()


def _run(thread: Ref, start: int, stop: int, show: Show) -> str:
    """In a view of its own, so that a slow reader holds no connection to the database."""
    article = get_template_attribute("play/posts/_post.html", "article")
    with view_game(thread.game, STORY) as seen:
        posts = see_posts(seen, read_posts(seen, seen.thread(thread.number).id, start, stop))
    return "".join(article(thread.game, post) for post in sift(posts, show))
