from playwright.sync_api import expect

from tests.rules.freeform.cast import GOBLIN, MARA
from tests.support.browser import PHONE, assert_accessible, press
from tests.support.journeys import fill, offered, post
from tests.support.people import Table


def test_from_an_empty_template_through_a_fight_to_a_level(app, server, tabs):
    table = Table.of(app, "freeform")
    gm, player = tabs(server, "gale"), tabs(server, "ann", viewport=PHONE)
    thread, forms = f"/threads/{table.thread}", f"/games/{table.game}/forms"

    gm.goto(f"{forms}/rules")
    gm.get_by_label("Add the d20 sheet").check()
    assert_accessible(gm)
    press(gm, "Save")
    player.goto(f"{forms}/character")
    expect(player.get_by_label("GM's notes")).to_have_count(0)
    fill(player, {"name": "Mara", **MARA, "private-text-secrets": "Owes the Duke."})
    assert_accessible(player)
    press(player, "Save")
    sheet = player.url
    gm.goto(sheet)
    press(gm, "Approve Mara's sheet")
    gm.goto(f"{forms}/npc")
    fill(gm, {"name": "Goblin", **GOBLIN})
    press(gm, "Save")

    post(gm, thread, "[initiative: the bridge] [place Goblin at 0: asleep]")
    expect(post(player, thread, offered(player, thread, ["initiative"]))).to_contain_text("Mara to act")
    expect(player.locator(".offers.owed")).to_contain_text("End the turn")
    blow = f"{offered(player, thread, ['roll Longsword'])} [damage Goblin Slash] [next]"
    expect(post(player, thread, blow)).to_contain_text("damage to Goblin")
    expect(player.locator(".fighter", has_text="Goblin").locator(".meter")).to_have_count(0)
    assert_accessible(player)
    expect(post(gm, thread, "[damage Mara 4] [end: it flees]")).to_contain_text("HP down from 24 to 20")

    player.goto(sheet)
    player.get_by_role("link", name="Edit").click()
    fill(player, {"number-level": 4, "counter-hp": 31})
    press(player, "Save")
    gm.goto(sheet)
    press(gm, "Approve Mara's change")
    player.goto(sheet)
    expect(player.locator(".meter", has_text="HP")).to_have_text("HP 27/31")
    expect(player.locator(".blocks")).to_contain_text("Owes the Duke.")
    assert_accessible(player)
