"""Passing NPCs, whom a GM voices by name with no sheet."""

import re
from collections.abc import Hashable

import sqlalchemy as sa

from events.projections.story import POST_COLUMNS, STORY, decode_post, posts
from events.store.memory import Memory
from events.view import DEADLINE, GameView
from events.writing.limits import line
from rules.names import fold
from rules.refusal import Refused
from rules.table.sheets.naming import LONGEST_NAME

MOST_OFFERED, POSTS_SEARCHED, EVENTS_SEARCHED = 8, 60, 5000

# What draws nothing, or turns the letters round, and so would let one name look like another.
_DISGUISES = re.compile(
    "[\u115f\u1160\u17b4\u17b5\u180b-\u180f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufe00-\ufe0e\uffa0"
    "\U000e0000-\U000e0fff]"
)

_recent: Memory[Hashable, tuple[str, ...]] = Memory(256)


def npc_name(view: GameView, typed: str) -> str:
    """Tidied, and nobody else's."""
    name = line(_DISGUISES.sub("", typed), "A passing NPC's name", LONGEST_NAME)
    if not (folded := fold(name)):
        raise Refused("A passing NPC's name needs a character that shows.")
    view.preload_names()
    members = [view.member_name(member) for member in view.state.game.members]
    if folded in map(fold, [*members, "Narrator", DEADLINE]):
        raise Refused(f"“{name}” is taken by a member or by the site. Give this NPC another name.")
    if folded in _sheet_names(view):
        raise Refused(f"“{name}” is a character with a sheet. Give this NPC another name.")
    return name


def _sheet_names(view: GameView) -> set[str]:
    return {fold(view.character_name(character)) for character in view.characters}


def recent_npcs(view: GameView) -> tuple[str, ...]:
    """Those whom the reader has voiced lately, latest first, but for any who now has a sheet.

    The view needs the story.
    """

    def read() -> tuple[str, ...]:
        own = sa.select(*POST_COLUMNS).where(
            posts.c.build == view.build(STORY),
            posts.c.id > view.state.size - EVENTS_SEARCHED,
            posts.c.member == view.reader.member,
        )
        rows = view.con.execute(own.order_by(posts.c.id.desc()).limit(POSTS_SEARCHED)).all()
        names = (post.npc for row in rows if not (post := decode_post(*row)).deleted_by)
        view.preload_names()
        taken = {"", *_sheet_names(view)}
        return tuple(dict.fromkeys(name for name in names if fold(name) not in taken))[:MOST_OFFERED]

    return _recent.recall(view.viewpoint, read)
