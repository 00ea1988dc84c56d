"""A GM imports a chat on a phone, with a real worker."""

from playwright.sync_api import expect

from tests.forum.play.imports.test_importing_threads import CHECK
from tests.support.browser import PHONE, assert_accessible
from tests.support.exports import chat

LINES = [
    ("ann", "*Rain* on the ford. ||A knife.||"),
    ("ann", "She waits."),
    ('"Keya"', "[roll 1d20]"),
    ("Avrae", "", CHECK),
]


def test_a_gm_imports_a_chat_without_scripts_and_a_browser_that_checks_finds_no_fault(table, server, tabs):
    page, checking = tabs(server, "gale", scripts=False, viewport=PHONE), tabs(server, "gale", viewport=PHONE)
    page.goto(f"/games/{table.game}")
    page.get_by_role("link", name="Import a thread").click()
    page.locator("[name=export]").set_input_files(
        {"name": "ford.json", "mimeType": "text/json", "buffer": chat(*LINES)}
    )
    page.get_by_role("button", name="Upload and preview").click()
    checking.goto(page.url)
    assert_accessible(checking)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("3 posts added", timeout=60_000)
    checking.goto(page.get_by_role("link", name="the-ford").get_attribute("href"))
    checking.wait_for_selector("html[data-marks-checked]")
    expect(checking.locator("article.post .standing")).to_have_count(3)
    expect(checking.locator(".unproven, .nameless, .roll-number")).to_have_count(0)
    assert_accessible(checking)


def test_a_gm_signs_the_characters_that_an_import_makes(table, server, tabs):
    page = tabs(server, "gale")
    page.goto(f"/games/{table.game}/threads/import")
    page.locator("[name=export]").set_input_files(
        {"name": "ford.json", "mimeType": "text/json", "buffer": chat(*LINES)}
    )
    page.get_by_role("button", name="Upload and preview").click()
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("3 posts added", timeout=60_000)
    page.wait_for_load_state("networkidle")
    assert "Keya" in table.gale.page(f"/games/{table.game}/characters")
    assert table.gale.api("GET", f"/games/{table.game}/keys")["unsigned"] == []
