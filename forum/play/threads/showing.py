"""Draws a page of a thread, whole or as news for a page that is already open."""

from typing import get_args

from flask import get_template_attribute, render_template, request
from werkzeug.exceptions import BadRequest

from events.projections.posts import Post
from events.reading.threads import ThreadPage
from events.view import GameView
from forum.play.drafts.drafts import SavedDraft
from forum.play.posts.composer import Composer
from forum.play.posts.drawing import draw_posts
from forum.play.posts.sifting import Show
from forum.play.reactions.reactions import read_reactions
from forum.play.threads.owing import owed_in_thread
from forum.play.unread.bookmark import Bookmark, read_bookmark
from forum.play.unread.progress import is_tracked
from forum.web.stencils import hole
from forum.web.templating import drawn
from rules.views import Card


def asked_show() -> Show:
    asked = request.args.get("show", "").strip().lower() or "all"
    shows: tuple[Show, ...] = get_args(Show)
    for show in shows:
        if show == asked:
            return show
    raise BadRequest("“show” must be all, story or ooc.")


def draw(
    template: str,
    seen: GameView,
    page: ThreadPage,
    composer: Composer | None,
    draft: SavedDraft | None = None,
) -> tuple[bytes, list[Post]]:
    """Also gives the posts to mark as read, which is none unless one of them was unread."""
    show, reactions = asked_show(), read_reactions(seen, page.posts)
    posts = draw_posts(seen, page.posts, show, composer is not None, reactions)
    bookmark = read_bookmark(seen, page.thread.id, page.posts) if is_tracked(seen) else Bookmark()
    fresh = [post for post in bookmark.fresh if post in posts]
    html = render_template(
        template,
        game=seen,
        page=page,
        posts=list(posts),
        reactions=reactions,
        show=show,
        fresh=fresh,
        elsewhere=bookmark.elsewhere,
        composer=composer,
        draft=draft,
        owed=owed_in_thread(composer) if composer else [],
    )
    before, _, after = html.encode().partition(hole("posts").encode())
    read = [post for post in page.posts if fresh and post.id in posts]
    return b"".join([before, *_with_landmarks(posts, fresh), after]), read


def _with_landmarks(posts: dict[int, bytes], fresh: list[int]) -> list[bytes]:
    landmarks, marked = get_template_attribute("play/threads/_parts.html", "landmarks"), dict(posts)
    first_unread, latest = next(iter(fresh), 0), next(reversed(posts), 0)
    for post in {first_unread, latest} - {0}:
        marked[post] = drawn(landmarks, post == first_unread, post == latest).encode() + posts[post]
    return list(marked.values())


def cards_in(seen: GameView, thread: int) -> list[Card]:
    """A finished conflict gives way to the next, and stays on the game's page of conflicts."""
    cards = [card for card in seen.system.cards(seen.scene()) if card.thread == thread]
    return [card for card in cards if not card.over or card is cards[-1]]
