import pytest
import sqlalchemy as sa

from tests.support.servers import eventually


@pytest.mark.parametrize("error", [ValueError, sa.exc.SQLAlchemyError])
def test_a_side_write_that_fails_holds_up_no_later_one(table, caplog, error):
    def fail(_):
        raise error

    written = []
    with table.site.database.write():
        table.site.side_writes.add(fail)
        table.site.side_writes.add(lambda _: written.append("later"))
    eventually(lambda: written == ["later"])
    assert f"can't be recorded: {error.__name__}" in caplog.text
