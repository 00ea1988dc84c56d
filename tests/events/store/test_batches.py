from types import SimpleNamespace

import pytest

from events.projections import advance, catch_up
from events.projections.catch_up import start_rebuild
from events.store import batches, log
from events.store.batches import how_many_fit
from events.store.log import event_batches, read_events, read_folds, read_head, read_stored, read_stored_at
from tests.support.logs import finish_work, projected


@pytest.mark.parametrize(
    ("weights", "count"), [([], 0), ([10**9, 1], 1), ([1, 10**9], 1), ([500_000] * 3, 2), ([1] * 9, 9)]
)
def test_a_batch_takes_what_fits_and_never_nothing(weights, count):
    assert how_many_fit(weights) == count


@pytest.mark.both_databases
def test_large_events_come_in_smaller_batches_and_give_the_same(table, monkeypatch):
    for text in ["[roll 1d6]", "[roll 1000d6]", *["[roll 1d6]"] * 5]:
        table.ann.post(table.thread, text)
    site, game = table.site, table.game
    finish_work(site, game)

    def read():
        with site.database.read() as con:
            head = read_head(con, game)
            span = 0, head.tree.size
            whole = read_events(con, head, *span), read_stored(con, game, *span), read_folds(con, game, *span)
            return [*event_batches(con, game, *span)], [*map(list, whole), projected(site, game)]

    one, before = read()
    monkeypatch.setattr(batches, "MOST_BYTES", 10_000)
    start_rebuild(site, game)
    finish_work(site, game)
    several, after = read()
    assert (one, several) == ([range(19)], [range(8), range(8, 9), range(9, 19)])
    assert after == before


@pytest.mark.both_databases
def test_scattered_events_are_fetched_by_their_weight(table, monkeypatch):
    for text in ["[roll 1d6]", "[roll 1000d6]", *["[roll 1d6]"] * 5]:
        table.ann.post(table.thread, text)
    positions, fetched, query = [18, 2, 8, 5, 0, 11], [], log._SCATTERED

    def fetch(con, values):
        fetched.append(values["at"])
        return query.all(con, values)

    monkeypatch.setattr(log, "_SCATTERED", SimpleNamespace(all=fetch))
    monkeypatch.setattr(batches, "MOST_BYTES", 10_000)
    with table.site.database.read() as con:
        whole = list(read_stored(con, table.game, 0, 19))
        assert list(read_stored_at(con, table.game, positions)) == [whole[at] for at in positions]
    assert fetched == [[18, 2], [8], [5, 0, 11]]


def test_posts_that_are_set_aside_within_a_batch_lose_no_change(table, monkeypatch):
    posts = [table.ann.post(table.thread, "[roll 1d6]")["id"] for _ in range(3)]
    for number in (1, 2, 1):
        table.gale.post(table.thread, f"[correct #{number} +1: a slip]")
    for post in posts:
        table.ann.api("DELETE", f"/posts/{post}")
    finish_work(table.site, table.game)
    before = projected(table.site, table.game)
    monkeypatch.setattr("events.projections.story.telling.MOST_BYTES", 0)
    monkeypatch.setattr(advance.compute, "__defaults__", (11,))
    monkeypatch.setattr(catch_up, "_LAST_EVENTS", 0)
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert projected(table.site, table.game) == before
