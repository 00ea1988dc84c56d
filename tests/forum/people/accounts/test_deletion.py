from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from events.projections.builds import builds
from events.store.tables import metadata, parts
from events.view import open_view
from events.writing import forgetting
from events.writing.actions import save_form
from events.writing.deadlines import carry_out_deadline
from forum.hosting.admin.people import ban
from forum.people.accounts.accounts import add_account
from forum.people.accounts.deletion import delete_account, finish_deletions
from tests.forum.play.threads.scenes import race
from tests.support.cast import add_character, characters, upload
from tests.support.clock import let_pass
from tests.support.erasure import assert_verifiable, traces
from tests.support.guests import Guest
from tests.support.logs import finish_work
from tests.support.people import PASSWORD, Person, Table

LONG = "Telltale past. " * 10


def leave(person):
    assert person.api("POST", "/account/deletion", password=PASSWORD) == {"erased": True}


def joined(table, name):
    person = Person(table.gale.app, name)
    person.api("POST", f"/invites/{table.gale.api('POST', f'/games/{table.game}/invites')['code']}")
    return person


@pytest.mark.both_databases
def test_a_players_text_and_pictures_go_and_their_rolls_stay(fursona):
    table, site = fursona, fursona.site
    leaver = joined(table, "telltale")
    hero = add_character(table, leaver, "Fox", **{"about-species": "Telltale", "about-description": LONG})
    leaver.post(table.thread, "[rename Fox: Telltale Fox]")
    upload(table, leaver, portrait_of=hero)
    own, others = upload(table, leaver), upload(table, table.ann)
    post = leaver.post(
        table.thread, "Telltale. [whisper bo]Telltale.[/whisper] [roll 3d6: Telltale]", character=hero
    )
    leaver.api("PATCH", f"/posts/{post['id']}", text=f"Telltale anew. {own['markdown']}")
    leaver.api("POST", f"/games/{table.game}/threads", title="Telltale diary")
    leaver.api("PUT", f"/threads/{table.thread}/draft", text="Telltale draft")
    kept = table.ann.post(table.thread, "Still here.")
    leaver.api("POST", f"/posts/{kept['id']}/reports", text="Telltale report")
    solo = leaver.api("POST", "/games", name="Telltale game", system="freeform", about="Telltale")["id"]
    faces = [roll["faces"] for roll in table.rolls(table.gale)]
    assert {"parts", "story_posts", "accounts"} <= traces(site, table.game, solo)

    leave(leaver)

    assert traces(site, table.game, solo) == set()
    with site.database.read() as con:
        pictures = con.scalars(
            sa.select(parts.c.position).where(parts.c.kind == "picture", parts.c.data.is_not(None))
        )
        assert [f"{table.game}-{at}" for at in pictures] == [others["id"]]
    page = table.gale.page(f"/threads/{table.thread}")
    assert ("A former member" in page, "Still here." in page, "elltale" in page) == (True, True, False)
    assert "/images/" not in table.gale.page(f"/characters/{table.game}-{hero}")
    assert table.gale.api("GET", "/search?q=telltale")["posts"] == []
    assert [roll["faces"] for roll in table.rolls(table.gale)] == faces
    assert leaver.request("GET", "/account").status_code == 401
    assert_verifiable(table, table.gale)


def test_a_game_whose_only_gm_goes_is_played_on_by_its_first_player(fursona):
    table = fursona
    table.gale.api("PATCH", f"/games/{table.game}", about="Telltale")
    sheet = {"backstory-1-name": "Toll keeper", "backstory-1-value": "2", "about-description": LONG}
    npc = add_character(table, table.gale, "Old Brock", **sheet)
    table.gale.post(table.thread, "Telltale narration. [roll Athletics + Physical as Old Brock: Telltale]")
    table.bo.post(table.thread, "We knock.")
    assert "ann becomes its GM" in table.gale.page("/account/delete")

    leave(table.gale)

    assert traces(table.site, table.game) == set()
    game = table.ann.api("GET", f"/games/{table.game}")
    assert (game["name"], [member["role"] for member in game["members"]]) == (
        "The Salt Road",
        ["gm", "player"],
    )
    assert "At the gate" in table.bo.page(f"/games/{table.game}")
    assert characters(table, table.ann) == {"Old Brock": (0, "active")}
    assert "Toll keeper" in table.ann.page(f"/characters/{table.game}-{npc}")
    assert len(table.ann.post(table.thread, "[roll Athletics + Physical as Old Brock]")["rolls"]) == 1
    assert_verifiable(table, table.ann)


def test_a_game_with_no_player_to_take_it_over_is_shut(table):
    for member, role in ((2, "spectator"), (3, "gone")):
        table.gale.api("PATCH", f"/games/{table.game}/members/{member}", role=role)
    table.gale.api("PATCH", f"/games/{table.game}", public=True, recruiting=True)
    leave(table.gale)
    game = table.ann.api("GET", f"/games/{table.game}")
    assert (game["archived"], game["public"], game["members"][0]["role"]) == (True, False, "spectator")


def test_a_game_that_was_left_is_erased_too_even_with_its_projections_lost(table):
    table.ann.post(table.thread, "Telltale.")
    table.ann.api("PATCH", f"/games/{table.game}/members/2", role="gone")
    with table.site.database.write() as con:
        con.execute(builds.update().values(stage="old"))
        con.execute(metadata.tables["story_seats"].delete())
    leave(table.ann)
    assert traces(table.site, table.game) == set()


@pytest.mark.both_databases
def test_a_deletion_that_is_cut_short_shuts_the_account_and_workers_finish_it(app, table, monkeypatch):
    monkeypatch.setattr(forgetting, "EVENTS_AT_A_TIME", 3)
    for _ in range(6):
        table.ann.post(table.thread, "Telltale. [roll 1d6]")
    assert delete_account(table.site, table.ann.account, seconds=0) is False
    assert "parts" in traces(table.site, table.game)
    assert table.ann.request("GET", "/account").status_code == 401
    assert Guest(app).sign_in("ann").status_code == 422
    assert_verifiable(table, table.gale)

    with ThreadPoolExecutor(2) as workers:
        list(workers.map(finish_deletions, [table.site] * 2))

    assert traces(table.site, table.game) == set()
    assert_verifiable(table, table.gale)
    namesake = add_account(table.site, "ann", PASSWORD)
    with open_view(table.site, table.game, table.gale.account.id) as view:
        assert (
            view.state.game.member_of(namesake.id) is view.state.game.member_of(table.ann.account.id) is None
        )


def test_deleting_takes_the_password(table):
    assert table.ann.submit("/account/delete", password="a wrong guess").status_code == 422
    assert table.ann.post(table.thread, "Still here.")["author"] == "ann"


def test_a_banned_player_does_not_inherit_a_game_and_its_secrets(table):
    ban(table.site, None, table.ann.account, "Spam", None)
    leave(table.gale)
    members = table.bo.api("GET", f"/games/{table.game}")["members"]
    assert {member["name"]: member["role"] for member in members} == {"ann": "player", "bo": "gm"}


def test_a_players_hidden_fields_go_too(table):
    save_form(table.gale.actor(table.game), "rules", 0, {"rule-add-the-d20-sheet": "on"})
    add_character(table, table.ann, "Fox", **{"private-text-secrets": "Telltale"})
    assert "parts" in traces(table.site, table.game)
    leave(table.ann)
    assert traces(table.site, table.game) == set()


def test_what_a_player_named_in_a_conflict_goes_too(app):
    table = Table.of(app, "firan")
    add_character(table, table.ann, "Fox")
    table.ann.post(table.thread, "[rename Fox: Telltale]")
    add_character(table, table.gale, "Grub")
    table.gale.post(table.thread, "[show Grub]")
    table.ann.post(table.thread, '[contest social Telltale vs Grub imperative "telltale": telltale]')
    assert "parts" in traces(table.site, table.game)
    leave(table.ann)
    assert traces(table.site, table.game) == set()
    assert_verifiable(table, table.bo)


@pytest.mark.parametrize("order", ["attack", "flee"])
@pytest.mark.parametrize("replaced", [False, True])
def test_the_words_of_a_standing_order_go_from_the_post_that_carried_it_out(
    fursona, monkeypatch, order, replaced
):
    race(fursona)
    fursona.ann.post(fursona.thread, f"[order {order}: Telltale]")
    if replaced:
        fursona.gale.post(fursona.thread, f"[order {order} as Mara: Onward]")
    fursona.gale.post(fursona.thread, "[deadline 1 hour]")
    let_pass(monkeypatch, 3601)
    carry_out_deadline(fursona.site, fursona.game)
    finish_work(fursona.site, fursona.game)
    leave(fursona.ann)
    assert traces(fursona.site, fursona.game) == set()
    last = fursona.gale.api("GET", f"/threads/{fursona.thread}/posts")["posts"][-1]
    assert ("Onward" in last["html"]) == replaced
    assert_verifiable(fursona, fursona.bo)


def test_labels_that_edits_added_leave_the_search_index(table):
    post = table.ann.post(table.thread, "[roll 1d6: Telltale]")["id"]
    for text in ("[roll 1d6: Telltale] [roll 1d8: Telltale too]", "Other words."):
        table.ann.api("PATCH", f"/posts/{post}", text=text)
    assert "search_passages" in traces(table.site, table.game)
    leave(table.ann)
    assert traces(table.site, table.game) == set()
