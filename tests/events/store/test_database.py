from pathlib import Path

import pytest
import sqlalchemy as sa

from events.store import sqlite
from events.store.queries import Query
from events.store.tables import workers


def test_a_write_lock_that_never_comes_is_an_operational_error(site, monkeypatch):
    monkeypatch.setattr(sqlite, "PATIENCE", 0)
    with site.database.write(), pytest.raises(sa.exc.OperationalError, match="locked"), site.database.write():
        pass


def test_the_write_ahead_log_stays_short(site, monkeypatch):
    monkeypatch.setattr(sqlite, "REWIND_AFTER", 20)
    database, sizes = site.database, []
    for number in range(200):
        with database.write() as con:
            con.execute(workers.insert(), {"name": f"worker {number}", "seen": 0})
        sizes.append(Path(f"{database.engine.url.database}-wal").stat().st_size)
    assert sizes[-1] == sizes[60]


def test_a_query_fails_as_any_other_statement_does(site):
    with site.database.read() as con, pytest.raises(sa.exc.OperationalError, match="no such table"):
        Query(sa.select(sa.table("absent", sa.column("id")))).all(con, {})
