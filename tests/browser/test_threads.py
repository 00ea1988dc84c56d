import re
from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.forum.play.threads.scenes import race
from tests.support.browser import DESKTOP, PHONE, assert_accessible, press, sign_in
from tests.support.rolling import go
from tests.support.servers import eventually

each_screen = pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture
def server(app):
    """In this process, which starts sooner: nothing here needs a worker."""
    served = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=served.serve_forever, args=[0.02], daemon=True).start()
    yield f"http://127.0.0.1:{served.port}"
    served.shutdown()


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def box(page):
    return page.get_by_label("Your post")


def come_back(page):
    """What the browser does when its tab is shown again."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def drafting(page):
    return page.expect_response(lambda answer: answer.url.endswith("/draft"))


@each_screen
def test_a_player_writes_a_post_with_the_toolbar_while_another_arrives(fursona, server, tabs, viewport):
    race(table := fursona)
    ann = tabs(server, "ann", viewport=viewport, timezone_id="Asia/Kolkata", locale="en-GB")
    ann.goto(f"/threads/{table.thread}")
    time = ann.locator(".post time")
    hour, minute = map(int, time.get_attribute("datetime")[11:16].split(":"))
    expect(time).to_contain_text("{:02}:{:02}".format(*divmod((hour * 60 + minute + 330) % 1440, 60)))

    if viewport == PHONE:
        expect(ann.locator("#sheet")).to_be_hidden()
        tap(ann, "Sheet")
    expect(ann.locator("#sheet").get_by_text("Caravan Guard")).to_be_visible()
    ann.keyboard.press("Escape")

    ann.get_by_role("link", name="Quote").click()
    expect(box(ann)).to_have_value(re.compile("> The gate is shut."))
    box(ann).fill("Hi [ooc]there[/ooc]")
    ann.locator(".composer").get_by_text("More", exact=True).click()
    ann.get_by_label("Out of character").check()
    expect(box(ann)).to_have_value("[ooc]\nHi [ooc]there[/ooc]")

    box(ann).fill("🎲 I climb.")
    tap(ann, "Roll")
    ann.keyboard.type("3d8x10")
    ann.locator(".problem button").first.click()
    expect(box(ann)).to_have_value("🎲 I climb. [roll 3d8*10]")
    tap(ann, "Attack Warden")
    expect(ann.locator(".preview .says").last).to_contain_text("Mara attacks Warden")
    tap(ann, "Whisper")
    ann.get_by_label("bo", exact=True).check()
    tap(ann, "Start the whisper")
    ann.keyboard.type("Cover me")
    expect(ann.locator(".preview .whisper")).to_have_text("Whisper to bo Cover me")

    table.gale.post(table.thread, "Wait! [parry]", character=2)
    tap(ann, "Post")
    expect(ann.locator("#missed")).to_contain_text("Warden posted while you were writing")
    expect(ann.locator(".post").last).to_contain_text("Wait!")
    expect(ann.locator(".conflict .status")).to_have_text("Waiting for Mara.")
    assert len(table.rolls(table.gale)) == 1
    assert_accessible(ann)
    press(ann, "Post")
    expect(ann.locator(".post").last.locator(".die.d8")).to_have_count(3)
    expect(ann.locator(".post .speaker").last).to_have_text("Mara")
    expect(box(ann)).to_have_value("")
    assert ann.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('draft'))") == []


def test_a_draft_survives_a_closed_tab_a_lost_sign_in_and_a_change_of_device(table, server, tabs):
    address = f"/threads/{table.thread}"
    phone = tabs(server, "ann", viewport=PHONE)
    phone.goto(address)
    phone.context.clear_cookies()
    box(phone).fill("Half a thought")
    come_back(phone)
    expect(phone.get_by_role("link", name="Sign in again")).to_be_visible()
    phone.close()

    phone = phone.context.new_page()
    for name, expected in (("bo", ""), ("ann", "Half a thought")):
        phone.context.clear_cookies()
        sign_in(phone, name)
        phone.goto(address)
        expect(box(phone)).to_have_value(expected)
    expect(phone.get_by_text("Draft saved")).to_be_visible()

    desktop = tabs(server, "ann")
    desktop.goto(address)
    expect(box(desktop)).to_have_value("Half a thought")
    for device, text in ((desktop, "From the desk"), (phone, "From the train")):
        with drafting(device):
            box(device).fill(text)
            come_back(device)
    expect(box(phone)).to_have_value("From the desk\n\n---\n\nFrom the train")

    press(phone, "Post")
    come_back(desktop)
    expect(box(desktop)).to_have_value("")


def test_closing_the_tab_or_losing_the_answer_neither_loses_nor_doubles_a_post(table, server, tabs):
    ann = tabs(server, "ann")
    ann.goto(f"/threads/{table.thread}")
    box(ann).fill("Typed at the last moment.")
    ann.goto("about:blank")
    draft = f"/threads/{table.thread}/draft"
    eventually(lambda: table.ann.api("GET", draft)["text"])
    table.ann.post(
        table.thread, "Finished elsewhere.", headers={"Idempotency-Key": table.ann.api("GET", draft)["key"]}
    )
    ann.goto(f"/threads/{table.thread}")
    ann.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('draft'))")
    expect(box(ann)).to_have_value("")

    ann.route("**/api/threads/*/posts", lambda route: (route.fetch(), route.abort()))
    box(ann).fill("Only once.")
    tap(ann, "Post")
    expect(ann.get_by_text("Your post did go through.")).to_be_visible()
    expect(box(ann)).to_have_value("")
    assert table.ann.api("GET", f"/threads/{table.thread}")["posts"] == 2


def test_a_thread_follows_the_game_except_while_its_tab_is_hidden(table, server, tabs):
    table.ann.post(table.thread, "[secret roll 1d20: listen]")
    bo = tabs(server, "bo", viewport=PHONE)
    bo.clock.install()
    go(bo, f"/threads/{table.thread}")
    polls = []
    bo.on("request", lambda request: "/news" in request.url and polls.append(request.url))
    table.gale.post(table.thread, "[reveal 1]")
    bo.clock.run_for(6_000)
    expect(bo.locator(".post")).to_have_count(2)
    expect(bo.locator(".post").first).to_contain_text("listen")

    bo.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    polls.clear()
    table.gale.post(table.thread, "Night falls.")
    bo.clock.run_for(120_000)
    assert (polls, table.bo.api("GET", f"/threads/{table.thread}")["unread"]) == ([], 1)
    bo.evaluate("delete document.hidden")
    come_back(bo)
    expect(bo.locator(".post").last).to_contain_text("Night falls.")


@each_screen
def test_a_gm_keeps_notes_and_views_the_game_as_a_player(table, server, tabs, viewport):
    table.ann.post(table.thread, "[whisper GM]I take the key.[/whisper]")
    gale = tabs(server, "gale", viewport=viewport)
    gale.goto(f"/games/{table.game}")
    gale.get_by_role("link", name="New notes").click()
    gale.get_by_label("Title").fill("The twist")
    press(gale, "Open the thread")
    gale.get_by_role("link", name="Manage").click()
    gale.get_by_label("Pinned").check()
    assert_accessible(gale)
    press(gale, "Save")
    expect(gale.locator(".thread-head")).to_contain_text(re.compile(r"pinned\s+GM notes"))

    gale.goto(f"/games/{table.game}/members")
    with gale.expect_navigation():
        gale.locator("form[action$='/view-as/3'] button").click()
    expect(gale.locator(".threads .title")).to_have_text(["At the gate"])
    gale.get_by_role("link", name="At the gate").click()
    expect(gale.locator(".post")).to_contain_text("Whispered to someone else.")
    expect(box(gale)).to_be_disabled()
    assert_accessible(gale)
    tap(gale, "Back to my view")
    expect(gale.locator(".post")).to_contain_text("I take the key.")


def test_reading_filtering_and_replying_need_no_scripts(table, server, tabs):
    table.gale.post(table.thread, "Rain. [ooc]Short one today.[/ooc]")
    bo = tabs(server, "bo", scripts=False, viewport=PHONE)
    bo.goto(f"/games/{table.game}")
    bo.get_by_role("link", name="1 unread", exact=True).click()
    expect(bo.locator("#unread")).to_be_in_viewport()
    bo.get_by_role("link", name="Story", exact=True).click()
    expect(bo.locator(".post .prose")).to_have_text("Rain.")

    box(bo).fill("I wait.")
    table.ann.post(table.thread, "I run.")
    press(bo, "Post")
    expect(bo.locator(".post")).to_contain_text("I run.")
    press(bo, "Post")
    bo.get_by_role("link", name="Reading view").click()
    bo.emulate_media(media="print")
    expect(bo.locator(".post .prose")).to_have_text(["Rain. Short one today.", "I run.", "I wait."])
    expect(bo.locator(".masthead")).to_be_hidden()
