"""Follows each log with a cursor that commits with the rows it makes, so that each event is told once."""

import logging
import time

import sqlalchemy as sa

from events.game.replay import replay
from events.projections.builds import read_head_and_builds
from events.projections.story import STORY
from events.site import Site
from events.store.database import insert_new
from events.store.log import read_events
from events.store.states import state_at
from events.store.tables import games
from events.view import GameView
from forum.notices.notifications.news import News
from forum.notices.notifications.overtaken import mark_already_read
from forum.notices.notifications.tables import cursors
from forum.notices.push.queueing import push_later
from forum.notices.webhooks.hooks import announce_later
from forum.people.inbox import inbox
from forum.people.inbox.tables import notifications

logger = logging.getLogger(__name__)

BATCH, MOST_ROWS = 200, 300
"""A batch ends at either, so that it holds the write lock only briefly."""
TURN = 2
"""Seconds after which a game that is far behind waits for the next round."""

_FOLLOWED = sa.func.coalesce(cursors.c.size, 0)
_BEHIND = (
    sa.select(games.c.id).outerjoin(cursors, cursors.c.game == games.c.id).where(games.c.size > _FOLLOWED)
)


def follow_logs(site: Site) -> None:
    with site.database.read() as con:
        behind = con.scalars(_BEHIND).all()
    for game in behind:
        end = time.monotonic() + TURN
        try:
            while follow(site, game) and time.monotonic() < end:
                pass
        except Exception:
            # Its cursor stays where it was, and the other games go on.
            logger.exception("The notifications of game %s can't be made.", game)


def follow(site: Site, game: str) -> bool:
    """Takes one batch of events. False if that was the last, or another worker took it first."""
    with site.database.read() as con:
        head, builds = read_head_and_builds(con, game)
        cursor = con.scalar(sa.select(cursors.c.size).where(cursors.c.game == game)) or 0
        # Usually where the last round ended. The view's state takes its place.
        earlier = site.states.remembered(head, cursor)
        view = GameView(site, con, head, builds, "")
        # What came before an import or a restore was told where and when it happened.
        state = state_at(con, view.head, max([cursor, *(at + 1 for at in view.state.game.moved)]), earlier)
        news = News(view, state)
        for event in read_events(con, view.head, state.size, min(view.state.size, state.size + BATCH)):
            step = replay(state, event)
            news.apply(step)
            state = step.after
            if len(news.made) >= MOST_ROWS:
                break
    with site.database.write() as con:
        insert_new(con, cursors, {"game": game, "size": 0})
        move = cursors.update().where(cursors.c.game == game, cursors.c.size == cursor)
        if not con.execute(move.values(size=state.size)).rowcount:
            return False
        push_later(con, news.made)
        inbox.add(con, news.made)
        mark_already_read(con, game, view.build(STORY), cursor)
        for stale in news.stale:
            con.execute(notifications.delete().where(notifications.c.game == game, stale))
        announce_later(con, game, news.announced)
    return state.size < view.state.size
