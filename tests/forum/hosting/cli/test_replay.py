from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from events.projections.catch_up import work
from forum.hosting.cli import main, replay
from tests.support.logs import finish_work, projected


@pytest.fixture
def engine():
    return "postgresql"


@pytest.mark.parametrize("back_in_time", [True, False])
def test_replay_outlasts_a_restart_of_postgresql_or_says_what_stopped_it(
    table, postgres, monkeypatch, back_in_time
):
    table.ann.post(table.thread, "[roll 1d20]")
    finish_work(table.site, table.game)
    right, outage = projected(table.site, table.game), [postgres.start, postgres.stop]

    def interrupted(site, game, leaving):
        outage.pop()()
        monkeypatch.setattr(replay, "work", work)
        return work(site, game)

    def wait(seconds):
        if seconds == 1 and back_in_time:
            outage.pop()()

    monkeypatch.setattr(replay, "work", interrupted)
    monkeypatch.setattr(replay, "time", SimpleNamespace(sleep=wait))
    monkeypatch.setattr(replay, "start_logging", lambda: None)
    result = CliRunner().invoke(main, ["replay"], catch_exceptions=False)
    if outage:
        postgres.start()

    last = "Rebuilt 1 game" if back_in_time else "The database failed before this was done: connection"
    assert result.exit_code == (0 if back_in_time else 2)
    assert result.output.splitlines()[-1].startswith(last)
    finish_work(table.site, table.game)
    assert projected(table.site, table.game) == right
