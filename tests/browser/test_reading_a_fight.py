"""The fiction comes first, and the mechanics open for whoever wants them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_presets import four_against_six
from tests.support.browser import PHONE, assert_accessible
from tests.support.fights import fifth_edition
from tests.support.hosts import hosting
from tests.support.rolling import marks

SWINGS = (
    "She sets her back to the pillar and lets the ogre come. Then she steps in under its arm.",
    "“Here, you great lump!” Cleo shouts. She swings for the back of its knee.",
    "Bram wipes the grave dust from his eyes. He has had enough of this place.",
)
BITTEN = ("Cleo", "Dara", "Cleo", "Dara", "Cleo")


@pytest.fixture
def table(app):
    return fifth_edition(app, ghouls=5)


def test_a_round_of_four_against_six_is_under_2500_pixels_on_a_phone(app, table, seat):
    wizard, *fighters = four_against_six(app, table)
    for player, prose, name in zip(reversed(fighters), SWINGS, ("Dara", "Cleo", "Bram"), strict=True):
        player.post(table.thread, f"{prose}\n\n[attack Ogre with Longsword as {name}, end turn]")
    spell = "Vex rolls a bead of light between her fingers. “Down!” she calls, and lets it fly."
    wizard.post(table.thread, f"{spell}\n\n[use Fireball on mob Ghoul, Ogre as Vex, end turn]", character=1)
    bites = "\n".join(f"[use Bite on {who} as Ghoul {n}, end turn]" for n, who in enumerate(BITTEN, 1))
    table.gale.post(
        table.thread,
        f"The ghouls come out of the smoke, still burning.\n\n{bites}\n\n"
        "Behind them the ogre lifts its club.\n\n[use Club on Cleo as Ogre, end turn]",
        narrator=True,
    )
    for reader in (wizard, table.gale):
        page = seat(reader, viewport=PHONE)
        assert marks(page, f"/threads/{table.thread}") == ["sound"] * 10
        first, *_, last = (post.bounding_box() for post in page.locator("article.post").all()[-5:])
        assert last["y"] + last["height"] - first["y"] < 2500
    assert "Round 2" in page.locator(".conflict").text_content()


def test_a_roll_and_the_bookkeeping_open_by_keyboard_without_scripts(app, table, tabs):
    table.gale.post(
        table.thread, "Up. [roll 1d1+4 vs 6: Climb] [clock Storm 4] [clock Tide 6] [clock Dusk 8]"
    )
    table.gale.post(table.thread, "[correct #1 +1: a rope]")
    with hosting(app) as url:
        page = tabs(url, "ann", scripts=False, viewport=PHONE)
        page.goto(f"/threads/{table.thread}")
        post = page.locator("article.post").filter(has_text="Climb")
        roll, books = post.locator(".act"), post.locator(".bookkeeping")
        assert roll.inner_text().split() == ["Climb", "1", "6", "vs", "6:", "passed", "corrected"]
        closed = books.bounding_box()["height"]
        for each in (roll, books):
            each.get_by_role("checkbox").press("Space")
        assert all(
            each in roll.inner_text() for each in ("1d1+4 vs 6", "5 vs 6: failed", "Roll 1", "server roll")
        )
        assert closed < 40 < 60 < books.bounding_box()["height"]
        roll.get_by_role("link", name="Roll 1").click()
        expect(page).to_have_url(f"/games/{table.game}/rolls/1")


def test_a_present_outcome_or_a_natural_that_the_log_does_not_hold_fails(table, seat):
    table.ann.post(table.thread, "[roll 1d1+4 vs 7]")
    table.gale.post(table.thread, "[correct #1 +1: a rope]")
    page, thread = seat(table.bo, viewport=PHONE), f"/threads/{table.thread}"
    honest = table.bo.page(thread)
    assert marks(page, thread) == ["sound"]
    page.locator(".act .unfold").first.check()
    page.get_by_label("More for this post").last.click()
    assert_accessible(page)
    for true, false, what in [
        (">6 vs 7: failed<", ">5 vs 7: failed<", "the outcome"),
        (">6 vs 7: failed<", ">6 vs 7: passed<", "the outcome"),
        ('"present failed"', '"present passed"', "the outcome"),
        ('<span class="was', '<span class="critical">natural 20</span><span class="was', "the dice"),
    ]:
        forged = honest.replace(true, false)
        page.route(
            f"**{thread}", lambda route, _, html=forged: route.fulfill(body=html, content_type="text/html")
        )
        assert marks(page, thread) == ["unsound"], false
        expect(page.locator(".act[data-check=unsound] > .checked")).to_be_visible()
        expect(page.locator(".act[data-check=unsound]")).to_contain_text(what)
    forged = honest.replace('data-event="', 'data-event="1')
    page.route(f"**{thread}", lambda route: route.fulfill(body=forged, content_type="text/html"))
    assert marks(page, thread) == ["partial"]
    expect(page.get_by_text("partly checked")).to_be_visible()
