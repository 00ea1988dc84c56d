from io import BytesIO

import sqlalchemy as sa
from PIL import Image
from playwright.sync_api import expect

from events.audit.schedule import audit_next
from forum.app import create_app
from forum.audit.archives.alarm import raise_alarm
from forum.play.images.uploads import upload_picture
from tests.events.audit.forging import archive_of, site_at, verified
from tests.support.browser import DESKTOP, PHONE, assert_accessible, press
from tests.support.people import PASSWORD, Person, Table
from tests.support.servers import eventually


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value


def test_a_game_is_brought_in_claimed_audited_and_taken_away(
    app, site, server, tabs, tmp_path, sqlite_template
):
    with site_at(tmp_path / "old", sqlite_template) as old:
        table = Table.of(create_app(old), "freeform")
        Image.new("RGB", (240, 90), "teal").save(upload := BytesIO(), "PNG")
        shown = f"![The map](/images/{upload_picture(table.gale.actor(table.game), upload.getvalue())})"
        table.gale.post(table.thread, f"The road forks.\n\n{shown}\n\n{shown}")
        table.ann.post(table.thread, "I take the left one. [roll 2d6+1: pathfinding]")
        (archive := tmp_path / "game.jsonl").write_bytes(archive_of(old, table.game, table.gale.account.id))
    Person(app, "gwen")

    gwen = tabs(server, "gwen", viewport=PHONE)
    gwen.goto("/games/import")
    assert_accessible(gwen)
    gwen.set_input_files("[name=archive]", archive)
    press(gwen, "Import the game")
    press(gwen, "Make a link for ann")
    assert_accessible(gwen)

    ann = tabs(server, viewport=PHONE)
    ann.goto(gwen.get_by_label("Link for ann").input_value())
    assert_accessible(ann)
    ann.fill("[name=password]", PASSWORD)
    press(ann, "Take this place")
    ann.goto(f"/games/{table.game}/archive")
    assert verified(saved(ann, "Download the archive").path().read_bytes()).derived == 1
    saved(ann, "Download the story").save_as(story := tmp_path / "story.html")
    ann.context.set_offline(True)
    ann.goto(story.as_uri())
    expect(ann.get_by_text("pathfinding").first).to_be_visible()
    assert ann.locator("img[alt='The map']").evaluate_all("all => all.map(each => each.offsetHeight)") == [
        90,
        90,
    ]
    assert_accessible(ann)

    gwen.set_viewport_size(DESKTOP)
    with site.database.write() as con:
        con.execute(sa.text("UPDATE story_threads SET last_member = 3"))
        con.execute(sa.text("UPDATE audits SET finished = NULL"))
    press(gwen, "Audit now")
    audit_next(site, raise_alarm)
    eventually(lambda: gwen.reload() and "story_threads" in gwen.content())
    assert_accessible(gwen)
    gwen.goto(f"/threads/{table.thread}")
    expect(gwen.get_by_role("alert").filter(has_text="failed its last audit")).to_be_visible()
