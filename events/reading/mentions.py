"""The names that a mention can stand for."""

from collections.abc import Hashable

from events import markup
from events.reading.stamps import names_stamp
from events.store.memory import Memory
from events.view import GameView

_remembered: Memory[Hashable, markup.Names] = Memory(64)


def mentionable(view: GameView) -> markup.Names:
    return _remembered.recall(names_stamp(view), lambda: _names(view))


def _names(view: GameView) -> markup.Names:
    """A member's name wins over a character's, a whole name over a first name, and `GM` comes last."""
    view.preload_names()
    seated = [member for member in view.state.game.members.values() if member.role != "gone"]
    gms = [(name, member.id) for member in seated if member.role == "gm" for name in ("GM", "GMs", "DM")]
    cast = [
        (view.spell(character.name), character.player)
        for character in view.state.table.characters.values()
        if character.player and character.status != "retired"
    ]
    first_names = [(name.partition(" ")[0], player) for name, player in cast]
    return markup.Names(gms, first_names, cast, [(view.spell(member.name), member.id) for member in seated])


def with_mentions(view: GameView, html: str) -> str:
    return mentionable(view).marked(html) if markup.MENTION in html else html
