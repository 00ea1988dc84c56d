import sqlite3

import sqlalchemy as sa

from events.store.queries import Query
from events.store.sqlite import driver
from events.store.tables import parts


def test_sqlite_plans_a_query_once_though_its_constant_bears_on_a_partial_index(table):
    counting = sa.select(sa.func.count()).where(parts.c.game == sa.bindparam("game"), parts.c.kind == "words")
    query, planned = Query(counting), []
    with table.site.database.read() as con:
        wanted = con.scalar(counting, {"game": table.game})
        # SQLite consults this only while it plans.
        driver(con).set_authorizer(lambda *step: planned.append(step) or sqlite3.SQLITE_OK)
        assert query.scalar(con, {"game": table.game}) == wanted > 0
        assert planned
        planned.clear()
        assert query.scalar(con, {"game": table.game}) == wanted
        driver(con).set_authorizer(None)
    assert planned == []


def test_a_constant_stays_text(table):
    with table.site.database.read() as con:
        assert Query(sa.select(sa.literal("it's 100% :plain"))).scalar(con, {}) == "it's 100% :plain"
