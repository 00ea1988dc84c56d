"""A GM settles a conflict's consequence by its buttons, on a phone."""

import pytest
from playwright.sync_api import expect

from rules.table.conflicts import consequences
from rules.table.conflicts.consequences import StateConsequence
from tests.forum.play.threads.scenes import race
from tests.support.browser import PHONE
from tests.support.hosts import hosting


@pytest.fixture
def gm(app, fursona, tabs):
    race(fursona)
    with hosting(app) as url:
        yield tabs(url, "gale", viewport=PHONE)


def take(page, button, words=""):
    page.get_by_role("button", name=button).first.click()
    if words:
        page.get_by_role("dialog").get_by_role("textbox").fill(words)
        page.get_by_role("button", name="Add to the post").click()
    expect(page.get_by_label("Your post")).not_to_have_value("")
    page.get_by_role("button", name="Post", exact=True).click()
    return page.locator(".conflict.over .status")


def test_a_gm_decides_the_consequence_of_an_npcs_win(fursona, gm):
    fursona.ann.post(fursona.thread, "[flee]")
    gm.goto(f"/threads/{fursona.thread}")
    status = take(gm, "Your turn: Decide the consequence", "the gate stays shut")
    expect(status).to_have_text("Warden wins. The consequence: the gate stays shut")
    expect(gm.get_by_role("region", name="Waiting on you")).to_have_count(0)


def test_a_gm_confirms_a_consequence_that_waits_as_older_games_do(fursona, gm, monkeypatch):
    fursona.gale.post(fursona.thread, "[flee as Warden]")
    with monkeypatch.context() as old:
        old.setattr(consequences, "StateConsequence", lambda *stated, stands: StateConsequence(*stated))
        fursona.ann.post(fursona.thread, "[consequence: the gate opens]")
    gm.goto(f"/threads/{fursona.thread}")
    expect(gm.locator(".conflict .status")).to_contain_text("Waiting for the GM to confirm")
    expect(take(gm, "Confirm the consequence")).to_have_text("Mara wins. The consequence: the gate opens")
