"""Each GM's mark of how far they have reviewed the game."""

import sqlalchemy as sa

from events.store.database import upsert
from events.view import GameView
from forum.audit.desk.tables import desk_marks
from forum.web.context import site, view_game
from rules.refusal import Refused


def reviewed(view: GameView) -> int:
    """The log's size at the reader's mark, or 0."""
    own = desk_marks.c.game == view.id, desk_marks.c.member == view.reader.member
    return (view.con.scalar(sa.select(desk_marks.c.size).where(*own)) or 0) if view.reader.gm else 0


def mark_reviewed(game: str, size: int) -> None:
    """`size` is the log's as the GM saw it, so whatever has happened since stays new. 0 clears the mark."""
    with view_game(game) as seen:
        seen.require_gm()
        if size > seen.state.size:
            raise Refused(f"This game's log has only {seen.state.size:,} entries.")
    with site().database.write() as con:
        upsert(con, desk_marks, [{"game": game, "member": seen.reader.member, "size": size}])
