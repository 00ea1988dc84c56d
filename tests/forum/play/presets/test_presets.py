import re
from html import unescape
from io import BytesIO

import pytest

from rules.freeform.presets.catalogue import SHIPPED, shipped_file
from tests.support.fights import add_ready_made, begin_fight, fifth_edition
from tests.support.forms import OpenForm
from tests.support.logs import log_size
from tests.support.people import Person, Table

BLOCKS = "rule-allies-in-a-row-act-together"


def house_rules(person, game):
    sections = person.api("GET", f"/games/{game}/forms/rules")["form"]["sections"]
    return {field["name"]: field["value"] for section in sections for row in section["rows"] for field in row}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_new_game_has_its_preset_and_a_ready_made_character(app, name):
    table = Table.of(app, "freeform", preset=name)
    assert table.ann.api("GET", f"/games/{table.game}/preset")["file"] == shipped_file(name)
    assert house_rules(table.gale, table.game)[BLOCKS] == "on"
    made = add_ready_made(table, table.ann)
    assert f"<b>{made['name']}</b>" in unescape(table.bo.page(f"/games/{table.game}/forms/character"))
    for page in (f"/games/{table.game}/forms/ready-made", f"/games/{table.game}/forms/npc", made["url"]):
        assert re.findall(r"\{\d+\}", table.gale.page(page)) == [], "a text's id stands in its place"


def test_a_new_game_with_no_preset_has_block_initiative_too(table):
    assert house_rules(table.gale, table.game)[BLOCKS] == "on"
    assert table.ann.api("GET", f"/games/{table.game}/preset")["file"] == ""
    assert "Choose a preset" in table.gale.page(f"/games/{table.game}/forms/rules")


def test_a_wrong_preset_makes_no_game(app):
    gale = Person(app, "gale")
    for system, preset, cause in [("freeform", "gurps", "gurps"), ("firan", "5e", "takes no preset")]:
        refused = gale.request("POST", "/games", name="Lost", system=system, preset=preset)
        assert (refused.status_code, cause in refused.json["message"]) == (422, True)
    assert gale.api("GET", "/games")["games"] == []


def test_the_page_for_a_new_game_heeds_its_menu_of_presets_only_for_freeform(app):
    gale = Person(app, "gale")
    made = [gale.submit("/games/new", name="A", system=each, preset="fate") for each in ("freeform", "firan")]
    assert [response.status_code for response in made] == [303, 303]
    assert "Preset: Fate" in gale.page(f"{made[0].location}/forms/rules")


def test_a_file_comes_back_as_it_was_uploaded_and_any_member_downloads_it(table):
    path, file = f"/games/{table.game}/preset", shipped_file("forged").replace('"Forged"', '"Dusk <b>é"')
    upload = BytesIO(file.replace("\n", "\r\n").encode("utf-8-sig")), "dusk.toml"
    assert table.gale.submit(path, file="", upload=upload).status_code == 303
    assert table.ann.browser.get(f"{path}.toml").text == file
    page = table.ann.page(f"/games/{table.game}/forms/rules")
    assert "Preset: Dusk &lt;b&gt;é" in page
    assert "John Harper" in page
    size = log_size(table.site, table.game)
    table.gale.api("PUT", path, file=file)
    assert log_size(table.site, table.game) == size


def test_a_bad_file_is_refused_with_its_line_and_kept_in_the_box(table):
    path, file = f"/games/{table.game}/preset", 'title = "Mine"\n\nhelth = "HP"\n'
    for sent in ({"file": file}, {"file": "", "upload": (BytesIO(file.encode()), "mine.toml")}):
        refused = table.gale.submit(path, **sent)
        assert refused.status_code == 422
        assert "Line 3:" in refused.text
        assert f"\n{file}</textarea>" in unescape(refused.text)
    assert table.gale.request("PUT", path, file=file).json["message"].startswith("Line 3:")
    latin = table.gale.submit(path, file="typed", upload=(BytesIO(b'#\ntitle = "\xe9"'), "mine.toml"))
    assert "Line 2: This isn't text in UTF-8" in unescape(latin.text)
    assert "\ntyped</textarea>" in latin.text


def test_picking_another_preset_saves_nothing_until_the_gm_does(app):
    table = Table.of(app, "freeform", preset="5e")
    path = f"/games/{table.game}/preset"
    assert shipped_file("fate") in unescape(table.gale.page(f"{path}?start=fate"))
    assert table.gale.api("GET", path)["title"] == "5E compatible"


def test_an_edit_never_overwrites_one_that_it_did_not_see(app):
    table = Table.of(app, "freeform", preset="2d6")
    path = f"/games/{table.game}/preset"
    shown = table.gale.api("GET", path)
    sent = [{"file": f"# {note}\n{shown['file']}", "version": shown["version"]} for note in ("one", "two")]
    assert [table.gale.request("PUT", path, **body).status_code for body in sent] == [200, 409]
    assert table.gale.api("GET", path)["file"] == sent[0]["file"]


def test_a_guest_does_not_get_a_file_from_before_the_game_was_public(app):
    table = Table.of(app, "freeform", preset="2d6")
    guest, game = app.test_client(), f"/games/{table.game}"
    table.gale.api("PATCH", game, public=True)
    assert guest.get(f"{game}/forms/rules").status_code == 200
    assert guest.get(f"{game}/preset.toml").status_code != 200
    table.gale.api("PATCH", game, earlier_public=True)
    assert guest.get(f"{game}/preset.toml").text == shipped_file("2d6")


def test_a_guest_reads_the_headings_of_a_preset_from_before_the_game_was_public(app):
    table = Table.of(app, "freeform", preset="5e")
    made = add_ready_made(table, table.ann)
    table.gale.api("PATCH", f"/games/{table.game}", public=True)
    assert "Level and armour" in app.test_client().get(made["url"]).text


def test_a_threads_actions_have_the_attacks_of_its_fight(app):
    table = fifth_edition(app)
    begin_fight(table)
    path, attack = f"/threads/{table.thread}/actions", "[attack Ogre with Longsword as Bram, end turn]"
    assert attack in [offer["tag"] for offer in table.bo.api("GET", path)["offers"]]
    for number in range(1, 9):
        offers = table.ann.api("GET", f"{path}?character={number}")["offers"]
        assert {offer["character"] for offer in offers} == {0, 1}, "naming another's character offers nothing"
    assert table.bo.request("GET", f"/threads/{table.game}-999/actions").status_code == 404


def test_prose_from_before_its_words_were_tags_stays_prose_through_an_edit(table, monkeypatch):
    text = "She tries to [save] him, and to [use the rope], and the [cast] looks on."
    with monkeypatch.context() as earlier:
        earlier.setattr("events.writing.drafts._verbs", lambda system: frozenset({"roll"}))
        post = table.ann.post(table.thread, text)["id"]
    assert text in table.bo.page(f"/threads/{table.thread}")
    table.ann.api("PATCH", f"/posts/{post}", text=f"{text} Later.")
    assert f"{text} Later." in table.bo.page(f"/threads/{table.thread}")


def test_a_game_goes_by_its_presets_title_and_a_newcomer_is_offered_an_upload(app):
    table = Table.of(app, "freeform", preset="5e")
    table.gale.api("PATCH", f"/games/{table.game}", recruiting=True)
    front, stranger = table.ann.page(f"/games/{table.game}"), Person(app, "dee")
    assert "5E compatible · run by" in front
    assert f'/games/{table.game}/characters/import">upload one' in front
    assert '<a href="/help/presets">5E compatible rules</a>' in front
    assert "5E compatible · You are" in table.ann.page("/")
    assert "5E compatible · run by" in stranger.page("/directory")


def test_a_change_of_many_numbers_waits_for_the_gm_with_a_line_for_each(app):
    table = fifth_edition(app)
    bram = next(
        c for c in table.bo.api("GET", f"/games/{table.game}/characters")["characters"] if c["name"] == "Bram"
    )
    raised = {"number-level": 6, "number-ac": 19, "number-strength": 18, "counter-hp": 52}
    form = OpenForm(table.bo.browser, f"/characters/{bram['id']}/edit", "Save")
    form.send(**{f"f.{name}": value for name, value in raised.items()})
    note = re.search(
        r"A change</span>.*?<small[^>]*>(.*?)</small>", table.gale.page(f"/characters/{bram['id']}"), re.S
    )
    assert note[1].splitlines() == [
        "Level from 5 to 6",
        "AC from 18 to 19",
        "Strength from 16 to 18",
        "HP from 44 to 52",
    ]


def test_a_mobs_initiative_is_labelled_with_no_wording(app):
    table = fifth_edition(app)
    post = table.gale.post(table.thread, "[initiative mob Ghoul, Ogre]")
    assert [roll["label"] for roll in post["rolls"]] == ["Ghoul 1: Initiative", "Ogre: Initiative"]
    post = table.gale.post(table.thread, "[end] [initiative mob Ghoul]")
    assert [roll["label"] for roll in post["rolls"]] == ["Initiative"]


def test_a_ruling_on_one_of_a_mobs_blows_leaves_the_others_verdicts_in_sight(app):
    table = fifth_edition(app)
    post = table.gale.post(table.thread, "[attack Bram with Bite as mob Ghoul]")
    second = [roll["number"] for roll in post["rolls"] if roll["label"].endswith("at Bram")][1]
    table.gale.post(table.thread, f"[correct #{second} -1: cover]")
    bands = re.findall(r'<span class="(band[^"]*)"', table.bo.page(f"/threads/{table.thread}"))
    assert ["folded" in band for band in bands] == [False, True, False]
