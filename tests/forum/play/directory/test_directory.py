import pytest
import sqlalchemy as sa

from forum.play.directory import listings
from forum.play.directory.applications import waiting_counts
from tests.support.clock import let_pass
from tests.support.guests import Guest
from tests.support.people import Person


@pytest.fixture
def recruiting(table):
    table.gale.api("PATCH", f"/games/{table.game}", recruiting=True, about="Caravans & <ghosts>")
    return table


def listed(app, query=""):
    return Guest(app).get(f"/api/directory?{query}").json["games"]


def test_a_private_game_is_not_listed_until_it_recruits_and_then_shows_only_its_blurb(app, table):
    assert listed(app) == listed(app, "show=public") == []
    assert Guest(app).get(f"/api/directory/{table.game}").status_code == 404
    table.gale.api("PATCH", f"/games/{table.game}", recruiting=True, about="Caravans & <ghosts>")
    [game] = listed(app)
    assert (game["name"], game["gms"], game["public"]) == ("The Salt Road", ["gale"], False)
    assert listed(app, "show=public") == listed(app, "system=fursona") == []
    for path in ("/directory", f"/directory/{table.game}"):
        page = Guest(app).get(path).text
        assert "Caravans &amp; &lt;ghosts&gt;" in page
        assert "At the gate" not in page
    assert Guest(app).get(f"/api/games/{table.game}").status_code == 404
    table.gale.api("PATCH", f"/games/{table.game}", archived=True)
    assert listed(app) == []


@pytest.mark.both_databases
def test_a_game_is_filed_under_its_preset_and_not_under_freeform(app, monkeypatch):
    gale = Person(app, "gale")
    for name, preset in {"Crypt": "5e", "Heist": "forged", "Ours": "", "Tomb": "5e", "Hack": "5e"}.items():
        game = gale.api("POST", "/games", name=name, system="freeform", preset=preset)["id"]
        gale.api("PATCH", f"/games/{game}", recruiting=True)
    file = gale.api("GET", f"/games/{game}/preset")["file"]
    gale.api("PUT", f"/games/{game}/preset", file=file.replace("5E compatible", "Our own hack"))

    def names(query):
        return sorted(game["name"] for game in listed(app, query))

    filed = [names(f"system={rules}") for rules in ("5E", "forged", "freeform", "pf2e")]
    assert filed == [["Crypt", "Tomb"], ["Heist"], ["Hack", "Ours"], []]
    assert '"5e" selected>5E compatible: D&amp;D and other' in Guest(app).get("/directory?system=5e").text
    monkeypatch.setattr(listings, "PAGE", 1)
    assert sorted(names("system=5e") + names("system=5e&page=2")) == ["Crypt", "Tomb"]
    monkeypatch.setattr(listings, "GameView", None)  # No game that isn't shown is loaded.
    assert names("system=pf2e") == []


@pytest.mark.both_databases
def test_the_rate_counts_four_weeks_of_posts_outside_private_threads(app, recruiting, monkeypatch):
    table = recruiting
    den = table.ann.api("POST", f"/games/{table.game}/threads", title="Den", readers=[3])["id"]
    table.ann.post(table.thread, "Long ago.")
    let_pass(monkeypatch, 29 * 86400)
    for thread in [table.thread] * 6 + [den]:
        table.ann.post(thread, "Lately.")
    assert listed(app)[0]["posts_a_week"] == 1.5


def test_the_directory_is_paged_and_a_longer_one_takes_no_more_queries(app, site, monkeypatch):
    gale, queries, counts = Person(app, "gale"), [], []
    sa.event.listen(site.database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    for name in "ABC":
        gale.api(
            "PATCH", f"/games/{gale.api('POST', '/games', name=name, system='freeform')['id']}", public=True
        )
        listed(app, "show=public")
        queries.clear()
        listed(app, "show=public")
        counts.append(len(queries))
    assert len(set(counts)) == 1
    monkeypatch.setattr(listings, "PAGE", 2)
    first = gale.api("GET", "/directory?show=public")
    second = gale.api("GET", first["next"])
    assert (sorted(game["name"] for game in first["games"] + second["games"]), second["next"]) == (
        list("ABC"),
        None,
    )


@pytest.mark.both_databases
def test_an_accepted_applicant_becomes_a_player(app, site, recruiting):
    table, cy = recruiting, Person(app, "cy")
    own, waiting = f"/directory/{table.game}/application", f"/games/{table.game}/applications"
    assert (
        table.ann.request("PUT", own, text="Me!").status_code
        == cy.request("PUT", own, text=" ").status_code
        == 422
    )
    cy.api("PUT", own, text="A bard.")
    cy.api("PUT", own, text="A thief.\r\n")
    assert [(each["name"], each["text"]) for each in table.gale.api("GET", waiting)["applications"]] == [
        ("cy", "A thief.")
    ]
    with site.database.read() as con:
        assert waiting_counts(con, [table.game]) == {table.game: 1}
    assert "A thief" not in table.ann.page(f"/games/{table.game}/members")
    answers = [
        who.request("POST", f"{waiting}/{cy.account.id}", accepted=True)
        for who in (cy, table.ann, table.gale)
    ]
    assert [answer.status_code for answer in answers] == [404, 403, 204]
    assert cy.post(table.thread, "Hello.")["author"] == "cy"
    assert table.gale.api("GET", waiting)["applications"] == []


def test_a_declined_applicant_waits_a_month_and_nobody_is_seated_unasked(app, recruiting, monkeypatch):
    table, cy = recruiting, Person(app, "cy")
    own, answer = f"/directory/{table.game}/application", f"/games/{table.game}/applications/{cy.account.id}"
    assert table.gale.request("POST", answer, accepted=True).status_code == 404
    cy.api("PUT", own, text="A bard.")
    table.gale.api("POST", answer, accepted=False)
    cy.api("DELETE", own)
    again = cy.submit(f"/directory/{table.game}", text="A better bard.")
    assert (again.status_code, "A better bard." in again.text) == (422, True)
    let_pass(monkeypatch, 30 * 86400)
    assert cy.api("PUT", own, text="A better bard.")["declined"] == 0
