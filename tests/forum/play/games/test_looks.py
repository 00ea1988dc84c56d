"""A game's banner and colours, its front page, and a reader's theme."""

import re
from io import BytesIO

from PIL import Image

from events.audit.database import audit_game
from forum.people.accounts.deletion import delete_account
from tests.events.audit.forging import archive_of, verified
from tests.support.cast import add_character
from tests.support.logs import finish_work
from tests.support.people import csrf_token


def put_banner(table, person):
    Image.new("RGB", (40, 40), "teal").save(picture := BytesIO(), "PNG")
    picture.seek(0)
    return person.submit(f"/games/{table.game}/banner", picture=(picture, "banner.png")).status_code


def latest(page):
    return re.search(r'<p dir="auto">(.*?)</p>', page)[1]


def test_a_banner_is_seen_where_its_game_is_and_erased_with_its_uploader(app, table):
    path, guest = f"/games/{table.game}", app.test_client()
    assert (put_banner(table, table.ann), put_banner(table, table.gale)) == (403, 303)
    assert Image.open(BytesIO(table.ann.browser.get(f"{path}/banner").data)).size == (1344, 448)
    assert guest.get(f"{path}/banner").location.startswith("/login")
    game = table.gale.api("PATCH", path, recruiting=True, public=True, colour=" Teal")
    assert guest.get(game["banner"]).status_code == guest.get(f"{path}/banner").status_code == 200
    for page in (guest.get("/directory").text, table.ann.page("/"), table.ann.page(path)):
        assert f'src="{path}/banner"' in page
        assert 'data-colour="teal"' in page
    assert "Choose from red" in table.gale.request("PATCH", path, colour="#fff").json["message"]
    assert delete_account(table.site, table.gale.account)
    assert table.ann.api("GET", path)["banner"] is None
    assert guest.get(f"{path}/banner").location.startswith("/login")
    finish_work(table.site, table.game)
    audit_game(table.site, table.game)
    verified(archive_of(table.site, table.game, table.bo.account.id))


def test_a_speech_colour_is_its_players_to_set_and_tints_old_posts(table):
    path = f"/characters/{table.game}-{add_character(table, table.ann, 'Mara')}/colour"
    table.ann.post(table.thread, "“Halt,” she says.", character=1)
    assert 'class="speech"' not in table.bo.page(f"/threads/{table.thread}")
    assert table.bo.request("PUT", path, colour="red").status_code == 403
    table.ann.api("PUT", path, colour="blue")
    assert 'data-colour="blue">“Halt,”</span> she says' in table.bo.page(f"/threads/{table.thread}")
    verified(archive_of(table.site, table.game, table.bo.account.id))


def test_the_latest_passage_is_prose_that_its_reader_may_read(table):
    gale, path = table.gale, f"/games/{table.game}"
    gale.post(
        table.thread, "Rain <falls>. [spoiler]It lied.[/spoiler] [whisper @ann]Run.[/whisper] [ooc]Hi[/ooc]"
    )
    gale.post(table.thread, "[roll 1d6]")
    gale.api("DELETE", f"/posts/{gale.post(table.thread, 'A slip.')['id']}")
    gale.post(gale.api("POST", f"{path}/threads", title="Talk", section="ooc")["id"], "Pizza?")
    gale.post(gale.api("POST", f"{path}/threads", title="Cellar", readers=[2])["id"], "A key.")
    assert latest(table.ann.page(path)) == "A key."
    assert latest(table.bo.page(path)) == "Rain &lt;falls&gt;."


def test_a_guest_chooses_a_theme_and_a_size_and_goes_back(app):
    guest = app.test_client()
    form = {"csrf_token": csrf_token(guest.get("/display").text), "theme": "dark", "text": "large"}
    assert (
        'href="/help">Back'
        in guest.post("/display", data=form | {"next": "/help"}, follow_redirects=True).text
    )
    assert 'data-theme="dark" data-text="large"' in guest.get("/help").text
    assert guest.post("/display", data=form | {"theme": "loud"}).status_code == 400
    assert 'data-theme="system" data-text="usual"' in app.test_client().get("/help").text
