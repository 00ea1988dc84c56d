"""A browser declares and opens its rolls, and nothing that interrupts it gives a second chance."""

import pytest
from playwright.sync_api import expect

from events.game.protocol import Declaration, Result
from tests.support.browser import DESKTOP, PHONE, assert_accessible, press
from tests.support.logs import logged
from tests.support.rolling import go, send, sending, verdict
from tests.support.servers import eventually

POSTING, OPENING = "**/api/threads/*/posts", "**/rolls/*/open"


def in_log(table, kind):
    return [part for event in logged(table.site, table.game) for part in event.all(kind)]


def close_during(page, script, pattern, *, delivered):
    """Closes the tab while a request is under way, and gives a new tab of the same browser."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    page.evaluate(f"void {script}")
    eventually(lambda: page.wait_for_timeout(1) or held, 15)
    if delivered:
        assert held[0].fetch().ok
    held[0].abort()
    page.close()
    return page.context.new_page()


def calls_of(page):
    calls = []
    page.context.on("request", lambda request: "/api/" in request.url and calls.append(request))
    return calls


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_one_click_declares_and_rolls_and_the_rolls_page_checks_it(table, seat, viewport):
    page = go(seat(table.ann, viewport=viewport), f"/threads/{table.thread}")
    page.fill("[name=text]", "She leaps. [roll 4d6kh3+1 # Leap (far)]")
    page.get_by_role("button", name="Post", exact=True).click()
    expect(page.locator(".post .act[data-kind=declared] .act-proof")).to_have_text("✓ Roll 1")
    expect(page.locator(".post .die")).to_have_count(4)
    assert verdict(page, table) == ("sound", "")
    expect(page.get_by_text("This browser posted it")).to_be_visible()
    expect(page.get_by_text("this browser has no receipt for that")).to_be_hidden()
    page.get_by_text("The working").click()
    assert_accessible(page)


def test_a_roll_takes_two_requests_and_an_unchanged_game_takes_none(table, seat):
    page = seat(table.ann)
    calls = calls_of(page)
    assert len(send(page, table, "One\r\n[roll 3d6]")["rolls"][0]["faces"]) == 3
    assert send(page, table, "No dice here.", "other")["rolls"] == []
    assert [call.url.rpartition("/")[2] for call in calls] == ["posts", "open", "posts", "signatures"]
    go(page, f"/games/{table.game}/members")
    calls.clear()
    go(page, f"/games/{table.game}/members")
    go(page, "/")
    assert calls == []


@pytest.mark.parametrize(
    ("pattern", "delivered"), [(POSTING, False), (POSTING, True), (OPENING, False), (OPENING, True)]
)
def test_a_tab_closed_at_any_step_leaves_one_roll_with_one_nonce(table, seat, pattern, delivered):
    page = seat(table.ann)
    calls = calls_of(page)
    page = go(close_during(page, sending(table, "[roll 20d20]"), pattern, delivered=delivered), "/")
    finished = table.rolls(table.gale)
    assert ["faces" in roll for roll in finished] == (
        [] if (pattern, delivered) == (POSTING, False) else [True]
    )

    again = send(page, table, "[roll 20d20]")
    (declaration,), (result,) = in_log(table, Declaration), in_log(table, Result)
    assert declaration.commitment
    assert result.nonce
    assert [roll["faces"] for roll in finished] in ([], [again["rolls"][0]["faces"]])
    bodies = [call.post_data_json for call in calls if call.method == "POST"]
    assert len({body["commitment"] for body in bodies if "commitment" in body}) == 1
    opening = next(at for at, body in enumerate(bodies) if "nonce" in body)
    assert not any("commitment" in body for body in bodies[opening:])
    expect(page.locator(".alarm")).to_have_count(0)


def test_two_tabs_that_send_one_form_make_one_roll(table, seat):
    first = seat(table.ann)
    second = go(first.context.new_page(), first.url)
    for page in (first, second):
        page.evaluate(f"void (window.sent = {sending(table, '[roll 20d20]')})")
    faces = [page.evaluate("sent")["rolls"][0]["faces"] for page in (first, second)]
    assert faces == [roll["faces"] for roll in table.rolls(table.gale)] * 2


def test_a_declaration_that_the_host_said_it_refused_is_finished_all_the_same(table, seat):
    page = seat(table.ann)
    page.route(POSTING, lambda route: (route.fetch(), route.fulfill(status=422, json={"message": "No."})))
    assert send(page, table, "[roll 3d6]") == {"error": "No."}
    expect(
        go(page, f"/threads/{table.thread}").get_by_text("this browser has now finished it")
    ).to_be_visible()
    expect(page.locator(".post .die")).to_have_count(3)


@pytest.mark.parametrize(
    ("swap", "said"),
    [
        ({"text": "[roll 1d4]"}, "doesn't show the post that was sent"),
        ({"commitment": "A" * 43 + "="}, "another kind of roll"),
        ({"witnessed": False}, "another kind of roll"),
    ],
)
def test_the_nonce_stays_back_from_a_declaration_of_something_else(table, seat, swap, said):
    page = seat(table.ann)
    calls = calls_of(page)
    page.route(POSTING, lambda route: route.continue_(post_data=route.request.post_data_json | swap))
    assert said in send(page, table, "[roll 1d20]", witnessed="witnessed" in swap)["error"]
    expect(go(page, page.url).locator(".alarm")).to_contain_text(said)
    assert not [call for call in calls if call.url.endswith("/open")]


def test_a_roll_whose_nonce_is_lost_is_finished_from_the_rolls_page(table, seat):
    close_during(seat(table.ann), sending(table, "[roll 3d6]"), POSTING, delivered=True)
    page = seat(table.ann, viewport=PHONE)
    assert verdict(page, table) == ("diceless", "")
    expect(page.get_by_text("this browser has no receipt for that")).to_be_visible()
    page.get_by_text("If that browser is out of reach").click()
    assert_accessible(page)
    press(page, "Finish it here")
    expect(page.locator("#roll .act[data-kind=declared] .die")).to_have_count(3)
    assert verdict(page, table) == ("sound", "")
    expect(page.locator("#roll")).to_contain_text("By ann, who gave up their own random number")
    expect(page.locator(".alarm")).to_have_count(0)
    assert table.ann.api("GET", f"/games/{table.game}/keys")["unsigned"] == [
        in_log(table, Declaration)[0].position
    ]


def test_a_void_after_the_nonce_was_sent_is_pointed_out(table, seat):
    page = seat(table.ann)
    page.route(OPENING, lambda route: route.fulfill(status=422, json={"message": "No."}))
    assert send(page, table, "[roll 3d6]")["rolls"][0]["status"] == "pending"
    expect(go(page, "/").get_by_text("the site didn't finish it")).to_be_visible()
    table.gale.api("POST", f"/games/{table.game}/rolls/1/void")
    expect(go(page, "/").locator(".alarm")).to_contain_text(
        "voided after this browser sent its random number"
    )


@pytest.mark.parametrize("interrupted", ["**/rolls/*/witness", OPENING])
def test_a_sealed_roll_is_witnessed_by_a_visit_and_finished_by_its_authors(table, seat, interrupted):
    home = f"/games/{table.game}/members"
    author, witness = seat(table.gale), seat(table.bo)
    assert send(author, table, "[secret roll 3d6]", witnessed=True)["rolls"][0]["status"] == "pending"
    witness = close_during(witness, f"(location = '{home}')", interrupted, delivered=True)
    go(witness, home)
    assert in_log(table, Result) == []
    go(author, "/")
    (result,) = in_log(table, Result)
    assert (len(result.nonce), len(result.witness_nonce)) == (32, 32)
    assert verdict(author, table) == ("sound", "")
    assert verdict(witness, table) == ("diceless", "")
    expect(witness.get_by_text("This browser witnessed it")).to_be_visible()
    expect(witness.locator(".die, .alarm")).to_have_count(0)


def test_a_witnessed_server_roll_falls_at_another_members_visit(table, seat):
    table.gale.post(table.thread, "[roll 3d6]", witnessed=True)
    assert verdict(seat(table.bo), table) == ("sound", "")
    assert in_log(table, Result)[0].witness_nonce


@pytest.mark.parametrize("lacking", ["Crypto.prototype, 'subtle'", "window, 'indexedDB'"])
def test_a_browser_that_cannot_declare_says_so_and_makes_a_server_roll(table, seat, lacking):
    page = seat(table.ann, f"Object.defineProperty({lacking}, {{ get: () => undefined }})")
    expect(go(page, f"/threads/{table.thread}").locator(".composer")).to_contain_text(
        "Rolls from this browser are server rolls"
    )
    assert "faces" in send(page, table, "[roll 3d6]")["rolls"][0]
    expect(go(page, page.url).locator(".post .act .kind")).to_have_text("server roll")
    go(page, f"/games/{table.game}/rolls/1")
    expect(page.locator("#check")).to_contain_text("it trusts the host")
    finding = "unable" if "subtle" in lacking else "sound"
    expect(page.locator(f"[data-finding={finding}]")).to_be_visible()
