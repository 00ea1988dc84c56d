import json
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from events.archive.importing import import_archive
from events.writing.takedowns import PostEraser
from forum.app import create_app
from tests.events.audit.forging import archive_of, site_at, verified
from tests.support.cast import add_character, upload
from tests.support.logs import number
from tests.support.maps import STEP, map_picture, prepare_map, upload_map
from tests.support.people import Person, Table


@pytest.fixture
def table(app):
    table = Table.of(app, "freeform")
    add_character(table, table.ann, "Vex")
    add_character(table, table.gale, "Ghoul")
    return table


def colours(person, path):
    """Whether any pixel is green, and whether any has a trace of magenta."""
    response = person.browser.get(path)
    assert response.status_code == 200
    found = [colour for _, colour in Image.open(BytesIO(response.data)).convert("RGB").getcolors(10**6)]
    return any(g > 120 > r for r, g, _ in found), any(min(r, b) > g + 25 for r, g, b in found)


def places(person, path):
    return {token["name"]: token["at"] for token in person.api("GET", path)["tokens"]}


def vtt(**changes):
    resolution = {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 256}
    file = {"format": 0.3, "resolution": resolution, "image": b64encode(map_picture()).decode()}
    return json.dumps(file | changes).encode()


@pytest.mark.parametrize(("shape", "clear"), [("square", "A1-D6"), ("hex", "A1-C7"), ("flat hex", "A1-D6")])
def test_no_fogged_pixel_reaches_a_player(table, shape, clear):
    laid = table.gale.post(table.thread, prepare_map(table, shape=shape))["id"]
    picture = f"/threads/{table.thread}/map/picture"
    assert colours(table.ann, picture) == (False, False)
    table.gale.post(table.thread, f"[fog clear {clear}]")
    assert colours(table.ann, picture) == (True, False)
    assert colours(table.gale, picture) == (True, True)
    slip = table.gale.post(table.thread, "[fog clear all]")["id"]
    assert colours(table.ann, picture) == colours(table.ann, f"/posts/{slip}/map/picture") == (True, True)
    assert colours(table.ann, f"/posts/{laid}/map/picture") == (False, False)
    table.gale.post(table.thread, f"[fog cover all] [fog clear {clear}] [map off]")
    assert colours(table.ann, f"/posts/{slip}/map/picture") == (True, False)


def test_a_browser_keeps_a_picture_only_while_the_fog_stands_still(table):
    table.gale.post(table.thread, prepare_map(table))
    path = f"/threads/{table.thread}/map/picture"
    known = {"If-None-Match": table.ann.browser.get(path).headers["ETag"]}
    assert table.ann.browser.get(path, headers=known).status_code == 304
    table.gale.post(table.thread, "[fog clear A1]")
    assert table.ann.browser.get(path, headers=known).status_code == 200


def test_only_a_gms_archive_has_the_picture_and_it_moves_with_the_game(table, tmp_path, sqlite_template):
    table.gale.post(table.thread, f"{prepare_map(table)} [fog clear A1-D6] [move Ghoul H6] [move Vex A1]")
    own, whole = (archive_of(table.site, table.game, who.account.id) for who in (table.ann, table.gale))
    assert [(b"picture/1" in each, b"Ghoul" in each) for each in (own, whole)] == [
        (False, False),
        (True, True),
    ]
    assert verified(own).withheld
    assert verified(whole).trusted == []
    (folder := tmp_path / "elsewhere").mkdir()
    with site_at(folder, sqlite_template) as site:
        heir = Person(create_app(site), "heir")
        import_archive(site, BytesIO(whole), heir.account.id, "heir")
        assert places(heir, f"/threads/{table.thread}/map") == {"Vex": "A1", "Ghoul": "H6"}
        seen = heir.request("GET", f"/threads/{table.thread}/map/picture", {"View-As": "2"})
        assert seen.data == table.ann.browser.get(f"/threads/{table.thread}/map/picture").data


def test_an_erased_picture_is_gone_and_the_map_goes_on(table):
    laid = table.gale.post(table.thread, f"{prepare_map(table)} [fog clear A1-D6]")["id"]
    path = f"/threads/{table.thread}/map/picture"
    known = {"If-None-Match": table.ann.browser.get(path).headers["ETag"]}
    table.gale.actor(table.game).write("erase", PostEraser(table.site, table.game, number(laid)).erase)
    assert table.ann.browser.get(path, headers=known).status_code == 404
    table.ann.post(table.thread, "[move B2]")
    left = table.ann.api("GET", f"/threads/{table.thread}/map")
    assert (left["name"], left["picture"]) == ("Crypt", None)


def test_any_post_opens_the_map_as_it_stood_with_the_moves_that_its_reader_saw(table):
    gale, ann, thread = table.gale, table.ann, table.thread
    before = ann.post(thread, "Hello.")["id"]
    gale.post(thread, "[map Yard 9x9] [fog cover I9] [move Vex A1] [move Ghoul I9]")
    moved = gale.post(thread, "[move Vex C1] [move Ghoul D4] [roll 1d6]")["id"]
    quiet = ann.post(thread, "Hm.")["id"]
    ann.post(thread, "[move E5]")
    assert (
        places(ann, f"/posts/{moved}/map")
        == places(ann, f"/posts/{quiet}/map")
        == {"Vex": "C1", "Ghoul": "D4"}
    )
    moves = [
        [(m["start"], m["end"], m["distance"]) for m in who.api("GET", f"/posts/{moved}/map")["moves"]]
        for who in (ann, gale)
    ]
    assert moves == [[("A1", "C1", 10)], [("A1", "C1", 10), ("I9", "D4", 25)]]
    assert "Vex moves 10 ft, from A1 to C1." in ann.page(f"/posts/{moved}/map")
    assert "No map was laid out then." in ann.page(f"/posts/{before}/map")
    page = ann.page(f"/threads/{thread}")
    assert [f"/posts/{post}/map" in page for post in (before, moved, quiet)] == [False, True, True]


def test_a_thread_with_no_map_loads_none_of_its_script(table):
    assert "js/map/" not in table.gale.page(f"/threads/{table.thread}")
    table.gale.post(table.thread, "[map <b>Yard</b> 9x9]")
    page = table.gale.page(f"/threads/{table.thread}")
    assert "js/map/map.js" in page
    assert "<b>Yard" not in page


def test_an_area_keeps_unseen_tokens_apart_and_follows_moves_not_yet_posted(table):
    table.gale.post(table.thread, "[map Yard 9x9] [move Vex A1] [secret move Ghoul E5] [token Ghoul large]")
    path = f"/threads/{table.thread}/map/area?size=5&at=G6"

    def inside(person, more=""):
        answer = person.api("GET", path + more)
        return answer["targets"], answer["unseen"]

    assert inside(table.gale) == ([], ["Ghoul"])
    assert inside(table.ann, "&moved=1:G7,2:G6") == (["Vex"], [])
    for more in ("&shape=cone", "&moved=1", "&shape=star"):
        assert table.ann.request("GET", path + more).status_code == 422


def test_a_universal_vtt_file_comes_lined_up(table):
    for file in (
        vtt(),
        b"\xef\xbb\xbf\n" + vtt(image="data:image/png;base64," + b64encode(map_picture()).decode()),
    ):
        made = upload_map(table, file).json
        assert (made["width"], made["step"]) == (8 * STEP, STEP)


def test_a_file_that_is_no_map_is_refused_with_its_cause(table):
    Image.new("1", (8192, 6144)).save(huge := BytesIO(), "PNG")
    for file, why in [
        (b"", "No picture was chosen"),
        (vtt()[:-40], "cut short"),
        (b'{"name": "Vex"}', "not a Universal VTT file"),
        (vtt(image=""), "holds no picture"),
        (vtt(image="A"), "is damaged"),
        (vtt(image=b64encode(huge.getvalue()).decode()), "again at 320 pixels to a square"),
        (vtt(resolution={"map_size": {"x": 0, "y": 300}}), "0 by 300 squares"),
    ]:
        response = upload_map(table, file)
        assert (response.status_code, why in response.json["message"]) == (422, True), why


def test_a_map_is_made_only_of_ones_own_picture_with_a_grid_that_fits(table):
    own, anns = upload_map(table, map_picture(60)).json["picture"], number(upload(table, table.ann)["id"])
    for answers, why in [
        ({"picture": anns}, "that you uploaded"),
        ({"picture": 2**40}, "that you uploaded"),
        ({"step": 0}, "at least 8 pixels"),
        ({"step": 8}, "120 by 12"),
        ({"left": 5000}, "begin on the picture"),
        ({"top": 1e300}, "too large"),
        ({"name": "Off"}, "can't be named"),
    ]:
        body = {"name": "Crypt", "picture": own, "step": STEP} | answers
        assert why in table.gale.request("POST", f"/games/{table.game}/maps", **body).json["message"]


def test_the_forms_keep_what_was_typed_and_end_in_the_reply_box(table):
    gale, new = table.gale, f"/threads/{table.thread}/map/new"
    blank = {"blank": "", "name": "The 2x2 room", "columns": "9", "shape": "hex", "scale": "1,5", "unit": "m"}
    refused = gale.submit(new, **blank, rows="many")
    assert (refused.status_code, 'value="The 2x2 room"' in refused.text) == (422, True)
    assert "[map &#34;The 2x2 room&#34; 9x7 hex 1.5 m]" in gale.page(
        gale.submit(new, **blank, rows="7").location
    )
    gale.post(table.thread, '[map "The 2x2 room" 9x7 hex 1.5 m]')
    align = gale.submit(new, map=(BytesIO(vtt()), "a.dd2vtt")).location
    assert 'name="step" value="16.0"' in gale.page(align)
    refused = gale.submit(align, name="Cave 8x6", step="wide")
    assert (refused.status_code, 'value="Cave 8x6"' in refused.text) == (422, True)
    assert "[map &#34;Cave 8x6&#34;]" in gale.page(gale.submit(align, name="Cave 8x6", step="16").location)
    gale.post(table.thread, '[map "Cave 8x6"]')
    assert gale.api("GET", f"/threads/{table.thread}/map")["fog"] == ["." * 8] * 6
