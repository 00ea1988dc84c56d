import pytest
import sqlalchemy as sa

from events.projections import advance, catch_up
from events.projections.builds import builds
from events.projections.catch_up import games_behind, start_rebuild, work
from events.projections.registry import PROJECTIONS
from events.store.log import read_head
from events.store.states import state_at
from events.store.tables import parts, snapshots
from tests.support.logs import allow_forgery, builds_of, finish_work, log_size, number, projected

pytestmark = pytest.mark.both_databases


def behind(site):
    with site.database.read() as con:
        return games_behind(con)


def test_pages_come_back_after_every_projection_is_emptied(table):
    post = table.ann.post(table.thread, "Still here. [roll 1d20]")
    with table.site.database.write() as con:
        for each in [
            builds,
            snapshots,
            *(t for projection in PROJECTIONS.values() for t in projection.tables),
        ]:
            con.execute(each.delete())
    assert behind(table.site) == [table.game]
    assert table.bo.api("GET", f"/posts/{post['id']}") == post
    assert table.rolls(table.bo) == post["rolls"]


def test_the_site_serves_and_takes_posts_at_every_step_of_a_rebuild(table, monkeypatch):
    monkeypatch.setattr(advance.compute, "__defaults__", (30,))
    for _ in range(25):
        table.ann.post(table.thread, "[roll 1d20]")
    before = builds_of(table.site, table.game)
    start_rebuild(table.site, table.game)
    for _ in range(12):
        work(table.site, table.game)
        post = table.bo.post(table.thread, "[roll 1d20]")
        assert table.rolls(table.ann)[-1] == post["rolls"][0]
    finish_work(table.site, table.game)
    assert all(build.id != before[name].id for name, build in builds_of(table.site, table.game).items())
    assert len(projected(table.site, table.game)["story_posts"]) == 37
    assert behind(table.site) == []


def test_the_same_batch_saved_twice_counts_once(table):
    table.ann.post(table.thread, "[roll 1d20]")
    with table.site.database.read() as con:
        computed = advance.compute(
            con, read_head(con, table.game), [builds_of(table.site, table.game)["record"]]
        )
    for expected in (True, False):
        with table.site.database.write() as con:
            assert advance.save(con, table.game, computed) is expected


def test_a_page_that_is_far_behind_says_that_it_is_rebuilding(table, monkeypatch):
    monkeypatch.setattr(catch_up, "MOST_WITHIN_A_REQUEST", 3)
    table.ann.post(table.thread, "[roll 1d20]")
    response = table.ann.browser.get(f"/games/{table.game}/rolls")
    assert (response.status_code, "being rebuilt" in response.text) == (503, True)
    finish_work(table.site, table.game)
    assert len(table.rolls(table.ann)) == 1


def test_an_unreadable_event_stops_the_projection_visibly_and_is_not_skipped(table):
    posts = [table.ann.post(table.thread, "[roll 1d20]") for _ in range(3)]
    broken = number(posts[1]["id"]) + 1
    allow_forgery(table.site)
    with table.site.database.write() as con:
        con.execute(parts.update().where(parts.c.position == broken, parts.c.number == 1).values(data=b"{"))
    finish_work(table.site, table.game)
    record = builds_of(table.site, table.game)["record"]
    assert (record.size, record.stopped) == (broken, True)
    assert f"Entry {broken} " in table.ann.request("GET", f"/games/{table.game}/rolls").json["message"]
    other = table.gale.api("POST", "/games", name="Unharmed", system="freeform")["id"]
    assert table.gale.api("GET", f"/games/{other}/rolls")["rolls"] == []


def test_a_snapshot_and_its_tail_give_the_state_that_the_whole_log_does(table):
    while log_size(table.site, table.game) < 270:
        table.ann.post(table.thread, "[roll 1d20]")
    with table.site.database.write() as con:
        head = read_head(con, table.game)
        assert con.scalars(sa.select(snapshots.c.size)).all() == [256]
        from_snapshot = state_at(con, head, head.tree.size)
        con.execute(snapshots.delete())
        assert state_at(con, head, head.tree.size) == from_snapshot


def test_a_worker_leaves_what_came_after_its_task_began_for_the_next(table):
    finish_work(table.site, table.game)
    size = log_size(table.site, table.game)
    table.ann.post(table.thread, "Later. [roll 1d20]")
    assert not work(table.site, table.game, size)
    assert builds_of(table.site, table.game)["record"].size == size
    while work(table.site, table.game, size + 1):
        pass
    assert behind(table.site) == []
