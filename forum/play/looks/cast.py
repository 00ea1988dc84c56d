"""The players' characters, and how each is faring as far as the reader may know."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.view import GameView
from rules.table.sheets.state import sheet_audience
from rules.views import Card, Fighter

MOST_METERS = 4


def cast_of(view: GameView, running: Sequence[Card]) -> list[Fighter]:
    """Each as a running card has them or, where that measures nothing, with the meters of their sheet."""
    scene = view.scene()
    playing = [each.id for each in view.characters.values() if each.player and each.status == "active"]
    carded = {each.character: each for card in running for side in card.sides for each in side.fighters}

    def measured(idle: Fighter) -> Fighter:
        fighter = carded.get(idle.character, idle)
        if fighter.meters or fighter.wound or not view.reader.sees(sheet_audience(fighter.character)):
            return fighter
        meters = [
            each for each in view.system.sheet(scene, fighter.character).meters if each.now or each.most
        ]
        return replace(fighter, meters=tuple(meters[:MOST_METERS]))

    return [measured(each) for each in view.system.fighters(scene, 0, playing).values()]
