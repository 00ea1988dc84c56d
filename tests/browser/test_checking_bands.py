"""A browser ticks a preset's rolls, and catches a result that was changed."""

import pytest

from rules.freeform.presets.catalogue import shipped_file
from tests.browser.test_forged_dice import caught
from tests.support.fights import add_ready_made, add_sheet
from tests.support.hosts import edit_parts, rebuild_tree
from tests.support.logs import allow_forgery
from tests.support.rolling import clear_storage, doubts, marks

TAGS = {
    "5e": "[roll Arcana vs 9] [attack Rat with Dagger] [cast Fireball on Rat, Vex] [roll 1d20+@Strength]",
    "pf2e": "[roll Athletics] [roll 1d20+5 vs 15] " + "[roll Athletics vs 18] " * 25,
    "percentile": "[roll Dodge adv] [roll Dodge -200] [roll 1d100 under 40] " + "[roll Dodge] " * 10,
    "forged": "[roll Prowl -5] [roll 3d6] " + "[roll Prowl +4] " * 10,
    "2d6": "[roll Bold] [roll Calm +1] [roll 2d6+1]",
    "fate": "[roll Notice] [roll Notice vs 2] [roll Notice vs -1] [roll 4dF+1]",
}


def choose(table, name):
    table.gale.api("PUT", f"/games/{table.game}/preset", file=shipped_file(name))
    return add_ready_made(table, table.ann)["number"]


@pytest.mark.parametrize("name", TAGS)
def test_every_honest_roll_is_ticked(table, seat, name):
    hero = choose(table, name)
    add_sheet(table, table.gale, "npc", {"name": "Rat"})
    table.gale.post(table.thread, '[condition Rat "lurking"]')
    table.ann.post(table.thread, TAGS[name], character=hero)
    table.gale.post(table.thread, "[correct #1 by +1: a slip] [void #2: a slip]")
    page = seat(table.bo)
    found = marks(page, f"/threads/{table.thread}")
    assert (doubts(page), found) == ([], ["sound"] * TAGS[name].count("["))
    assert set(marks(page, f"/games/{table.game}/rolls")) == {"sound"}
    assert set(marks(page, f"/games/{table.game}/rolls/2")) == {"sound"}


def test_a_corrected_rolls_band_is_checked_unless_its_target_has_moved(table, seat):
    hero, thread = choose(table, "fate"), f"/threads/{table.thread}"
    table.ann.post(table.thread, "[roll Notice vs 20] [roll Notice vs 20]", character=hero)
    table.gale.post(table.thread, "[correct #1 by +50: a slip] [correct #2 vs -20: a slip]")
    page = seat(table.bo)
    assert marks(page, thread) == ["sound", "partial"]
    forged = table.bo.page(thread).replace(": success with style</strong>", ": tie</strong>")
    page.route(f"**{thread}", lambda route: route.fulfill(body=forged, content_type="text/html"))
    assert marks(page, thread) == ["unsound", "partial"]


def test_a_band_that_was_changed_on_the_page_or_in_the_log_is_caught(table, seat):
    hero, thread = choose(table, "5e"), f"/threads/{table.thread}"
    table.ann.post(table.thread, "[damage Vex 2, Dex save DC 12 half]", character=hero)
    table.gale.api("PUT", f"/games/{table.game}/preset", file=shipped_file("percentile"))
    (roll,) = table.ann.post(table.thread, "[roll Dodge]", character=hero)["rolls"]
    page, honest = seat(table.bo), table.bo.page(thread)
    assert marks(page, thread) == ["sound", "sound"]

    band = roll["text"].rpartition(": ")[2]
    other = "hard success" if band == "success" else "success" if roll["passed"] else f"near {band}"
    forged = honest.replace(f": {band}</strong>", f": {other}</strong>")
    forged = forged.replace(">saved<", ">unharmed<").replace(">failed<", ">saved<")
    page.route(f"**{thread}", lambda route: route.fulfill(body=forged, content_type="text/html"))
    assert marks(page, thread) == ["unsound", "unsound"]
    page.unroute(f"**{thread}")

    clear_storage(page)
    allow_forgery(table.site)
    edit_parts(table.site, table.game, "dice", lambda dice: dice["rolls"][0].update(band=other))
    rebuild_tree(table.site, table.game)
    caught(page, table, "another result than its dice and its plan do")


def test_the_desk_shows_and_checks_what_a_corrected_roll_comes_to(table, seat):
    desk = f"/games/{table.game}/rolls"
    table.ann.post(table.thread, "[roll 1d1+4]")
    table.gale.post(table.thread, "[correct #1 +2: a rope] [correct #1 +3: and a hook]")
    page = seat(table.bo)
    assert marks(page, desk) == ["sound"]
    assert page.locator(".roll-result").inner_text().split()[-3:] == ["5", "10", "corrected"]
    assert "5 (corrected: 10)" in table.bo.page(f"{desk}.csv")
