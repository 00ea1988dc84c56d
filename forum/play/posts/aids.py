"""Draws the parts of the reply box that typing doesn't change."""

from collections.abc import Hashable

from jinja2.runtime import Macro
from markupsafe import Markup

from events.store.memory import Memory
from forum.play.posts.composer import Composer

_aids: Memory[Hashable, Markup] = Memory(250_000, len)


def drawn_aid(macro: Macro, composer: Composer) -> Markup:
    """The macro may read the game, and the composer's thread and voice, and nothing of the request."""
    key = (composer.view.viewpoint, composer.thread, composer.voice, macro)
    return _aids.recall(key, lambda: Markup(macro(composer)))
