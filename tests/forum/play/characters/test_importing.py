import json
from io import BytesIO

import pytest

from events.archive.verify import verify_archive
from tests.rules.sheet_files.characters import beyond, carried
from tests.rules.sheet_files.monsters import NEW, OLD, RECORD
from tests.support.forms import OpenForm
from tests.support.logs import log_size
from tests.support.people import Table


@pytest.fixture
def table(app):
    return Table.of(app, "freeform", preset="5e")


def send(person, path, file):
    headers = {"Authorization": f"Bearer {person.token}"}
    return person.app.test_client().post(f"/api{path}", data=file.encode(), headers=headers)


def roster(table):
    found = table.gale.api("GET", f"/games/{table.game}/characters")["characters"]
    return [(each["name"], each["status"]) for each in found]


def then(form, response, pressed):
    return OpenForm(form.browser, form.path, pressed, response.text)


def test_a_gm_picks_a_monster_from_a_large_file_and_makes_a_mob(table):
    file = json.dumps([RECORD | {"desc": "Lore of the fen. " * 150_000}, RECORD | {"name": "Fen Warden"}])
    form = OpenForm(table.gale.browser, f"/games/{table.game}/characters/import", "Show the sheet")
    size = log_size(table.site, table.game)
    shown = then(form, form.send(upload=(BytesIO(file.encode()), "all.json")), "Show the sheet").send()
    assert "+7 to hit, 2d8 + 4 bludgeoning, 1d6 poison" in shown.text
    assert log_size(table.site, table.game) == size
    assert then(form, shown, "Save").send(save="", name="Warden", copies="2").status_code == 303
    assert roster(table) == [("Warden", "active"), ("Warden 1", "active"), ("Warden 2", "active")]


def test_a_paste_that_cant_be_read_is_kept(table):
    form = OpenForm(table.gale.browser, f"/games/{table.game}/characters/import", "Show the sheet")
    answer = form.send(text=(damaged := OLD.replace("18 (+4) ", "")))
    assert (answer.status_code, "abilities can&#39;t be read" in answer.text) == (422, True)
    assert form.redrawn(answer).fields["text"] == [damaged.replace("\n", "\r\n")]


def test_a_players_import_waits_for_the_gm_and_the_log_holds_no_prose(table):
    path = f"/games/{table.game}/characters/import"
    assert send(table.ann, f"{path}?npc=true", OLD).status_code == 403
    assert send(table.ann, f"{path}?check=true", OLD).json["character"] is None
    made = send(table.ann, f"{path}?name=Moss", OLD).json["character"]
    assert send(table.bo, f"/characters/{made}/import", NEW).status_code == 403
    changes = send(table.ann, f"/characters/{made}/import", NEW).json["preview"]["changes"]
    assert {"name": "Initiative", "old": "-1", "new": "2"} in changes
    assert {"name": "Darts", "old": "", "new": "4"} in changes
    assert roster(table) == [("Moss", "waiting")]
    table.gale.api("POST", f"/games/{table.game}/actions", tag="[approve Moss]")
    assert send(table.gale, f"{path}?copies=2", NEW).status_code == 200
    table.gale.post(table.thread, "[attack Moss with Root as Bog Warden 1]")
    table.ann.post(table.thread, "[attack Bog Warden 1 with Root]")
    for person in (table.gale, table.bo):
        archive = person.request("GET", f"/games/{table.game}/export").data
        assert verify_archive(BytesIO(archive)).report.derived > 0
        assert b"stalks" not in archive


def test_gear_and_damage_arrive_with_the_gms_approval(table):
    def upload(path, gold, **fields):
        rage = {"name": "Rage", "limitedUse": {"maxUses": 3, "numberUsed": 2, "resetType": 2}}
        file = beyond(currencies={"gp": gold}, actions={"class": [rage]}, **fields)
        return send(table.ann, f"{path}/import", json.dumps(file)).json

    def act(person, tag):
        person.api("POST", f"/games/{table.game}/actions", tag=tag)

    def held():
        packs = table.gale.api("GET", f"/games/{table.game}/items")["packs"]
        return {item["name"]: item["count"] for pack in packs for item in pack["items"]}

    def health(answer):
        return next((m["now"], m["most"]) for m in answer["preview"]["sheet"]["meters"] if m["name"] == "HP")

    def left():
        return {meter["name"]: meter["now"] for meter in table.gale.api("GET", orla)["sheet"]["meters"]}

    first = upload(f"/games/{table.game}/characters", 9000, inventory=[carried("Crown")], removedHitPoints=3)
    orla = f"/characters/{first['character']}"
    assert (health(first), held()) == ((37, 40), {})
    assert left() == {"HP": 37, "Hit dice": 5, "Rage": 1}
    assert "9,000" in table.gale.page(orla)
    assert health(upload(orla, 15, removedHitPoints=11)) == (29, 40)
    act(table.gale, "[approve Orla]")
    assert (held(), left()) == ({"gold": 15}, {"HP": 29, "Hit dice": 5, "Rage": 1})
    act(table.ann, "[drop 5 gold]")

    later = upload(orla, 70, baseHitPoints=36, removedHitPoints=1)
    assert (health(later), held()) == ((35, 46), {"gold": 10})
    assert "45 of 46 HP and 1 of 3 Rage left" in " ".join(later["preview"]["not_carried"])
    act(table.ann, "[withdraw]")
    assert "once approved" not in table.gale.page(orla)
    upload(orla, 60, baseHitPoints=36)
    act(table.gale, "[give Orla 2 gold]")
    act(table.gale, "[approve Orla]")
    assert held() == {"gold": 62}
    for person in (table.gale, table.bo):
        archive = person.request("GET", f"/games/{table.game}/export").data
        assert verify_archive(BytesIO(archive)).report.tags == 5


def test_a_game_of_another_system_says_why_it_takes_no_file(fursona):
    answer = send(fursona.ann, f"/games/{fursona.game}/characters/import", OLD)
    assert (answer.status_code, "5e or pf2e preset" in answer.json["message"]) == (422, True)
