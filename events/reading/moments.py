"""The game as it stood just after a post, and what changed between two posts."""

from typing import NamedTuple

from msgspec import Struct

from events.game.state import State
from events.reading.threads import find_post
from events.store.log import find_closing
from events.store.states import state_at
from events.view import GameView
from rules.audience import key
from rules.views import Card, Sheet


class Moment(NamedTuple):
    post: int
    time: int
    size: int
    """How many events had happened."""
    sheets: dict[int, Sheet]
    cards: list[Card]


class Difference(Struct, frozen=True):
    character: str
    what: str
    before: str
    after: str


def moment_after(view: GameView, post: int) -> Moment:
    """Once the post's dice had fallen. It shows what the reader may see today."""
    return _moment(view, post, find_post(view, post).time, state_after(view, post))


def state_after(view: GameView, post: int) -> State:
    """Raises `Missing` unless the reader may read the post."""
    find_post(view, post)
    return state_at(view.con, view.head, (find_closing(view.con, view.id, post) or post) + 1)


def moment_now(view: GameView) -> Moment:
    return _moment(view, 0, view.time, view.state)


def _moment(view: GameView, post: int, time: int, state: State) -> Moment:
    scene = view.scene(table=state.table)
    view.preload_names()
    readable = [each for each in scene.table.characters if view.reader.sees(key("sheet", each))]
    sheets = {character: view.system.sheet(scene, character) for character in readable}
    return Moment(post, time, state.size, sheets, list(view.system.cards(scene)))


def differences(view: GameView, earlier: Moment, later: Moment) -> list[Difference]:
    found = []
    for character, sheet in later.sheets.items():
        before, after = _values(earlier.sheets.get(character, Sheet())), _values(sheet)
        found += [
            Difference(view.character_name(character), what, before.get(what, ""), after.get(what, ""))
            for what in before | after
            if before.get(what) != after.get(what)
        ]
    return found


def _values(sheet: Sheet) -> dict[str, str]:
    meters = {m.name: f"{m.now}/{m.most}" if m.most else str(m.now) for m in sheet.meters}
    lines = {
        f"{block.title}: {line.name}": " ".join(filter(None, [line.value, line.note])) or "yes"
        for block in sheet.blocks
        for line in block.lines
    }
    return {"Summary": sheet.summary} | meters | lines if sheet.summary else meters | lines
