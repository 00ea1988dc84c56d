"""What the template of a map draws: positions in its SVG, and words."""

import re
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from events.reading.at_hand import at_hand
from events.reading.maps import SeenMap, map_now
from events.reading.stamps import scene_stamp
from events.store.memory import Memory
from events.view import GameView
from forum.play.maps.blanking import picture_version
from forum.play.maps.outlines import UNIT, svg_path
from rules.table.maps.facts import move_worded
from rules.table.maps.fog import is_fogged
from rules.table.maps.grid import Square, column_name, square_name
from rules.table.maps.showing import ShownToken
from rules.table.maps.state import MAPS, thread_readers
from rules.table.tags.menu import Menu
from rules.views import Fighter

_WOUND_SHARES = {"unhurt": 1.0, "bloodied": 0.5, "down": 0.0}

_cards: Memory[Hashable, Markup] = Memory(2_000_000, len)


class DrawnToken(NamedTuple):
    token: ShownToken
    fighter: Fighter
    portrait: int
    x: int
    y: int

    @property
    def number(self) -> str:
        """What tells one of a mob from the others."""
        return found[1] if (found := re.search(r" ([0-9]{1,3})$", self.token.name)) else ""

    @property
    def health(self) -> float | None:
        """How much of its bar is full. A reader who doesn't get the numbers gets what the wound shows."""
        for meter in self.fighter.meters[:1]:
            if meter.most:
                share = max(0, min(1, meter.now / meter.most))
                return 1 - share if meter.rising else share
        return _WOUND_SHARES.get(self.fighter.wound)

    @property
    def words(self) -> str:
        token, fighter = self.token, self.fighter
        meters = (f"{m.name} {m.now}" + f"/{m.most}" * bool(m.most) for m in fighter.meters[:1])
        unseen = "hidden" if token.hidden else "unseen in the fog" if token.unseen else ""
        wide = f"{token.size} wide" * (token.size > 1)
        wound = fighter.wound * (fighter.wound not in ("unhurt", *fighter.conditions))
        return ", ".join(
            filter(None, (square_name(token.at), wide, *meters, wound, *fighter.conditions, unseen))
        )


class DrawnTrail(NamedTuple):
    start: tuple[int, int]
    end: tuple[int, int]
    words: str


class MapDrawing:
    def __init__(self, view: GameView, seen: SeenMap) -> None:
        self._view, self.seen, self.grid = view, seen, seen.shown.grid
        self.version = picture_version(view, seen)
        self.whole = svg_path(self.grid, lambda _: True) if self.grid.shape != "square" else ""
        fog = seen.blanked or seen.shown.fog
        self.fog = svg_path(self.grid, lambda square: is_fogged(self.grid, fog, square)) if fog else ""

    def position(self, at: Square, size: int = 1) -> tuple[int, int]:
        shift = (size - 1) / 2 if self.grid.shape == "square" else 0
        x, y = self.grid.centre(at)
        return round((x + shift) * UNIT), round((y + shift) * UNIT)

    @cached_property
    def size(self) -> tuple[int, int]:
        columns, rows = self.grid.last
        edge = [self.position((columns - left, rows - up)) for left in (0, 1) for up in (0, 1)]
        rim = UNIT // 2 if self.grid.shape == "square" else UNIT * 3 // 5
        return max(x for x, _ in edge) + rim, max(y for _, y in edge) + rim

    @property
    def columns(self) -> list[tuple[str, int]]:
        return [(column_name(each), self.position((each, 0))[0]) for each in range(self.grid.columns)]

    @property
    def rows(self) -> list[tuple[int, int]]:
        return [(each + 1, self.position((0, each))[1]) for each in range(self.grid.rows)]

    @cached_property
    def tokens(self) -> list[DrawnToken]:
        fighters, portrait = self.seen.fighters, self._view.portrait
        return [
            DrawnToken(t, fighters[t.character], portrait(t.character), *self.position(t.at, t.size))
            for t in self.seen.shown.tokens
        ]

    @property
    def trails(self) -> list[DrawnTrail]:
        return [
            DrawnTrail(
                self.position(start, size),
                self.position(end, size),
                f"{self._view.character_name(character)} {move_worded(self.grid, start, end)}.",
            )
            for character, size, start, end in self.seen.trails
        ]

    @property
    def movable(self) -> list[tuple[int, str, str]]:
        """Each character whose token the reader may place or move, with its name as shown and as typed."""
        menu = Menu(self._view.scene())
        return [(one, self._view.character_name(one), menu.name(one)) for one in menu.controlled]


def draw_map(view: GameView, seen: SeenMap, replying: bool = False) -> Markup:
    card = get_template_attribute("play/maps/_map.html", "map_card")
    return Markup(card(view, MapDrawing(view, seen), replying))


def thread_map(view: GameView, thread: int, replying: bool) -> Markup:
    """Drawn once for as long as the scene stands still. It is nothing for a thread with no map laid out."""
    if not MAPS.peek(view.state.table, thread_readers(thread)).shown:
        return Markup()
    key, view = (scene_stamp(view), thread, replying), at_hand(view)
    return _cards.recall(key, lambda: draw_map(view, map_now(view, thread), replying))
