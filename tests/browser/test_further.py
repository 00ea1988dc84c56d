import re

from playwright.sync_api import expect

from tests.forum.play.threads.turns import AGAINST_TWO, TURNS
from tests.rules.further.cast import YSOLDE
from tests.support.browser import PHONE, assert_accessible, press
from tests.support.hosts import hosting
from tests.support.journeys import fight_to_the_end, fill, offered, post
from tests.support.people import Table


def test_from_an_empty_sheet_through_a_combat_to_a_level(app, server, tabs):
    table = Table.of(app, "further")
    gm, player = tabs(server, "gale"), tabs(server, "ann", viewport=PHONE)
    thread = f"/threads/{table.thread}"

    player.goto(f"/games/{table.game}/forms/character")
    fill(player, {"name": "Ysolde", "class-1-name": "Pirate", "class-1-value": 11})
    expect(player.locator(".budgets .over")).to_contain_text("1 too many")
    expect(player.locator("#problems")).to_contain_text("needs a Body descriptor")
    assert_accessible(player)
    fill(player, {name: answer for name, answer in YSOLDE.items() if not name.startswith("gear-2")})
    press(player, "Save")
    sheet = player.url
    gm.goto(sheet)
    press(gm, "Approve Ysolde's sheet")
    gm.goto(f"/games/{table.game}/forms/npc")
    fill(gm, {"name": "Brute", "class-1-name": "Thug", "class-1-value": 2})
    press(gm, "Save")

    expect(post(player, thread, offered(player, thread, ["roll Pirate"])).locator(".die")).to_have_count(4)
    post(gm, thread, "[combat Ysolde vs Brute: the galley]")
    fight_to_the_end(thread, {player: ["lose", "attack", "consequence"], gm: ["confirm", "attack Ysolde"]})
    expect(post(gm, thread, "[award Ysolde 1 level]")).to_contain_text("Levels up from 0 to 1")
    assert_accessible(gm)

    player.goto(sheet)
    press(player, "Raise Pirate to 4")
    expect(player.locator(".blocks li", has_text="Pirate")).to_have_text("Pirate 4")
    assert_accessible(player)


def test_a_rounds_pairings_stand_apart_in_the_post_the_card_and_the_history(app, tabs):
    table, ann, _ = TURNS["further"](app)
    table.gale.post(table.thread, f"[end: enough] {AGAINST_TWO['further']}")
    ann.post(table.thread, "[attack Rook 1]")
    table.gale.post(table.thread, "[attack as mob Rook]")
    with hosting(app) as url:
        page = tabs(url, "ann", viewport=PHONE)
        for path in (f"/threads/{table.thread}", f"/games/{table.game}/conflicts/2"):
            page.goto(path)
            lines = page.get_by_role("main").inner_text().splitlines()
            foes = [re.match(r"Ysolde with \d+ against (Rook \d) [^.]+\.$", line) for line in lines]
            assert [foe[1] for foe in foes if foe] == ["Rook 1", "Rook 2"] * 2
