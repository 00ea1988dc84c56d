import pytest

from events.audit.replaying import compare_with_replay
from events.store.log import read_head
from tests.support.logs import finish_work, projected


@pytest.mark.both_databases
def test_an_audit_leaves_no_table_hidden_from_the_connections_next_user(table):
    table.ann.post(table.thread, "I climb. [roll 1d20]")
    finish_work(table.site, table.game)
    before = projected(table.site, table.game)
    for _ in range(2):
        with table.site.database.read() as con:
            compare_with_replay(con, read_head(con, table.game), -1, lambda: None)
    assert len(before["story_posts"]) == 1
    assert projected(table.site, table.game) == before
