"""From a notification to a posted turn, on a phone; and what stays in sight meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.forum.notices.notifications.doing import work
from tests.forum.play.threads.turns import TURNS, scene
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.hosts import hosting


@pytest.fixture
def phone_of(app, tabs):
    with hosting(app) as url:

        def at_notifications(person, **options):
            work(person.site)
            page = tabs(url, **{"viewport": PHONE, **options})
            cookie = person.browser.get_cookie("rollbook")
            page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
            page.goto("/notifications")
            return page

        yield at_notifications


def tap(control):
    """Only what is in sight can be tapped: a click would scroll to it unasked."""
    expect(control).to_be_in_viewport(ratio=0.99)
    control.click()


def open_notification(page, says="The game is waiting on you"):
    tap(page.get_by_role("link", name=says).first)
    expect(page.get_by_text("The scene opens.")).to_be_in_viewport()
    page.wait_for_load_state()
    return page.get_by_role("region", name="Waiting on you")


@pytest.mark.parametrize("kind", TURNS)
def test_a_turn_is_three_taps(app, phone_of, kind):
    _, player, tag = TURNS[kind](app)
    page = phone_of(player)
    tap(open_notification(page).get_by_role("button"))
    box = page.get_by_label("Your post")
    expect(box).to_have_value(tag)
    expect(box).to_be_in_viewport(ratio=0.99)
    tap(page.get_by_role("button", name="Post", exact=True))
    expect(page.locator("article.post").last).to_contain_text(player.name)
    expect(page.locator(f".turn-bar [value='{tag}']")).to_have_count(0)


def test_the_dice_show_after_two_requests_while_the_next_page_is_on_its_way(app, phone_of):
    page = phone_of(TURNS["fursona"](app)[1])
    tap(open_notification(page).get_by_role("button"))
    page.wait_for_load_state("networkidle")
    page.route("**/news?*", lambda route: None)
    page.route(re.compile(r"(?<!/api)/posts/"), lambda route: route.fulfill(status=204))
    with page.expect_response("**/posts") as posting, page.expect_response("**/open") as opening:
        page.get_by_role("button", name="Post", exact=True).click()
    assert "known" in posting.value.request.post_data_json
    (roll,) = opening.value.json()["post"]["rolls"]
    dice = page.locator(".composer .notice .die")
    expect(dice).to_have_text([str(face) for face in roll["faces"]])
    expect(dice.last).to_be_in_viewport()


def test_a_called_roll_is_three_taps(app, phone_of):
    table, ann, _ = TURNS["fursona"](app)
    table.gale.api("POST", f"/threads/{table.thread}/calls", characters=[1], tag="[roll Observe + Mental]")
    page = phone_of(ann)
    tap(open_notification(page, "calls for a roll").get_by_role("link", name="A roll from Mara"))
    with page.expect_navigation():
        tap(page.get_by_role("button", name="Roll for Mara"))
    assert len(table.rolls(table.gale)) == 1


def test_the_bar_works_without_scripts(app, phone_of):
    table, ann, tag = TURNS["fursona"](app)
    page = phone_of(ann, scripts=False)
    tap(open_notification(page).get_by_role("button"))
    expect(page.get_by_label("Your post")).to_have_value(tag)
    tap(page.get_by_role("button", name="Post", exact=True))
    expect(page.locator("article.post").last).to_contain_text("ann")
    assert len(table.rolls(table.gale)) == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_enter_in_an_npcs_name_takes_no_action_and_posts_nothing(app, phone_of, scripts):
    table, _, _ = TURNS["fursona"](app)
    page = phone_of(table.gale, scripts=scripts)
    page.goto(f"/threads/{table.thread}")
    posts, box = page.locator("article.post").count(), page.get_by_label("Your post")
    expect(page.locator(".turn-bar button")).to_be_visible()
    box.fill("Tuppence.")
    page.select_option("[name=voice]", "npc:")
    page.locator("[name=npc]").fill("Old Tom")
    page.locator("[name=npc]").press("Enter")
    page.wait_for_load_state("networkidle")
    assert (box.input_value(), page.locator("article.post").count()) == ("Tuppence.", posts)


def test_the_bar_hides_no_focus_and_opens_the_card_and_the_actions(app, phone_of):
    page = phone_of(TURNS["fursona"](app)[1])
    bar = open_notification(page)
    assert_accessible(page)
    for link in page.locator("#posts a:visible").all():
        link.focus()
        box = link.bounding_box()
        assert box["y"] + box["height"] <= bar.bounding_box()["y"]
    bar.get_by_role("link").click()
    expect(page.locator(".conflict")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#owed").get_by_role("button", name="Attack Warden")).to_be_in_viewport()


def test_on_a_desktop_the_card_and_the_sheet_keep_beside_the_thread(app, phone_of):
    table, ann, _ = TURNS["fursona"](app)
    page = phone_of(ann, viewport=DESKTOP)
    bar, card = open_notification(page), page.locator(".conflict")
    for part in (card, page.locator("#sheet").get_by_role("link", name="Mara")):
        expect(part).to_be_in_viewport(ratio=0.99)
    posts = page.locator("#posts").bounding_box()
    assert card.bounding_box()["x"] > posts["x"] + posts["width"]
    assert_accessible(page)

    ann.post(table.thread, "[attack]")
    scene(table)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(card.locator(".status")).to_have_text("Waiting for Warden.")
    expect(bar).to_have_count(0)
    expect(card).to_be_in_viewport(ratio=0.99)
