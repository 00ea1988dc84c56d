"""Draws what stands around a thread's posts, anew only when what it is drawn from has changed."""

from collections.abc import Hashable
from dataclasses import replace

from jinja2.runtime import Macro
from markupsafe import Markup

from events.reading.at_hand import at_hand
from events.reading.stamps import names_stamp, scene_stamp
from events.reading.steady import steadily
from events.store.memory import Memory
from events.view import GameView
from forum.play.posts.composer import Composer

_drawn: Memory[Hashable, Markup] = Memory(250_000, lambda html: 300 + len(html))


def drawn_aid(macro: Macro, composer: Composer) -> Markup:
    """The macro may read the scene, and the composer's thread and voice, and nothing of the request."""

    def draw(view: GameView) -> Markup:
        return Markup(macro(composer if view is composer.view else replace(composer, view=view)))

    key = macro, composer.thread, composer.voice, bool(composer.editing)
    return _drawn.recall((macro, composer.stamp), lambda: steadily(composer.view, key, [draw])[0])


def drawn_from_scene(macro: Macro, view: GameView, *arguments: Hashable) -> Markup:
    """The macro may read the scene and its arguments."""

    def draw(seen: GameView) -> Markup:
        return Markup(macro(seen, *arguments))

    key = macro, arguments
    return _drawn.recall((key, scene_stamp(view)), lambda: steadily(at_hand(view), key, [draw])[0])


def drawn_with_names(macro: Macro, view: GameView, *arguments: Hashable) -> Markup:
    """The macro may read its arguments, and of the view only names, mentions and links."""
    return _drawn.recall((macro, names_stamp(view), arguments), lambda: Markup(macro(view, *arguments)))
