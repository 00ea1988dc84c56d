import re
from base64 import b64encode
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from events.archive import importing, lines
from events.audit.database import audit_game
from events.log import sizes
from events.writing import planning
from events.writing.erasure import erase
from events.writing.opening import Pledge
from events.writing.posts import publish
from forum.app import create_app
from forum.hosting.cli import main
from forum.play.images.uploads import upload_picture
from tests.events.audit import stranger
from tests.events.audit.forging import site_at, verified
from tests.support.cast import add_character
from tests.support.logs import finish_work, number
from tests.support.people import Person, Table


@pytest.fixture
def old(tmp_path, sqlite_template):
    """A game on another site, with a whisper to ann that holds a picture, and a pending roll."""
    with site_at(tmp_path / "old", sqlite_template) as site:
        table = Table.of(create_app(site), "freeform")
        Image.new("RGB", (9, 9), "teal").save(upload := BytesIO(), "PNG")
        table.picture = upload_picture(table.gale.actor(table.game), upload.getvalue())
        shown = f"![Map](/images/{table.picture})"
        table.gale.post(
            table.thread, f"<b>Dusk</b> [roll 1d1000] [whisper ann]Amethyst {shown * 3}[/whisper]"
        )
        publish(table.bo.actor(table.game), number(table.thread), "[roll 1d6]", pledge=Pledge(b"\1" * 32))
        yield table


def export(who, game, what=""):
    with who.request("GET", f"/games/{game}/export{what}") as response:
        assert response.status_code == 200
        return response.data


def bring(who, archive):
    headers = {"Authorization": f"Bearer {who.token}"}
    return who.app.test_client().post("/api/games/import", data=archive, headers=headers)


@pytest.mark.both_databases
def test_a_game_moves_whole_and_its_players_claim_their_seats(old, app, site):
    game, gwen, annie = old.game, Person(app, "gwen"), Person(app, "annie")
    assert bring(gwen, export(old.gale, game)).json["id"] == game
    rolls = gwen.api("GET", f"/games/{game}/rolls")["rolls"]
    assert rolls[0]["faces"] == old.rolls(old.gale)[0]["faces"]
    assert [seat["name"] for seat in gwen.api("GET", f"/games/{game}/seats")["seats"]] == ["ann", "bo"]

    stale, link = (gwen.api("POST", f"/games/{game}/seats/2")["seats"][0]["code"] for _ in range(2))
    assert gwen.request("POST", f"/seats/{link}").status_code == 422
    assert [annie.request("POST", f"/seats/{code}").status_code for code in (stale, link, link)] == [
        404,
        200,
        404,
    ]
    assert "Amethyst" in annie.page(f"/threads/{old.thread}")
    assert (
        annie.browser.get(f"/images/{old.picture}").data == old.ann.browser.get(f"/images/{old.picture}").data
    )
    assert annie.request("POST", f"/games/{game}/seats/3").status_code == 403
    assert annie.post(old.thread, "[roll 1d6]")["rolls"][0]["number"] == 3

    finish_work(site, game)
    report = audit_game(site, game)[0]
    assert (len(report.imports), report.void, report.pending, report.derived) == (1, 1, 0, 2)
    assert (
        verified(moved := export(annie, game), (), [site.signer.public]).derived
        == stranger.verify(moved)
        == 2
    )


def test_a_partial_forged_or_known_game_is_refused(old, app):
    gwen, whole = Person(app, "gwen"), export(old.gale, old.game)
    for archive, why in [
        (export(old.ann, old.game), "one of its GMs has to download"),
        (whole.replace(b"Dusk", b"Dawn"), "Event 6 is wrong"),
        (b"", "isn't a Rollbook archive"),
    ]:
        assert why in bring(gwen, archive).json["message"]
    assert gwen.request("GET", f"/games/{old.game}").status_code == 404
    assert bring(gwen, whole).status_code == 201
    assert "on this site already" in bring(gwen, whole).json["message"]


@pytest.mark.both_databases
def test_an_import_that_is_cut_short_shows_nothing_and_a_later_archive_finishes_it(
    old, app, site, monkeypatch
):
    gwen, game = Person(app, "gwen"), old.game
    monkeypatch.setattr(importing, "BATCH", 3)

    with monkeypatch.context() as patch:
        patch.setattr(importing, "log_void", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            importing.import_archive(site, BytesIO(export(old.gale, game)), gwen.account.id, "gwen")
    assert gwen.request("GET", f"/games/{game}").status_code == 404
    assert "Salt Road" not in gwen.page("/")

    old.gale.actor(game).write("erase", lambda writer: erase(writer, [(6, 1), (6, 4)], 1))
    assert bring(gwen, export(old.gale, game)).status_code == 201
    assert b"Amethyst" not in export(gwen, game) + export(gwen, game, "/story")
    assert audit_game(site, game)[0].erased == 2


def test_the_commands_move_a_game_and_print_a_link_for_its_gm(old, app, tmp_path):
    file, there = str(tmp_path / "game.jsonl"), {"ROLLBOOK_DATA": str(old.site.settings.data)}

    def run(*arguments, env=None):
        return CliRunner().invoke(main, arguments, env=env)

    assert "There is no game" in run("export", "nonesuch", file, env=there).stderr
    assert run("export", old.game, file, "--as", "BO", env=there).exit_code == 0
    assert "as member 3 sees it" in run("verify", file).output
    assert run("import", file).exit_code == 2
    assert run("export", f"https://example.org/games/{old.game.upper()}/", file, env=there).exit_code == 0
    assert "no account named nobody" in run("import", file, "--gm", "nobody").stderr
    link = re.search(r"http://127.0.0.1:8000(/seats/\S+)", run("import", file).output)[1]
    gwen = Person(app, "gwen")
    assert gwen.submit(link).status_code == 303
    assert len(gwen.api("GET", f"/games/{old.game}/seats")["seats"]) == 2


def test_an_event_too_large_for_an_upload_is_not_logged_and_an_old_one_goes_by_the_commands(
    old, app, tmp_path, monkeypatch
):
    for module in (lines, sizes):
        monkeypatch.setattr(module, "MOST_VALUES", 2000)
    add_character(old, old.gale, "Goblin", **{"roll-1-name": "Bite", "roll-1-dice": "1d4"})
    old.gale.post(old.thread, "[mob Goblin 2]")
    mobs = "[roll 1d6] [mob Goblin 20] [mob Goblin 20]"
    assert "too much at once" in old.gale.refused(old.thread, mobs)["message"]
    assert len(old.rolls(old.gale)) == 2

    monkeypatch.setattr(planning, "_LARGEST_SHARE", 1000)  # 0.2.0 had no limit.
    old.gale.post(old.thread, mobs)
    (file := tmp_path / "game.jsonl").write_bytes(export(old.gale, old.game))
    refusal = bring(Person(app, "gwen"), file.read_bytes()).json["message"]
    assert "too large for an upload" in refusal
    assert "passes its audit" in CliRunner().invoke(main, ["verify", str(file)]).output
    assert "Imported game" in CliRunner().invoke(main, ["import", str(file)]).output


def test_the_story_and_the_archive_hold_a_picture_only_for_those_who_may_see_it(old):
    picture = b64encode(old.gale.browser.get(f"/images/{old.picture}").data)
    story = export(old.ann, old.game, "/story")
    assert (story.count(picture), story.count(b"<img")) == (2, 3)
    assert b"&lt;b&gt;Dusk" in story
    assert not re.search(rb'(src|href)="/|<script', story)
    assert picture in export(old.ann, old.game)
    for what in ("", "/story"):
        assert not re.search(b"Amethyst|" + re.escape(picture), export(old.bo, old.game, what))
