import pytest

from events.audit.database import audit_game
from tests.support.exports import all_posts, chat, imported, send
from tests.support.servers import ROLLBOOK, eventually, running

LINES = [("ann" if number % 2 else "bo", f"Line {number}") for number in range(5000)]


@pytest.mark.long
@pytest.mark.both_databases
def test_an_import_whose_worker_is_killed_shows_nothing_and_is_finished_by_the_next(table, env):
    thread = imported(table, chat(*LINES[:10]))["thread"]
    url = send(table, chat(*LINES)).json["url"]
    with running(ROLLBOOK, "worker", env=env):
        eventually(lambda: table.gale.api("GET", url)["done"] > 500, 90)
    assert table.gale.api("GET", url)["status"] == "importing"
    table.ann.post(thread, "Live")
    assert table.gale.api("GET", f"/threads/{thread}")["posts"] == 11
    with running(ROLLBOOK, "worker", env=env):
        eventually(lambda: table.gale.api("GET", url)["status"] == "done", 120)
        eventually(lambda: not any((table.site.settings.data / "imports").iterdir()))
    said = [text for _, text in LINES]
    shown = [post["html"].strip() for post in all_posts(table.bo, thread)]
    assert shown == [f"<p>{text}</p>" for text in (*said[:10], "Live", *said[10:])]
    audit_game(table.site, table.game)
