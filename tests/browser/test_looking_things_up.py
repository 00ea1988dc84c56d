"""Pictures, search, the audit desk and the manual."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, press
from tests.support.cast import add_character


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_player_uploads_searches_and_goes_through_the_desk(fursona, server, tabs, viewport, tmp_path):
    game, photo = f"/games/{fursona.game}", tmp_path / "map.jpg"
    Image.new("RGB", (1800, 900), "teal").save(photo)
    add_character(fursona, fursona.ann, "Mara", **{"backstory-1-name": "Old Flame", "backstory-1-value": "2"})
    first = fursona.gale.post(fursona.thread, "The swords are drawn. [session start]")
    fursona.bo.api("DELETE", f"/posts/{fursona.bo.post(fursona.thread, '[roll sum 40d6]')['id']}")
    last = fursona.ann.post(fursona.thread, "[spend Old Flame special]")
    page = tabs(server, "ann", viewport=viewport)

    page.goto(f"/characters/{fursona.game}-1")
    page.get_by_text("Portrait", exact=True).click()
    page.set_input_files("[name=picture]", photo)
    press(page, "Use this picture")
    page.goto(f"/threads/{fursona.thread}")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("link", name="Picture").click()
    chooser.value.set_files(photo)
    page.wait_for_function("() => document.querySelector('.composer [name=text]').value.includes('/images/')")
    page.keyboard.type("The harbour")
    page.get_by_role("button", name="Post", exact=True).click()
    post = page.locator("article.post").last
    expect(post.get_by_alt_text("The harbour")).to_have_js_property("naturalWidth", 1800)
    expect(post.locator("img.portrait")).to_have_js_property("naturalWidth", 256)

    page.get_by_role("navigation", name="Game").get_by_text("More").click()
    page.get_by_role("link", name="Search this game").click()
    page.fill("[name=q]", "sword")
    press(page, "Search")
    expect(page.locator("mark")).to_have_text("swords")
    assert_accessible(page)

    page.goto(f"{game}/rolls")
    page.get_by_text("Filter").first.click()
    page.select_option("[name=member]", label="ann")
    press(page, "Filter")
    expect(page.locator(".roll-table .roll-number")).to_have_text(["Roll 2"])
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 2
    page.get_by_role("link", name="Worth a look").click()
    expect(page.locator(".roll-table .act")).to_contain_text(["left by a deleted post"])
    page.get_by_role("link", name="Luck").click()
    expect(page.get_by_role("main")).to_contain_text("Too few to judge")
    assert_accessible(page)
    expect(page.locator(".chart")).to_have_count(2)
    page.goto(f"{game}/rolls/1")
    page.get_by_role("link", name="The game as of this post").click()
    page.get_by_text("Compare two posts").click()
    page.fill("[name=post]", last["url"])
    page.fill("[name=since]", first["url"])
    press(page, "Look")
    expect(page.locator(".grid td")).to_have_text(["Mara", "Tokens", "1/1", "0/1"])
    assert_accessible(page)

    for path in (f"{game}/images", "/help", "/help/players"):
        page.goto(path)
        assert_accessible(page)

    page.goto("/help/dice")
    assert_accessible(page)
    assert page.locator("table").evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
