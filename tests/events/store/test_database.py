import pytest
import sqlalchemy as sa


def test_a_write_lock_that_never_comes_is_an_operational_error(site):
    with site.database.write():
        with site.database.engine.connect() as other:
            other.exec_driver_sql("PRAGMA busy_timeout = 0")
        with pytest.raises(sa.exc.OperationalError, match="locked"), site.database.write():
            pass
