"""Passing NPCs, whom a GM voices by name with no sheet."""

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

_recent: Memory[Hashable, tuple[str, ...]] = Memory(256)


def npc_name(view: GameView, typed: str) -> str:
    """Tidied, and nobody else's."""
    name = line(typed, "A passing NPC's name", LONGEST_NAME)
    if not (folded := fold(name)):
        raise Refused("A passing NPC's name needs a character that shows.")
    view.preload_names()
    members = [view.member_name(member) for member in view.state.game.members]
    if folded in map(fold, [*members, "Narrator", DEADLINE]):
        raise Refused(f"“{name}” is taken by a member or by the site. Give this NPC another name.")
    if folded in (fold(view.character_name(character)) for character in view.characters):
        raise Refused(f"“{name}” is a character with a sheet. Give this NPC another name.")
    return name


def recent_npcs(view: GameView) -> tuple[str, ...]:
    """Those whom the reader has voiced lately, latest first. The view needs the story."""

    def read() -> tuple[str, ...]:
        own = sa.select(*POST_COLUMNS).where(
            posts.c.build == view.build(STORY),
            posts.c.id > view.state.size - EVENTS_SEARCHED,
            posts.c.member == view.reader.member,
        )
        rows = view.con.execute(own.order_by(posts.c.id.desc()).limit(POSTS_SEARCHED)).all()
        names = (post.npc for row in rows if not (post := decode_post(*row)).deleted_by)
        return tuple(dict.fromkeys(filter(None, names)))[:MOST_OFFERED]

    return _recent.recall(view.viewpoint, read)
