"""Draws what stands around a thread's posts, anew only when what it is drawn from has changed."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from jinja2.runtime import Macro
from markupsafe import Markup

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
    return _drawn_steadily(composer.view, key, draw)


def drawn_from_scene(macro: Macro, view: GameView, *arguments: Hashable) -> Markup:
    """The macro may read the scene and its arguments."""
    return _drawn_steadily(view, (macro, arguments), lambda seen: Markup(macro(seen, *arguments)))


def drawn_with_names(macro: Macro, view: GameView, *arguments: Hashable) -> Markup:
    """The macro may read its arguments, and of the view only names, mentions and links."""
    return _drawn.recall((macro, names_stamp(view), arguments), lambda: Markup(macro(view, *arguments)))


def _drawn_steadily(view: GameView, key: Hashable, draw: Callable[[GameView], Markup]) -> Markup:
    """What reads the recent rolls lasts until the next one, and the rest outlasts it."""
    return _drawn.recall((key, scene_stamp(view)), lambda: steadily(view, key, [draw])[0])
