"""Browsers go on with a roll whose nonce was given up, and tell if that nonce had been sent."""

from playwright.sync_api import expect

from events.game.protocol import WitnessCommitted
from events.reading import acts
from tests.browser.test_declaring import OPENING, POSTING, calls_of, close_during, in_log
from tests.forum.play.receipts.test_protocol import Nonce, step
from tests.support.browser import press
from tests.support.rolling import go, marks, send, sending, verdict

DISCARD = "Roll 1 was passed on after this browser sent its random number"


def quietly_sound(table, *pages):
    for page in pages:
        for path in (f"/threads/{table.thread}", f"/games/{table.game}/rolls"):
            assert marks(page, path) == ["sound"]
            expect(page.locator(".act .passed-on")).to_be_visible()
            expect(page.locator(".alarm")).to_have_count(0)


def test_a_witness_who_never_opens_is_replaced_by_the_next_browser(table, seat):
    gale, bo, thread = seat(table.gale), seat(table.bo), f"/threads/{table.thread}"
    send(gale, table, "[roll 3d6]", witnessed=True)
    step(table, table.ann, "witness", commitment=Nonce().commitment)
    go(gale, thread)
    step(table, table.gale, "pass-on")
    for page in (gale, bo, gale):
        go(page, thread)
    quietly_sound(table, gale, bo)
    expect(bo.locator(".kind")).to_have_text("witnessed")


def test_an_absent_authors_roll_falls_and_her_browser_lets_its_nonce_go(table, seat, monkeypatch):
    bo = seat(table.bo)
    ann = close_during(seat(table.ann), sending(table, "[roll 3d6]"), POSTING, delivered=True)
    step(table, table.gale, "pass-on")
    go(bo, f"/games/{table.game}")
    calls = calls_of(ann)
    quietly_sound(table, ann, bo)
    assert not [call for call in calls if call.url.endswith("/open")]

    honest = acts.SeenAct
    monkeypatch.setattr(acts, "SeenAct", lambda **fields: honest(**fields | {"passed_on": False}))
    assert verdict(bo, table) == ("unsound", "This page doesn't say that the roll was passed on.")


def test_a_nonce_that_the_host_may_have_had_is_pointed_out_and_never_sent_again(table, seat):
    ann = close_during(seat(table.ann), sending(table, "[roll 3d6]"), OPENING, delivered=False)
    step(table, table.gale, "pass-on")
    calls = calls_of(ann)
    expect(go(ann, f"/games/{table.game}").locator(".alarm")).to_contain_text(DISCARD)
    assert marks(ann, f"/threads/{table.thread}") == ["sound"]
    assert len([call for call in calls if call.url.endswith("/open")]) == 1
    assert [each.member for each in in_log(table, WitnessCommitted)] == [2]


def test_a_witness_whose_nonce_is_out_draws_a_new_one(table, seat):
    bo, home = seat(table.bo), f"/games/{table.game}"
    table.ann.post(table.thread, "[roll 3d6]", commitment=Nonce().commitment, witnessed=True)
    go(bo, home)
    step(table, table.gale, "pass-on")
    expect(go(bo, home).locator(".alarm")).to_contain_text(DISCARD)
    assert marks(bo, f"/threads/{table.thread}") == ["sound"]
    assert len({each.commitment for each in in_log(table, WitnessCommitted)}) == 2


def test_the_threads_bar_leads_another_device_to_finish_a_roll(table, seat):
    thread, bar = f"/threads/{table.thread}", ".turn-bar"
    close_during(seat(table.ann), sending(table, "[roll 3d6]"), POSTING, delivered=True)
    assert "Finish roll" not in table.bo.page(thread)
    laptop = go(seat(table.ann), thread)
    laptop.locator(bar).get_by_role("link", name="Finish roll 1").click()
    laptop.get_by_text("If that browser is out of reach").click()
    press(laptop, "Finish it here")
    laptop.wait_for_selector("html[data-watched]")
    assert marks(laptop, thread) == ["sound"]
    expect(laptop.locator(bar)).to_have_count(0)
