"""What one member can make of a page, and what a page never waits for."""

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
