"""The character builder on a phone."""

import pytest
from playwright.sync_api import expect

from rules.freeform.presets.catalogue import SHIPPED
from tests.support.browser import PHONE, assert_accessible, press
from tests.support.fights import add_sheet
from tests.support.people import Table
from tests.support.rolling import go

CUT_OFF = """() => {
  for (const fold of document.querySelectorAll("main details")) fold.open = true;
  const pen = document.createElement("canvas").getContext("2d");
  const ARROW = 16, cut = [];
  for (const menu of document.querySelectorAll("main select")) {
    const style = getComputedStyle(menu);
    const room = menu.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - ARROW;
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    for (const { text } of menu.options) if (pen.measureText(text).width > room) cut.push(text);
  }
  const words = "main :is(label, label > span, legend, summary, button, small)";
  for (const each of document.querySelectorAll(words)) {
    const spills = each.scrollWidth > each.clientWidth + 1 && each.clientWidth && !each.matches(".unseen");
    if (spills || each.getBoundingClientRect().right > innerWidth) cut.push(each.textContent);
  }
  return cut;
}"""


@pytest.fixture
def table(app, request):
    name = getattr(request, "param", "fursona")
    return Table.of(app, "freeform", preset=name) if name in SHIPPED else Table.of(app, name)


def builder(table, page):
    page.goto(f"/games/{table.game}/forms/character")
    return page


def pick(page, name):
    with page.expect_navigation():
        page.locator(".ready-made li button", has_text=name).click()


@pytest.mark.long
@pytest.mark.parametrize("table", ["fursona", "firan", "further", "freeform", *SHIPPED], indirect=True)
def test_no_choice_or_label_is_cut_off_at_360_pixels(table, seat):
    page, forms = seat(table.gale, viewport=PHONE), f"/games/{table.game}/forms"
    fields = table.gale.api("GET", f"{forms}/rules")["form"]["sections"]
    names = {field["name"] for section in fields for row in section["rows"] for field in row}
    extras = {"rule-add-the-d20-sheet", "rule-transformations", "rule-powers", "rule-classes"} & names
    table.gale.api("POST", f"{forms}/rules", answers=dict.fromkeys(extras, "on"))
    for form in ("character", "npc", "rules"):
        page.goto(f"{forms}/{form}")
        assert page.evaluate(CUT_OFF) == [], form
    if menu := page.query_selector("main select"):
        menu.evaluate("(menu) => (menu.style.width = '2rem')")
        assert page.evaluate(CUT_OFF), "the measure sees a menu that is too narrow"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pick_asks_before_it_replaces_what_was_typed(table, seat, scripts):
    page = seat(table.ann, viewport=PHONE)
    if not scripts:
        page = page.context.browser.new_context(
            base_url=page.url, storage_state=page.context.storage_state(), java_script_enabled=False
        ).new_page()
    builder(table, page)
    expect(page.get_by_role("button", name="Check", exact=True)).to_have_count(0 if scripts else 1)
    species = page.get_by_label("Species")
    pick(page, "Bruna")
    pick(page, "Sable")
    expect(species).to_have_value("Marten")
    page.fill("[name='f.name']", "Quill")
    species.fill("Stoat")
    pick(page, "Fennick")
    press(page, "Keep mine")
    expect(species).to_have_value("Stoat")
    pick(page, "Fennick")
    press(page, "Replace it")
    expect(species).to_have_value("Fox")
    press(page, "Save")
    expect(page.locator("h1")).to_have_text("Quill")
    expect(page.locator(".blocks")).to_contain_text("Showman")
    page.context.close()


def test_plus_and_minus_stop_at_the_bounds_and_typing_does_not(table, seat):
    page = builder(table, seat(table.ann, viewport=PHONE))
    physical, more = page.get_by_label("Physical"), page.get_by_role("button", name="Raise Physical")
    expect(page.get_by_role("button", name="Lower Physical")).to_be_disabled()
    for _ in range(3):
        more.click()
    expect(more).to_be_disabled()
    assert (more.bounding_box()["width"], more.bounding_box()["height"]) == (44, 44)
    expect(page.get_by_text("Ability dice: 1 left of 7")).to_be_in_viewport()
    physical.press("ArrowUp")
    expect(physical).to_have_value("4")
    physical.press("ArrowDown")
    expect(physical).to_have_value("3")
    physical.fill("6")
    expect(page.locator("#problems")).to_contain_text("Physical has 6 dice")
    assert_accessible(page)


@pytest.mark.parametrize("table", ["5e"], indirect=True)
def test_the_end_of_a_fight_clears_post_as_on_an_open_page(table, seat):
    for name in ("Rat", "Ox"):
        add_sheet(table, table.gale, "npc", {"name": name, "counter-hp": 9})
    table.gale.post(table.thread, "[initiative] [place Rat at 5: first] [place Ox at 3: last] [damage Rat 9]")
    page = go(seat(table.gale, viewport=PHONE), f"/threads/{table.thread}")
    rat = page.locator("[name=voice] option", has_text="Rat").filter(has_not_text="Narrator")

    def post(text):
        page.fill(".composer [name=text]", text)
        page.get_by_role("button", name="Post", exact=True).click()
        expect(page.locator(".composer [name=text]")).to_have_value("")

    expect(rat).to_have_count(1)
    post("[end: it is over]")
    expect(rat).to_have_count(0)
    assert "Fallen NPCs" in table.gale.page(f"/games/{table.game}/characters")
    page.get_by_text("Fallen (1)").click()
    page.locator("#fallen").get_by_role("link", name="Rat").click()
    expect(page.locator("[name=voice] :checked")).to_have_text("Rat")
    page.select_option("[name=voice]", "narrator")
    expect(rat).to_have_count(0)
    post("[heal Rat 2]")
    expect(rat).to_have_count(1)
