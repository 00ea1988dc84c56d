from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.rolling import go


def test_a_page_is_made_from_a_link_and_its_draft_outlasts_the_tab(table, seat):
    table.ann.post(table.thread, "On to [[Varn|the old city]].")
    gm = go(seat(table.gale, viewport=PHONE), f"/threads/{table.thread}")
    gm.get_by_role("link", name="the old city").click()
    gm.get_by_role("button", name="Make the page").click()
    gm.wait_for_selector("html[data-watched]")
    text = "# Gates\n\nSalt, and [[Roads]].\n\n[whisper ann]The well is poisoned.[/whisper]"
    gm.get_by_label("Text").fill(text)
    gm.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(gm.get_by_text("Draft saved")).to_be_visible()
    gm.reload()
    expect(gm.get_by_label("Text")).to_have_value(text)
    gm.get_by_role("button", name="Preview").click()
    expect(gm.get_by_role("region", name="Preview")).to_contain_text("poisoned")
    assert_accessible(gm)
    gm.get_by_label("Text").fill(text.replace("Salt", "Sand"))
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_text("Last edited by gale")).to_be_visible()
    assert_accessible(gm)
