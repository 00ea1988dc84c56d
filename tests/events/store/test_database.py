import pytest
import sqlalchemy as sa

from events.store import database


def test_a_write_lock_that_never_comes_is_an_operational_error(site, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0)
    with site.database.write(), pytest.raises(sa.exc.OperationalError, match="locked"), site.database.write():
        pass
