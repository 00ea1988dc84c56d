import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, press, sign_in
from tests.support.cast import add_character
from tests.support.people import PASSWORD, Person

pytestmark = pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture
def check(viewport):
    """The markup is the same at both widths, so axe reads it at the harder one."""

    def check(page, text):
        expect(page.get_by_role("main")).to_contain_text(text)
        if viewport is PHONE:
            assert_accessible(page)

    return check


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def test_a_game_recruits_a_stranger_who_plays_reports_and_leaves(app, table, server, tabs, viewport, check):
    Person(app, "root", admin=True)
    table.bo.post(table.thread, "You smell of goat. [roll 2d6]")
    admin, gm, cy = (tabs(server, name, viewport=viewport) for name in ("root", "gale", None))

    admin.goto("/admin/registration")
    admin.get_by_label("Anyone who finds").check()
    press(admin, "Save")
    check(admin, "Saved.")

    gm.goto(f"/games/{table.game}/settings")
    gm.get_by_label("What is it about?").fill("A caravan crosses the flats, and something follows it.")
    gm.get_by_role("checkbox", name="Looking for players").check()
    press(gm, "Save")
    check(gm, "This game is private")
    follow(gm, "Make it public")
    check(gm, "Keep it for the members")
    gm.get_by_label("Open it to everyone").check()
    press(gm, "Make the game public")

    cy.goto(f"/threads/{table.thread}")
    expect(cy.get_by_role("main")).to_contain_text("You smell of goat.")
    follow(cy, "Directory")
    check(cy, "1 post in the last four weeks")
    follow(cy, "The Salt Road")
    follow(cy, "make an account")
    check(cy, "Make an account")
    cy.get_by_label("Name").fill("cy")
    cy.get_by_label("Password").fill(PASSWORD)
    press(cy, "Make the account")
    cy.get_by_label("About you").fill("I can post daily, as a water-finder.")
    press(cy, "Apply")
    check(cy, "waiting for the GM")

    gm.goto(f"/games/{table.game}/members")
    press(gm, "Make a spectators' link")
    check(gm, "water-finder")
    press(gm, "Accept")
    add_character(table, table.ann, "Mara")
    follow(gm, "Change ann's role")
    gm.get_by_label("Remove from the game").check()
    gm.get_by_label("Mara goes to").select_option(label="cy")
    check(gm, "invite links stop working")
    press(gm, "Save")

    cy.goto(f"/threads/{table.thread}")
    cy.get_by_label("More for this post").first.click()
    follow(cy, "Report")
    cy.get_by_label("What is wrong?").fill("It is rude.")
    check(cy, "as you see it now")
    press(cy, "Send the report")
    cy.goto(f"/games/{table.game}/members")
    follow(cy, "Leave")
    expect(cy.get_by_label("Mara goes to")).to_be_visible()
    press(cy, "Leave the game")
    expect(cy.get_by_role("main")).to_contain_text("You have left the game.")

    follow(admin, "Reports")
    check(admin, "It is rude.")
    follow(admin, "reported by cy")
    check(admin, "You smell of goat.")
    follow(admin, "Ban bo")
    admin.get_by_label("Reason").fill("Rudeness")
    press(admin, "Ban the account")
    check(admin, "Banned for good: Rudeness")
    follow(admin, "People")
    check(admin, "Banned")
    follow(admin, "Log")
    check(admin, "root banned an account for good: bo")

    gm.goto(f"/games/{table.game}/settings")
    press(gm, "Archive the game")
    expect(gm.get_by_role("main")).to_contain_text("This game is archived")


def test_a_lost_password_is_reset_and_the_account_deleted(app, table, server, tabs, viewport, check):
    root = Person(app, "root", admin=True)
    gale = tabs(server, viewport=viewport)
    gale.goto("/login")
    follow(gale, "Forgot your password?")
    check(gale, "Ask its admin")
    code = root.api("POST", f"/admin/people/{table.gale.account.id}/reset", password=PASSWORD)["code"]
    gale.goto(f"/reset/{code}")
    check(gale, "Choose a password")
    gale.get_by_label("New password").fill("tin owl ladder")
    press(gale, "Save and sign in")

    laptop = tabs(server, scripts=False)
    sign_in(laptop, "gale", "tin owl ladder")
    gale.get_by_role("banner").get_by_text("gale").click()
    follow(gale, "Account")
    gale.get_by_text("Make a token").click()
    check(gale, "This browser")
    gale.get_by_label("What is it for?").fill("Dice bot")
    gale.get_by_label("Your password").fill("tin owl ladder")
    press(gale, "Make the token")
    check(gale, "Copy it now")
    gale.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gale.get_by_role("button", name="Copy").click()
    expect(gale.get_by_role("button", name="Copied")).to_be_visible()
    assert gale.evaluate("navigator.clipboard.readText()") == gale.input_value("[name=token]")
    follow(gale, "Back to your account")
    press(gale, "Revoke")
    press(gale, "Sign it out")
    laptop.goto("/account")
    expect(laptop.get_by_role("heading", name="Sign in")).to_be_visible()

    follow(gale, "Delete your account")
    check(gale, "ann becomes its GM")
    gale.get_by_label("Your password").fill("tin owl ladder")
    press(gale, "Delete my account for good")
    expect(gale.get_by_role("main")).to_contain_text("Your account is deleted")


def test_a_stranger_applies_on_an_invite_only_site_and_signs_in_once_accepted(
    table, server, tabs, viewport, check
):
    table.gale.api("PATCH", f"/games/{table.game}", recruiting=True)
    gm, cy = tabs(server, "gale", viewport=viewport), tabs(server, viewport=viewport)
    cy.goto("/directory")
    follow(cy, "Apply to play")
    cy.get_by_label("About you").fill("I can post daily.")
    cy.fill("[name=username]", "cy")
    cy.fill("[name=password]", PASSWORD)
    check(cy, "when a GM says yes")
    press(cy, "Apply")
    cy.goto("/")
    check(cy, "Waiting for the GM")
    gm.goto("/notifications")
    check(gm, "I can post daily.")
    follow(gm, "cy applied to play")
    press(gm, "Accept")
    cy.reload()
    follow(cy, "Sign in as cy")
    cy.fill("[name=password]", PASSWORD)
    press(cy, "Sign in")
    expect(cy.get_by_role("main")).to_contain_text("You are a player with no character yet")
