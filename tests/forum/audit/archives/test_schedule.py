import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from events.audit import schedule
from events.audit.closings import Closings
from events.audit.database import audit_game
from events.audit.findings import Wrong
from events.audit.schedule import EVERY, LEASE, RETRY, failed_audits, latest_audit
from events.projections.catch_up import start_rebuild
from events.store.log import read_head
from events.store.states import save_snapshots, state_at
from events.writing.erasure import erase
from forum.audit.archives.chores import chores
from tests.support.logs import allow_forgery, finish_work
from tests.support.people import Person


@pytest.fixture
def later(site, monkeypatch):
    """Lets some seconds pass, and then a worker does its round."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def wait(seconds):
        now[0] += seconds
        chores(site)[0].run()

    return wait


@pytest.fixture
def audited(monkeypatch):
    games, audit_game = [], schedule.audit_game
    monkeypatch.setattr(schedule, "audit_game", lambda *given: games.append(given[1]) or audit_game(*given))
    return games


def test_a_difference_reaches_the_members_and_the_admin_once_until_it_is_mended(table, site, app, later):
    admin, game = Person(app, "root", admin=True), table.game
    table.ann.post(table.thread, "[roll 1d6]")
    later(0)
    assert table.gale.api("GET", f"/games/{game}/audit")["report"]["derived"] == 1

    with site.database.write() as con:
        con.execute(sa.text("UPDATE story_threads SET last_member = 3"))
    assert table.ann.request("POST", f"/games/{game}/audit").status_code == 403
    admin.api("POST", f"/games/{game}/audit")
    later(61)
    later(EVERY)
    for who, in_detail in ((table.gale, True), (admin, True), (table.ann, False)):
        assert who.page("/notifications").count("found a problem") == 1
        assert ("story_threads" in who.page(f"/games/{game}/archive")) == in_detail
    assert "The last audit failed" in table.ann.page(f"/games/{game}/archive")
    assert "Salt Road" not in admin.page(f"/games/{game}/archive")
    thread = f"/threads/{table.thread}"
    for who in (table.gale, table.ann):
        above, by_the_reply_box = who.page(thread).split('id="reply"')
        assert "failed its last audit" in above
        assert "failed its last audit" in by_the_reply_box
    with site.database.read() as con:
        assert [audit.game for audit in failed_audits(con)] == [game]

    start_rebuild(site, game)
    finish_work(site, game)
    table.gale.submit(f"/games/{game}/audit")
    later(61)
    assert "failed its last audit" not in table.gale.page(thread)


@pytest.mark.both_databases
def test_workers_at_once_audit_each_game_once(table, site, audited):
    games = [table.game] + [
        table.ann.api("POST", "/games", name="More", system="freeform")["id"] for _ in range(3)
    ]
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(lambda _: chores(site)[0].run(), range(4)))
    assert sorted(audited) == sorted(games)


def test_a_game_whose_worker_died_is_tried_again_and_holds_up_no_other(
    table, site, later, audited, monkeypatch
):
    table.ann.api("POST", "/games", name="Another", system="freeform")
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "audit_game", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            later(0)
    later(LEASE + 1)
    assert len(audited) == 1
    later(RETRY)
    assert len(set(audited)) == len(audited) == 2


def test_a_log_that_is_rewritten_between_two_audits_fails_the_second(table, site, later):
    later(0)
    with site.database.write() as con:
        con.execute(sa.text("UPDATE audits SET root = zeroblob(32)"))
    for _ in range(2):
        later(EVERY)
        assert (
            "isn't that of the last sound audit"
            in table.gale.api("GET", f"/games/{table.game}/audit")["problem"]
        )


@pytest.fixture
def judged(table, site, later, monkeypatch):
    """After an audit of the rolls at events 5 to 8. Gives the results that the next day's audit judges."""
    for _ in range(2):
        table.ann.post(table.thread, "Up we go. [roll 1d6]")
    later(0)
    positions, result = [], Closings.result
    monkeypatch.setattr(
        Closings, "result", lambda *given: positions.append(given[1].position) or result(*given)
    )

    def next_day():
        positions.clear()
        later(EVERY)
        return positions

    return next_day


def latest(table):
    with table.site.database.read() as con:
        return latest_audit(con, table.game)


@pytest.mark.both_databases
def test_the_daily_audit_runs_the_rules_only_on_what_is_new_and_reports_on_it_all(table, judged):
    assert judged() == []
    table.ann.post(table.thread, "[roll 1d6]")
    assert judged() == [10]
    assert latest(table).report == audit_game(table.site, table.game)[0]


def test_it_starts_over_with_other_code_a_changed_report_or_an_erasure(table, site, judged, monkeypatch):
    monkeypatch.setattr(schedule, "code_stamp", lambda: "another")
    assert judged() == [6, 8]
    with site.database.write() as con:
        con.exec_driver_sql("UPDATE audits SET report = CAST(replace(report, ':2,', ':9,') AS BLOB)")
    assert judged() == [6, 8]
    table.gale.actor(table.game).write("", lambda writer: erase(writer, [(5, 1)], 1))
    assert judged() == [6, 8]
    assert judged() == []
    assert latest(table).report == audit_game(site, table.game)[0]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE parts SET data = CAST(replace(data, 'Up', 'On') AS BLOB) WHERE position = 5",
        "UPDATE parts SET salt = NULL, data = NULL WHERE position = 5 AND kind = 'prose'",
        "UPDATE parts SET salt = NULL, data = NULL WHERE position = 5 AND kind = 'record' AND number > 2",
        "DELETE FROM parts WHERE position = 6 AND number = 1",
        "UPDATE events SET header = (SELECT max(header) FROM events) WHERE position = 6",
    ],
)
def test_it_still_names_an_old_row_that_has_changed(table, site, judged, statement):
    allow_forgery(site)
    with site.database.write() as con:
        con.exec_driver_sql(statement)
    judged()
    with pytest.raises(Wrong) as whole:
        audit_game(site, table.game)
    assert latest(table).problem == str(whole.value)


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE story_posts SET post = CAST(replace(post, 'Up', 'On') AS BLOB)", "story_posts"),
        ("DELETE FROM record_rolls WHERE number = 1", "record_rolls, number 1"),
    ],
)
def test_it_still_finds_a_changed_copy_of_something_old(table, site, judged, statement, named):
    finish_work(site, table.game)
    with site.database.write() as con:
        con.exec_driver_sql(statement)
    assert judged() == []
    assert named in latest(table).problem


def test_it_still_finds_a_changed_old_snapshot(table, site, judged):
    with site.database.write() as con:
        state = state_at(con, read_head(con, table.game), 7)
        save_snapshots(con, table.game, [state._replace(game=replace(state.game, rolls=9))])
    assert judged() == []
    assert "saved state after event 6" in latest(table).problem
