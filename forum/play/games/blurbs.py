"""All that an invite or the directory tells someone who isn't in a game."""

from typing import NamedTuple

from events.game.reader import Reader
from events.view import GameView
from forum.play.looks.banners import Look, look_of


class Blurb(NamedTuple):
    id: str
    name: str
    about: str
    system: str
    """By its preset's title, if it has one."""
    gms: list[str]
    look: Look
    rules_page: str

    @property
    def words(self) -> tuple[str, str, str, str, list[str]]:
        return self.id, self.name, self.about, self.system, self.gms


def blurb_of(view: GameView) -> Blurb:
    """The caller has found that the game may be shown."""
    view = view.seen_by(Reader.onlooker(view.state))
    game = view.state.game
    gms = [member for member in game.members.values() if member.role == "gm"]
    view.texts.preload([game.options.name, game.options.about, *(gm.name for gm in gms)])
    names = [view.member_name(gm.id) for gm in gms]
    return Blurb(
        view.id,
        view.name,
        view.spell(game.options.about),
        view.rules_name,
        names,
        look_of(view),
        view.rules_page,
    )
