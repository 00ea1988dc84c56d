from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from events.log.parts import Segment
from events.projections.catch_up import start_rebuild
from events.store.tables import games, parts
from events.writing.erasure import erase
from events.writing.origins import start_origin
from forum.notices.notifications.following import follow_logs
from forum.people.inbox import inbox
from tests.forum.notices.notifications.doing import bell, kinds, private_thread, set_readers, told, work
from tests.rules.fursona.cast import MARA, TOBIN
from tests.support.cast import add_character
from tests.support.clock import let_pass
from tests.support.logs import allow_forgery, finish_work, logged, number
from tests.support.people import Person


@pytest.mark.both_databases
def test_a_post_tells_everyone_but_its_author_once_however_many_workers_follow_or_rebuild(table):
    table.ann.post(table.thread, "The gate *creaks*.\n\nNobody comes.")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(follow_logs, [table.site] * 4))
    expected = [("ann posted in “At the gate”", "The gate creaks. Nobody comes.")]
    assert (told(table.bo), told(table.gale), told(table.ann), bell(table.bo)) == (expected, expected, [], 1)
    assert "The gate creaks." in table.bo.page("/notifications")
    start_rebuild(table.site, table.game)
    finish_work(table.site, table.game)
    assert (told(table.bo), bell(table.bo), bell(table.gale)) == (expected, 0, 1)


def test_a_batch_that_fails_moves_no_cursor(table, monkeypatch):
    table.ann.post(table.thread, "Hello.")
    with monkeypatch.context() as broken:
        broken.setattr("forum.notices.notifications.following.announce_later", lambda *_: 1 / 0)
        assert told(table.bo) == []
    assert kinds(table.bo) == ["post"]


def test_nothing_from_before_a_log_came_to_this_site_is_told(table):
    table.ann.post(table.thread, "Long ago, @bo.")
    start_origin(table.site, table.game, "import")
    table.ann.post(table.thread, "Today.")
    assert [excerpt for _, excerpt in told(table.bo)] == ["Today."]


def test_members_characters_and_the_gm_can_be_mentioned_but_not_in_code_or_quotations(table):
    add_character(table, table.bo, "Zoë O'Hare")
    table.bo.api("PATCH", "/notifications/settings", every_post=False)
    for text in ("@BO, look", "@zoe", "(@Zoe_OHare)", "`@bo`", "> @bo\n\nHm.", "bo@bo.test", "@bob", "@GM?"):
        table.ann.post(table.thread, text)
    assert [excerpt for _, excerpt in told(table.bo)] == ["@BO, look", "@zoe", "(@Zoe_OHare)"]
    assert kinds(table.gale)[-2:] == ["post", "mention"]


def test_a_mention_reaches_only_those_who_may_read_its_passage(table):
    table.ann.post(table.thread, "[whisper GM]I distrust @bo.[/whisper]")
    table.ann.post(private_thread(table, 2), "I rob @bo.")
    assert (told(table.bo), bell(table.bo)) == ([], 0)
    table.ann.post(table.thread, "Ann smiles. [whisper GM]At @bo's purse.[/whisper] [secret roll 7d13]")
    assert told(table.bo) == [("ann posted in “At the gate”", "Ann smiles. (A hidden roll.)")]
    table.ann.post(table.thread, "[whisper bo]Run.[/whisper]")
    assert told(table.bo)[-1] == ("ann whispered in “At the gate”", "(whispered: Run.)")


def test_an_edit_tells_of_a_new_mention_once(table):
    path = f"/posts/{table.ann.post(table.thread, 'Hello.')['id']}"
    for text in ("Hello, @bo.", "Hello again, @bo."):
        table.ann.api("PATCH", path, text=text)
        assert sorted(kinds(table.bo)) == ["mention", "post"]
    table.ann.api("PATCH", path, text="Hello, all.")
    assert set(told(table.bo)) == {("ann posted in “At the gate”", "Hello, all.")}


def test_an_excerpt_holds_nothing_from_a_spoiler(table):
    for text in (
        "It was [spoiler]the *butler* [ooc]really[/ooc] [roll 1d6: butler][/spoiler] all along.",
        "It was\n\n[spoiler=butler]\n\n[spoiler]the[/spoiler]\n\nbutler\n\n[/spoiler]\n\nall along.",
        "It was [spoiler]the [whisper bo]butler[/whisper][/spoiler] all along.",
        "It was [spoiler]the butler\n\nthe butler[/spoiler] all along.",
    ):
        table.ann.post(table.thread, text)
        assert told(table.bo)[-1][1] == "It was (spoiler) all along.", text


def _delete(table, post):
    table.ann.api("DELETE", f"/posts/{post}")


def _erase(table, post):
    (event, *_) = logged(table.site, table.game, number(post))
    prose = [(event.position, n) for n, part in enumerate(event.parts) if isinstance(part, Segment)]
    table.gale.actor(table.game).write("erase", lambda writer: erase(writer, prose, 1))


def _shut_out(table, post):
    set_readers(table, table.thread, 2)


def _remove(table, post):
    table.gale.api("PATCH", f"/games/{table.game}/members/3", role="gone")


@pytest.mark.parametrize("withdraw", [_delete, _erase, _shut_out, _remove])
def test_what_is_no_longer_visible_shows_nothing_even_before_a_worker_runs(table, withdraw):
    post = table.ann.post(table.thread, "The password is swordfish, @bo.")["id"]
    assert bell(table.bo) == 1
    withdraw(table, post)
    assert table.bo.api("GET", "/notifications")["notifications"] == []
    assert bell(table.bo) == 0


def test_the_gm_is_told_of_a_sheet_to_approve_until_it_is_approved(table):
    table.ann.api("POST", f"/games/{table.game}/forms/character", answers={"name": "Mira"})
    assert (told(table.gale), told(table.ann)) == ([("The game is waiting on you", "Approve Mira")], [])
    table.gale.api("POST", f"/games/{table.game}/actions", tag="[approve Mira]")
    assert (told(table.gale), bell(table.gale)) == ([], 0)


def test_a_player_is_told_when_a_conflict_waits_on_them_again(fursona):
    add_character(fursona, fursona.ann, "Mara", **{name: str(value) for name, value in MARA.items()})
    add_character(fursona, fursona.bo, "Tobin", **{name: str(value) for name, value in TOBIN.items()})
    fursona.ann.api("PATCH", "/notifications/settings", every_post=False)
    fursona.gale.post(fursona.thread, "[session start] [conflict Athletics + Physical: Mara vs Tobin]")
    assert told(fursona.ann) == [("The game is waiting on you", "Mara's turn in conflict #1")]

    def owed(player):
        return [o for o in player.api("GET", f"/games/{fursona.game}/actions")["offers"] if o["owed"]]

    fursona.ann.post(fursona.thread, owed(fursona.ann)[0]["tag"])
    assert told(fursona.ann) == []
    fursona.bo.post(fursona.thread, owed(fursona.bo)[0]["tag"])
    # The dice decide whether that is the next exchange or a consequence.
    tasks = {"Mara in conflict #1": "Mara's turn", "Conflict #1": "State the consequence"}
    due = [f"{tasks[offer['group']]} in conflict #1" for offer in owed(fursona.ann)[:1]]
    assert [what for _, what in told(fursona.ann)] == due


@pytest.mark.both_databases
def test_reading_a_post_clears_its_notification_whichever_comes_first(table):
    table.ann.post(table.thread, "One.")
    table.bo.page(f"/threads/{table.thread}")
    assert (bell(table.bo), kinds(table.bo)) == (0, ["post"])
    table.ann.post(table.thread, "Two.")
    assert bell(table.bo) == 1
    table.bo.page(f"/threads/{table.thread}")
    assert bell(table.bo) == 0


def test_a_failed_audit_is_shown_to_members_and_admins_and_an_outside_admin_gets_no_name(table, app):
    people = Person(app, "root", admin=True), table.ann, Person(app, "stranger")
    for _ in range(2):
        with table.site.database.write() as con:
            inbox.notify(con, [p.account.id for p in people], table.game, "audit", 7)
    names = [[n["game_name"] for n in p.api("GET", "/notifications")["notifications"]] for p in people]
    assert names == [[f"Game {table.game}"], ["The Salt Road"], []]
    allow_forgery(table.site)
    with table.site.database.write() as con:
        con.execute(parts.update().where(parts.c.kind == "fold").values(data=b"{}"))
        con.execute(games.update().values(epoch=games.c.epoch + 1))
    assert "An audit of the game found a problem" in table.ann.page("/notifications")


def test_the_list_is_paged_with_a_fixed_number_of_queries_and_old_ones_are_forgotten(table, monkeypatch):
    queries, counts = [], []
    sa.event.listen(
        table.site.database.engine, "before_cursor_execute", lambda *call: queries.append(call[2])
    )
    for more in (2, 30):
        for _ in range(more):
            table.ann.post(table.thread, "@bo [roll 1d6]")
        work(table.site)
        queries.clear()
        first = table.bo.api("GET", "/notifications")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    second = table.bo.api("GET", first["next"])
    assert [len(page["notifications"]) for page in (first, second)] == [30, 2]
    let_pass(monkeypatch, inbox.KEPT_FOR + 1)
    assert told(table.bo) == []
