"""What a game's rules are waiting for: turns, owed rolls and approvals."""

from collections.abc import Iterator
from typing import NamedTuple

from events.game.reader import Reader
from events.view import GameView
from events.writing.members import characters_of
from forum.web.refs import Ref
from rules.audience import key
from rules.offer import Offer, turns_among
from rules.scene import Scene
from rules.table.sheets.state import draft_of
from rules.table.tags.menu import Menu
from rules.table.turns.clocks import overdue_worded
from rules.table.turns.state import CLOCKS, clock_of
from rules.table.turns.wait import Wait


class Turn(NamedTuple):
    what: str
    thread: int
    character: int

    def path(self, game: str) -> str:
        if self.thread:
            return f"/threads/{Ref(game, self.thread)}/unread"
        return f"/characters/{Ref(game, self.character)}" if self.character else f"/games/{game}"


def turns_owed(view: GameView) -> list[Turn]:
    """By the visitor. Offers of one group are alternatives, and make one turn."""
    if not view.reader.plays or view.state.game.options.archived:
        return []
    scene = view.scene()
    scene.owed_only = True
    late = late_waits(view) if view.reader.gm else []
    turns = (_turn(offer, late) for offer in turns_among(view.system.offers(scene)))
    takeable = [turn for turn in turns if not turn.thread or _can_post_in(view, turn.thread)]
    return [*takeable, *sheets_sent_back(view), *_overdue(view, scene, late)]


def _turn(offer: Offer, late: list[Wait]) -> Turn:
    whose = {offer.character, *offer.members}
    overdue = any(wait.card == offer.card and whose.intersection(wait.owed) for wait in late)
    return Turn((offer.task or offer.group) + " (overdue)" * overdue, offer.thread, offer.character)


def _can_post_in(view: GameView, thread: int) -> bool:
    return view.reader.sees(key("thread", thread)) and not view.is_shut_out_of(thread)


def late_waits(view: GameView) -> list[Wait]:
    """Those whose deadline has passed with no order to carry out."""
    table = view.state.table
    waits = view.system.waits(table) if CLOCKS.held(table) else ()
    return [wait for wait in waits if (clock := clock_of(table, wait)) and clock.overdue]


def _overdue(view: GameView, scene: Scene, late: list[Wait]) -> Iterator[Turn]:
    """The players who are late are the GM's to deal with. The GM's own turns are listed already."""
    for wait in late:
        if others := [each for each in wait.owed if not _is_listed(scene, wait, each)]:
            yield Turn(view.phrase(f"{overdue_worded(scene.table, others)} in {wait.name}"), wait.thread, 0)


def _is_listed(scene: Scene, wait: Wait, character: int) -> bool:
    """As a turn in a fight or, where the wait has no card, as a call to answer."""
    if wait.card:
        return Menu(scene).answers_for(character, wait.audience)
    return scene.table.characters[character].player == scene.sender.member


def sheets_sent_back(view: GameView) -> list[Turn]:
    """The visitor's own. No offer stands for these, since the builder answers them and no tag does."""
    own = (each.id for each in characters_of(view, view.reader.member)) if view.reader.plays else ()
    return [
        Turn(f"The GM sent {view.character_name(each)}'s sheet back", 0, each)
        for each in own
        if (draft := draft_of(view.state.table, each)) and draft.rejected
    ]


def turns_by_member(view: GameView) -> dict[int, list[Turn]]:
    """For every player and GM, each through their own eyes. Show it to a GM only."""
    playing = [m.id for m in view.state.game.members.values() if m.role in ("gm", "player")]
    return {member: turns_owed(view.seen_by(Reader(view.state, member))) for member in playing}
