"""How long the worker takes to reach each post, and whether anything was lost on the way."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from bench.crowd.tabs import MARK, Acknowledged
from bench.sites import Games
from events.audit.database import audit_game
from events.log.parts import Text
from events.projections.builds import builds
from events.site import Site
from forum.notices.notifications.tables import cursors
from tests.support.logs import logged, number

PATIENCE, LOOK_EVERY = 120, 0.25

_LIVE = sa.select(builds.c.game, sa.func.min(builds.c.size)).where(builds.c.stage == "live")
POSITIONS = {
    "the record and the search index": _LIVE.group_by(builds.c.game),
    "notifications": sa.select(cursors.c.game, cursors.c.size),
}


@contextmanager
def lags(site: Site, posted: list[Acknowledged]) -> Iterator[dict[str, list[float]]]:
    """Seconds for each post that is made meanwhile. On the way out, it waits for the worker to finish."""
    first, over = len(posted), threading.Event()
    found: dict[str, dict[int, float]] = {name: {} for name in POSITIONS}

    def is_behind() -> bool:
        return any(len(each) < len(posted) - first for each in found.values())

    def watch() -> None:
        while not over.is_set() or is_behind():
            time.sleep(LOOK_EVERY)
            for name, query in POSITIONS.items():
                with site.database.read() as con:
                    reached = dict(con.execute(query).all())
                for index, each in enumerate(posted[first:]):
                    if index not in found[name] and reached[each.game] > number(each.post["id"]):
                        found[name][index] = time.time() - each.time

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    seconds: dict[str, list[float]] = {}
    yield seconds
    over.set()
    watcher.join(PATIENCE)
    assert not is_behind(), f"The worker is still behind after {PATIENCE} s."
    seconds |= {name: list(each.values()) for name, each in found.items()}


def require_nothing_lost(site: Site, games: Games, posted: list[Acknowledged]) -> None:
    """Each post is in its log once, with the dice that its author was told, and each log passes its audit."""
    by_game = defaultdict[str, list[Acknowledged]](list)
    for each in posted:
        by_game[each.game].append(each)
    for game in (played.game for played in games.values()):
        typed = [part.text for event in logged(site, game) for part in event.all(Text)]
        assert sorted(t for t in typed if t.startswith(MARK)) == sorted(a.text for a in by_game[game]), game
        if told := sorted((r["number"], r["faces"]) for a in by_game[game] for r in a.post["rolls"]):
            listed = by_game[game][0].author.api("GET", f"/games/{game}/rolls?after={told[0][0] - 1}")
            assert [(roll["number"], roll["faces"]) for roll in listed["rolls"]] == told, game
        audit_game(site, game)
