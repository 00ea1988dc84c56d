from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.cast import add_character


def test_a_player_takes_from_the_stash_on_its_page_and_gives_from_the_reply_box(table, server, tabs):
    add_character(table, table.ann, "Mara")
    add_character(table, table.bo, "Tobin")
    table.gale.post(table.thread, "[give the party 3 healing potions, 1,250 gold, a lantern]")
    table.gale.post(table.thread, "[give Mara a silver key: cold to the touch]")
    table.gale.post(table.thread, f"[give stash a map: https://example.com/{'m' * 80}]")
    table.ann.post(table.thread, "Ahem. [whisper GM][item add a signet ring][/whisper]")
    ann = tabs(server, "ann", viewport=PHONE)
    ann.goto(f"/games/{table.game}/items")
    ann.get_by_text("Give, take, use or drop").click()
    form = ann.get_by_role("form", name="Give, take, use or drop")
    form.get_by_label("What").select_option(label="healing potions (3)")
    form.get_by_label("Give to").select_option(label="Mara")
    assert_accessible(ann)
    assert ann.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    form.get_by_role("button", name="Give").click()

    ann.goto(f"/threads/{table.thread}")
    ann.get_by_role("button", name="Give").click()
    dialog = ann.get_by_role("dialog")
    dialog.get_by_label("How many").fill("1")
    dialog.get_by_label("healing potions").check()
    dialog.get_by_label("Tobin").check()
    ann.keyboard.press("Enter")
    ann.get_by_role("button", name="Post", exact=True).click()
    expect(ann.get_by_role("article").last).to_contain_text(
        "Tobin: healing potions up from 0 to 1 (from Mara)."
    )
