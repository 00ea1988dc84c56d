"""Finds characters, and keeps what a GM has read of one."""

from contextlib import suppress

import sqlalchemy as sa

from events.errors import Missing
from events.store.states import state_at
from events.view import GameView
from events.writing.reviews import remember
from forum.web.context import site
from rules.table.sheets.state import draft_of


def form_name(view: GameView, character: int) -> str:
    found = view.characters.get(character)
    if found is None:
        raise Missing
    return "character" if found.player else "npc"


def made_at(view: GameView, position: int) -> int:
    """The character that the event at `position` made, or 0."""
    before = state_at(view.con, view.head, position)
    after = state_at(view.con, view.head, position + 1, before)
    return int(min(after.table.characters.keys() - before.table.characters.keys(), default=0))


def saved_message(view: GameView, character: int) -> str:
    waits = draft_of(view.state.table, character) and not view.reader.gm
    return "Saved. The GM will be asked to approve it, and you can post meanwhile." if waits else "Saved."


def keep_review(review: dict[str, object] | None) -> None:
    """A full disk mustn't stop people reading."""
    if review:
        with suppress(sa.exc.OperationalError), site().database.write() as con:
            remember(con, review)
