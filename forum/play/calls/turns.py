"""What a game's rules are waiting for: turns, owed rolls and approvals."""

from typing import NamedTuple

from events.game.reader import Reader
from events.view import GameView
from events.writing.members import characters_of
from forum.web.refs import Ref
from rules.audience import key
from rules.offer import turns_among
from rules.table.sheets.state import draft_of
from rules.table.turns.clocks import overdue_worded
from rules.table.turns.state import CLOCKS, clock_of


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
    turns = (Turn(o.task or o.group, o.thread, o.character) for o in turns_among(view.system.offers(scene)))
    takeable = [turn for turn in turns if not turn.thread or _can_post_in(view, turn.thread)]
    return takeable + sheets_sent_back(view) + (_overdue(view) if view.reader.gm else [])


def _can_post_in(view: GameView, thread: int) -> bool:
    return view.reader.sees(key("thread", thread)) and not view.is_shut_out_of(thread)


def _overdue(view: GameView) -> list[Turn]:
    """Whoever has let a deadline pass with no order to carry out is the GM's to deal with."""
    table = view.state.table
    late = (
        wait
        for wait in view.system.waits(table)
        if wait.owed and (clock := clock_of(table, wait)) and clock.overdue
    )
    return [
        Turn(view.phrase(f"{overdue_worded(table, wait.owed)} in {wait.name}"), wait.thread, 0)
        for wait in (late if CLOCKS.held(table) else ())
    ]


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
