"""What one member can make of a page, and what a page never waits for."""

import pytest

from events.projections.story import STORY
from events.reading.threads import read_posts
from events.view import open_view
from forum.web.limits.turns import TURN, Postponed, RequestTurn, Traffic
from tests.support.servers import eventually


def test_a_page_with_unread_posts_is_drawn_through_a_purge_and_marked_after_it(table):
    def unread():
        return table.thread in table.bo.request("GET", "/unread").text

    table.bo.page("/")
    table.ann.post(table.thread, "News.")
    with table.site.database.write():
        assert "News." in table.bo.page(f"/threads/{table.thread}")
        assert unread()
    eventually(lambda: not unread())


def test_a_post_with_very_many_dice_draws_a_few_of_each_roll_and_links_to_the_rest(table):
    table.ann.post(table.thread, "[roll 60d6]" * 10)
    table.ann.post(table.thread, "[roll 60d8]" * 10 + "[whisper bo][roll 60d8][/whisper]")
    page = table.bo.page(f"/threads/{table.thread}")
    assert (page.count('"die d6'), page.count('"die d8'), page.count("and 57 more")) == (600, 33, 11)
    assert table.bo.page(f"/games/{table.game}/rolls/11").count('"die d8') >= 60


def test_thousands_of_dice_are_read_as_a_few_objects_with_the_faces_that_fell(table):
    fell = [
        face for roll in table.ann.post(table.thread, "[roll 1000d6]" * 5)["rolls"] for face in roll["faces"]
    ]
    with open_view(table.site, table.game, table.bo.account.id, STORY) as seen:
        (post,) = read_posts(seen, int(table.thread.partition("-")[2]), 0, 1)
    dice = [die for act in post.acts for die in act.rolls[0].throws[0].dice]
    assert ([die.face for die in dice], len(set(map(id, dice)))) == (fell, 6)


def test_a_receipt_for_too_many_bytes_of_rolls_asks_for_fewer(table, monkeypatch):
    monkeypatch.setattr("events.reading.checking.LARGEST_RECEIPT", 30_000)
    for _ in range(10):
        table.ann.post(table.thread, "[roll 1000d6]")
    receipts = f"/games/{table.game}/receipts?rolls=1"
    assert len(table.bo.api("GET", receipts)["courses"]) == 1
    refused = table.bo.request("GET", f"{receipts},2,3,4,5,6,7,8,9,10")
    assert (refused.status_code, "Ask for fewer rolls" in refused.json["message"]) == (422, True)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_bulky_page_or_receipt_leaves_the_threads_that_draw_pages(table, monkeypatch, method):
    def ask(path):
        turn = {TURN: RequestTurn(Traffic())}
        return table.bo.browser.open(path, method=method, environ_overrides=turn).status_code

    table.ann.post(table.thread, "[roll 1000d6]")
    paths = {"threads": f"/threads/{table.thread}", "receipts": f"/api/games/{table.game}/receipts?rolls=1"}
    for module, path in paths.items():
        assert ask(path) == 200
        monkeypatch.setattr(f"events.reading.{module}.BULKY", 1000)
        with pytest.raises(Postponed):
            ask(path)
