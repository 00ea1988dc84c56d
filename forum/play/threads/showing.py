"""Draws a page of a thread, whole or as news for a page that is already open."""

import logging
from typing import get_args

import sqlalchemy as sa
from flask import render_template, request
from werkzeug.exceptions import BadRequest

from events.projections.posts import Post
from events.view import GameView
from forum.play.drafts.drafts import SavedDraft
from forum.play.posts.composer import Composer
from forum.play.reactions.reactions import read_reactions
from forum.play.threads.owing import owed_in_thread
from forum.play.threads.pages import SeenPage
from forum.play.threads.sifting import Show, sift
from forum.play.unread.bookmark import Bookmark, read_bookmark
from forum.play.unread.progress import is_tracked, mark_shown
from forum.web.refs import Ref

logger = logging.getLogger(__name__)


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
    seen_page: SeenPage,
    composer: Composer | None,
    draft: SavedDraft | None = None,
) -> tuple[str, list[Post]]:
    """Also gives the posts to mark as read, which is none unless one of them was unread."""
    show = asked_show()
    page, posts = seen_page.page, sift(seen_page.posts, show)
    bookmark = read_bookmark(seen, page.thread.id, page.posts) if is_tracked(seen) else Bookmark()
    shown = {post.id for post in posts}
    fresh = [post for post in bookmark.fresh if post in shown]
    html = render_template(
        template,
        game=seen,
        page=page,
        posts=posts,
        reactions=read_reactions(seen, page.posts),
        show=show,
        fresh=fresh,
        elsewhere=bookmark.elsewhere,
        cards=seen_page.cards,
        composer=composer,
        draft=draft,
        owed=owed_in_thread(composer, seen_page.posts) if composer else [],
    )
    return html, [post for post in page.posts if fresh and post.id in shown]


def keep_place(thread: Ref, read: list[Post]) -> None:
    """A full disk mustn't stop people reading. The posts then stay unread."""
    try:
        mark_shown(thread, read)
    except sa.exc.OperationalError as error:
        logger.error("Posts can't be marked as read: %s", error.orig)
