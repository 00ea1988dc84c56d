import sqlite3
import threading
from contextlib import suppress

import pytest
import sqlalchemy as sa

from events.errors import CannotStart
from events.store import sqlite
from events.store.nudges import Nudges
from events.store.queries import Query
from forum.hosting.running.startup import open_site


def test_a_write_lock_that_never_comes_is_an_operational_error(site, monkeypatch):
    monkeypatch.setattr(sqlite, "PATIENCE", 0)
    with site.database.write(), pytest.raises(sa.exc.OperationalError, match="locked"), site.database.write():
        pass


def test_a_query_fails_as_any_other_statement_does(site):
    with site.database.read() as con, pytest.raises(sa.exc.OperationalError, match="no such table"):
        Query(sa.select(sa.table("absent", sa.column("id")))).all(con, {})


@pytest.mark.both_databases
def test_a_query_takes_lists_of_any_length(site):
    numbers = sa.union_all(*(sa.select(sa.literal(n).label("n")) for n in range(5))).subquery().c.n
    wanted = sa.bindparam("wanted", expanding=True)
    query = Query(sa.select(numbers).where(numbers.in_(wanted), numbers.not_in([3])).order_by(numbers))
    with site.database.read() as con:
        found = [[n for (n,) in query.all(con, {"wanted": each})] for each in ([1, 3], [], [4, 0], [2])]
    assert found == [[1], [], [0, 4], [2]]


def test_a_nudge_ends_a_wait_and_those_that_nobody_awaits_block_nothing():
    nudges = Nudges()
    for _ in range(2**16 + 1):
        nudges.send()
    nudges.wait(0)
    (waiter := threading.Thread(target=nudges.wait, args=[60], daemon=True)).start()
    waiter.join(0.05)
    assert waiter.is_alive()
    nudges.send()
    waiter.join(10)
    assert not waiter.is_alive()


def test_a_sqlite_that_is_too_old_stops_the_start(site, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(CannotStart, match=r"needs SQLite 3\.35 or later.* has 3\.34\.1\."):
        open_site()


def test_a_connection_syncs_again_after_a_write_that_did_not(site):
    def syncing(con):
        return con.exec_driver_sql("PRAGMA synchronous").scalar_one()

    with suppress(LookupError), site.database.write(durable=False) as con:
        assert syncing(con) == 1
        raise LookupError
    with site.database.write() as again:
        assert syncing(again) == 2


@pytest.mark.parametrize("engine", ["postgresql"])
def test_postgresql_keeps_the_plan_of_a_statement_that_is_read_often(site):
    for _ in range(10):
        with site.database.read() as con:
            con.exec_driver_sql("SELECT id FROM games")
    with site.database.read() as con:
        prepared = con.exec_driver_sql("SELECT statement FROM pg_prepared_statements").scalars().all()
    assert "SELECT id FROM games" in prepared
