"""Draws a post, or a part of the reply box, once for all who see the same of it."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from flask import get_template_attribute
from jinja2.runtime import Macro
from markupsafe import Markup

from events.reading.maps import first_mapped_post
from events.reading.posts import SeenPost
from events.store.memory import Memory
from events.view import GameView
from forum.play.posts.composer import Composer
from forum.play.reactions.reactions import Reactions

_aids: Memory[Hashable, Markup] = Memory(250_000, len)


class _Rights(NamedTuple):
    member: int
    gm: bool


def drawn_post(view: GameView, post: SeenPost, replying: bool, reactions: Reactions | None = None) -> Markup:
    writer = post.imported.member if post.imported else post.member
    own = writer if writer == view.reader.member else 0
    rights = _Rights(own, view.reader.gm) if view.account else None
    mapped = 0 < first_mapped_post(view, post.thread) <= post.id
    return _drawn(view.id, post, rights, replying, mapped, reactions)


@lru_cache(maxsize=256)
def _drawn(
    game: str,
    post: SeenPost,
    rights: _Rights | None,
    replying: bool,
    mapped: bool,
    reactions: Reactions | None,
) -> Markup:
    """The key is everything that the macro is given, so what is remembered is never stale or another's.

    The macro, and those it calls, must read nothing of the request.
    """
    return Markup(
        get_template_attribute("play/posts/_post.html", "article")(
            game, post, rights, replying=replying, mapped=mapped, reactions=reactions
        )
    )


def drawn_aid(macro: Macro, composer: Composer) -> Markup:
    """The macro may read the game, and the composer's thread and voice, and nothing of the request."""
    key = (composer.view.viewpoint, composer.thread, composer.voice, macro)
    return _aids.recall(key, lambda: Markup(macro(composer)))
