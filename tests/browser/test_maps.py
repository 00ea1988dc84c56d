import re

import pytest
from playwright.sync_api import expect

from forum.hosting.demo.ford import ford_picture
from tests.support.browser import PHONE, assert_accessible, press
from tests.support.cast import upload
from tests.support.fights import begin_fight, fifth_edition


@pytest.fixture
def fight(app):
    return fifth_edition(app)


def spot(page, x, y):
    """Where a point of the drawing is on the screen."""
    board = page.locator(".map-board")
    board.scroll_into_view_if_needed()
    where = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    found = board.evaluate(where, [x, y])
    return found["x"], found["y"]


def square(page, name):
    return spot(page, (ord(name[0]) - 65) * 100 + 50, int(name[1:]) * 100 - 50)


def touch(page, *moments):
    """Each moment is where every finger is."""
    device = page.context.new_cdp_session(page)
    for index, fingers in enumerate([*moments, []]):
        kind = "touchEnd" if not fingers else "touchMove" if index else "touchStart"
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_gm_lines_up_a_picture_and_a_player_fights_on_it_by_touch(fight, server, tabs):
    upload(fight, fight.bo, portrait_of=2)
    begin_fight(fight)
    gm = tabs(server, "gale", viewport=PHONE)
    ann = tabs(server, "ann", viewport=PHONE, has_touch=True)
    for page in (gm, ann):
        page.goto(f"/threads/{fight.thread}")
    gm.get_by_role("link", name="Add a map").click()
    assert_accessible(gm)
    gm.set_input_files("[name=map]", {"name": "ford.png", "mimeType": "image/png", "buffer": ford_picture()})
    press(gm, "Upload, and line up the grid")
    gm.mouse.click(*spot(gm, 400, 320))
    gm.get_by_label("Columns, if you know").fill("14")
    assert [abs(float(gm.input_value(f"[name={name}]"))) < 4 for name in ("left", "top")] == [True, True]
    gm.get_by_label("The map's name").fill("Ford")
    assert_accessible(gm)
    press(gm, "Put it in my reply")
    reply = gm.locator("form.composer textarea")
    reply.fill(
        f"{reply.input_value()} [fog clear A1-J10, K4-N10] [move Vex B5] [move Bram C7] [move Ogre J5] "
        "[move Ghoul 1 I5] [move Ghoul 2 I7] [move Ghoul 3 L2] [token Ogre large] "
        "[condition Bram prone] [damage Ghoul 1 15]"
    )
    gm.get_by_role("button", name="Post", exact=True).click()

    gm.get_by_label("Lift fog").check()
    for corner in ("K1", "K3"):
        gm.mouse.click(*square(gm, corner))
    expect(reply).to_have_value("[fog clear K1-K3]")
    expect(gm.locator(".map-token")).to_have_count(6)

    ann.evaluate("dispatchEvent(new Event('online'))")
    reply, status = ann.locator("form.composer textarea"), ann.locator(".map-status")
    expect(status).to_contain_text("Drag a token")
    expect(ann.locator(".map-token")).to_have_count(5)
    touch(ann, *([square(ann, name)] for name in ("B5", "C5", "E4")))
    expect(reply).to_have_value("[move Vex E4]")
    expect(status).to_contain_text("Vex to E4, 15 ft")
    for name in ("E4", "F3"):
        touch(ann, [square(ann, name)])
    expect(reply).to_have_value("[move Vex F3]")

    reply.fill("[move Vex F3] [cast Fireball on …]")
    ann.get_by_label("Area", exact=True).check()
    touch(ann, [square(ann, "K6")])
    expect(reply).to_have_value("[move Vex F3] [cast Fireball on Ogre, Ghoul 1, Ghoul 2]")
    ann.get_by_label("Shape").select_option("line")
    ann.get_by_label("Radius or length").fill("15")
    ann.get_by_label("Radius or length").blur()
    touch(ann, [square(ann, "F5")])
    touch(ann, [square(ann, "G5")])
    expect(reply).to_have_value("[move Vex F3] [cast Fireball on Ghoul 1]")
    assert_accessible(ann)

    board, (x, y) = ann.locator(".map-board"), square(ann, "G6")
    touch(ann, *([(x - apart, y), (x + apart, y)] for apart in (20, 30, 40)))
    assert float(board.get_attribute("viewBox").split()[2]) == pytest.approx(1470 / 2, rel=0.05)
    before = board.get_attribute("viewBox")
    touch(ann, [(x, y)], [(x - 20, y)], [(x - 50, y)])
    assert float(board.get_attribute("viewBox").split()[0]) > float(before.split()[0])
    ann.get_by_role("button", name="Post", exact=True).click()
    expect(ann.locator("article").last).to_contain_text("Vex moves 20 ft, from B5 to F3.")
    ann.get_by_label("More for this post").last.click()
    ann.locator("article").last.get_by_role("link", name="Map", exact=True).click()
    expect(ann.locator(".map-trail")).to_have_count(1)
    assert_accessible(ann)


@pytest.mark.parametrize("shape", ["hex", "flat hex"])
def test_the_keyboard_moves_a_token_and_aims_and_no_script_is_needed_to_look(fight, server, tabs, shape):
    begin_fight(fight)
    fight.gale.post(fight.thread, f"[map Moor 9x9 {shape}] [fog cover G1-I4] [move Vex B2] [move Ogre E6]")
    ann = tabs(server, "ann", viewport=PHONE)
    ann.goto(f"/threads/{fight.thread}")
    expect(ann.locator(".map-status")).to_contain_text("Drag a token")
    ann.locator(".map-board").focus()
    for key in ("Enter", *["ArrowRight"] * 3, *["ArrowDown"] * 3, "Enter"):
        ann.keyboard.press(key)
    expect(ann.locator("form.composer textarea")).to_have_value("[move Vex E5]")
    far = re.search(r"\d+ ft", ann.locator(".map-status").inner_text())[0]
    expect(ann.locator(".preview")).to_contain_text(f"Vex moves {far}, from B2 to E5.")
    ann.get_by_label("Area", exact=True).check()
    ann.get_by_label("Radius or length").fill("5")
    ann.locator(".map-board").focus()
    for key in (*["ArrowRight"] * 3, *["ArrowDown"] * 5, "Enter"):
        ann.keyboard.press(key)
    expect(ann.locator(".map-status")).to_have_text("In the area: Ogre.")
    ann.locator("#owed").get_by_role("button", name="Fireball…").click()
    expect(ann.get_by_role("dialog").locator("label:has(:checked)")).to_have_text(["Ogre"])

    plain = tabs(server, "bo", scripts=False, viewport=PHONE)
    plain.goto(f"/threads/{fight.thread}")
    expect(plain.locator(".map-token").first).to_be_visible()
    expect(plain.locator(".map-tools")).to_be_hidden()


def test_the_map_follows_the_moves_that_a_reply_makes_and_leaves_quoted_ones_alone(fight, server, tabs):
    fight.gale.post(fight.thread, "[map Moor 9x9] [move Vex A1] [move Bram H2]")
    ann = tabs(server, "ann")
    ann.goto(f"/threads/{fight.thread}")
    reply, status = ann.locator("form.composer textarea"), ann.locator(".map-status")
    expect(status).to_contain_text("Drag a token")
    inert = [
        ("> [move Vex C3]", "\n\n"),
        ("> \\[move Vex C3: along\\]\n\n", ""),
        ("\\[move Vex C3]", " "),
        ("`[move Vex C3]`", " "),
        ("```\n[move Vex C3]\n```", "\n\n"),
        ("[quote=Bo][move Vex C3][/quote]", " "),
    ]
    live = ["C3", "to c 3", "C3 as Vex", "vex, C-3", '"Vex" from A1 to C3', "Vex A1 -> C3"]
    cases = [(text, "A1", f"{text}{gap}[move Vex E2]") for text, gap in inert]
    cases += [(f"[move {text}: on]", "C3", "[move Vex E2: on]") for text in live]
    for text, drawn_at, then in cases:
        reply.fill(text)
        for name in (drawn_at, "E2"):
            ann.mouse.click(*square(ann, name))
        assert (reply.input_value(), status.inner_text()) == (then, "Vex to E2, 20 ft. It is in your reply.")

    fight.ann.post(fight.thread, "[token Vex size 6]")
    ann.reload()
    reply.fill("")
    expect(status).to_contain_text("Drag a token")
    ann.locator(".map-board").focus()
    for key in ("Enter", "ArrowDown", "Enter"):
        ann.keyboard.press(key)
    expect(reply).to_have_value("[move Vex A2]")


def test_a_tokens_bar_is_drawn_as_full_as_its_health(fight, server, tabs):
    fight.gale.post(fight.thread, "[map Moor 9x9] [move Vex A1] [move Bram H2] [damage Bram 33]")
    bo = tabs(server, "bo")
    bo.goto(f"/threads/{fight.thread}")
    assert bo.locator(".map-health").evaluate_all("bars => bars.map((bar) => bar.getBBox().width)") == [
        76,
        19,
    ]
