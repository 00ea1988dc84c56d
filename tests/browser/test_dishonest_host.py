"""A real browser against a host that edits its own database."""

from dataclasses import replace
from io import BytesIO

import pytest
from msgspec import json
from playwright.sync_api import expect

from events.archive.receipts import read_receipts
from events.archive.verify import verify_archive
from events.audit.findings import Wrong
from events.log.checkpoint import Signer, open_note
from events.reading.receipts import ReceiptFile
from events.store.tables import requests
from events.writing.origins import start_origin
from tests.support.browser import PHONE, assert_accessible, press
from tests.support.hosts import copy_of, edit_parts, rebuild_tree
from tests.support.logs import allow_forgery, log_size
from tests.support.rolling import go, send, verdict


def audited(table, saved):
    archive = BytesIO(table.ann.request("GET", f"/games/{table.game}/export").data)
    return verify_archive(archive, read_receipts(saved, "the download"))


def downloaded(page, table):
    go(page, f"/games/{table.game}/archive")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download your receipts").last.click()
    return saving.value.path().read_bytes()


def test_a_rebuilt_and_re_signed_log_raises_the_alarm_and_holds_nonces_back(table, seat):
    page = seat(table.ann, viewport=PHONE)
    send(page, table, "I open the door. [roll 1d20]")
    size = log_size(table.site, table.game)
    allow_forgery(table.site)
    edit_parts(table.site, table.game, "text", lambda part: part.update(text="I kick the door. [roll 1d20]"))
    rebuild_tree(table.site, table.game)
    expect(go(page, f"/games/{table.game}/members").locator(".alarm")).to_contain_text(
        "history was rewritten"
    )
    assert send(page, table, "[roll 1d6]", "next")["rolls"][0]["status"] == "pending"

    saved = downloaded(page, table)
    with pytest.raises(Wrong, match="the download"):
        audited(table, saved)
    signed = {open_note(each.note, each.key) for each in json.decode(saved, type=ReceiptFile).receipts}
    assert len({each.root for each in signed if each.size == size}) == 2
    expect(page.locator("#saved li")).to_contain_text(["no longer in the log"])
    assert_accessible(page)

    press(page, "Go on with the site's history")
    expect(page.locator("#earlier")).to_contain_text("history was rewritten")
    assert "faces" in table.rolls(table.bo)[1]
    expect(page.locator(".alarm")).to_have_count(0)


def test_a_host_that_drops_a_roll_and_declares_it_again_is_caught(table, seat):
    page, put_back, sent = seat(table.ann), copy_of(table.site), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))

    def choose_again(route):
        put_back()
        table.ann.post(table.thread, "[roll 1d20]", commitment=sent[0]["commitment"])
        route.continue_()

    page.route("**/rolls/1/open", choose_again, times=1)
    send(page, table, "[roll 1d20]")
    expect(page.locator(".alarm")).to_contain_text("history was rewritten")
    press(page, "Go on with the site's history")
    expect(page.locator(".alarm")).to_contain_text("no longer has roll 1")
    assert verdict(page, table) == (
        "unsound",
        "It uses a random number that this browser had already sent for roll 1.",
    )


def test_of_two_declarations_for_one_commitment_only_the_first_is_opened(table, seat):
    page = seat(table.ann)

    def declare_twice(route):
        for _ in range(2):
            table.ann.api("POST", f"/threads/{table.thread}/posts", **route.request.post_data_json)
            with table.site.database.write() as con:
                con.execute(requests.delete())
        route.abort()

    page.route("**/api/threads/*/posts", declare_twice)
    assert "error" in send(page, table, "[roll 1d20]")
    for path in ("/", f"/games/{table.game}"):
        expect(go(page, path).locator(".alarm")).to_contain_text("both came from one post")
    assert [roll.get("status") for roll in table.rolls(table.bo)] == [None, "pending"]


def test_two_players_shown_different_histories_find_out_by_fingerprint(table, seat):
    ann, bo, receipts = seat(table.ann), seat(table.bo, viewport=PHONE), f"/games/{table.game}/archive"

    def fingerprint(page):
        expect(go(page, receipts).locator("#fingerprint")).not_to_be_empty()
        return page.inner_text("#fingerprint")

    def compared(typed, answer):
        bo.get_by_label("Someone else's fingerprint").fill(typed)
        bo.get_by_role("button", name="Compare").click()
        expect(bo.locator("#compared")).to_contain_text(answer)

    shared, put_back = fingerprint(ann), copy_of(table.site)
    send(ann, table, "[roll 1d20]")
    hers = fingerprint(ann)
    assert audited(table, downloaded(ann, table)).fingerprint == hers
    put_back()
    go(bo, receipts)
    size = log_size(table.site, table.game)
    compared(hers, f"That log has {size + 3} entries, and yours only {size}")
    send(bo, table, "[roll 1d20]")
    assert fingerprint(bo) != hers
    expect(bo.locator(".alarm")).to_have_count(0)
    compared(shared, "They match")
    compared(hers, "They don't match")
    compared("soon", "That isn't a whole fingerprint")
    for link, answer in [(shared, "They match"), (hers, "They don't match")]:
        expect(go(bo, f"{receipts}?fingerprint={link}").locator("#compared")).to_contain_text(answer)
    assert_accessible(bo)


def test_receipts_can_be_saved_by_someone_who_was_removed(table, seat):
    page = seat(table.ann, "navigator.storage.persist = async () => (window.asked = true)", viewport=PHONE)
    send(page, table, "[roll 1d20]")
    assert page.evaluate("window.asked")
    expect(go(page, f"/games/{table.game}/rolls/9").locator(".notice")).to_have_count(0)
    table.gale.api("PATCH", f"/games/{table.game}/members/2", role="gone")
    for path in (f"/threads/{table.thread}", "/receipts"):
        expect(go(page, path).get_by_role("main")).to_contain_text("The Salt Road")
        with page.expect_download() as saving:
            page.get_by_role("button", name="Download your receipts").click()
        assert b'"position":' in saving.value.path().read_bytes()
        assert_accessible(page)


def test_receipts_can_be_saved_when_the_game_has_vanished(table, seat):
    page, put_back = seat(table.ann), copy_of(table.site)
    game = table.ann.api("POST", "/games", name="Lost Light", system="freeform")["id"]
    thread = table.ann.api("POST", f"/games/{game}/threads", title="Dusk")["id"]
    lost = replace(table, game=game, thread=thread)
    send(go(page, f"/threads/{thread}"), lost, "[roll 1d20]")
    archive = table.ann.request("GET", f"/games/{game}/export").data
    put_back()
    assert table.ann.request("GET", f"/games/{game}").status_code == 404
    for path in (f"/threads/{thread}", f"/games/{game}/archive", "/receipts"):
        offer = go(page, path).locator(".notice, #kept-games li").filter(has_text="Lost Light")
        with page.expect_download() as saving:
            offer.get_by_role("button", name="Download your receipts").click()
        saved = saving.value.path().read_bytes()
        assert b'"position":' in saved
        assert verify_archive(BytesIO(archive), read_receipts(saved, "the download")).report.derived == 1


def test_another_key_with_no_logged_reason_raises_the_alarm(table, seat):
    page = seat(table.ann)
    table.site.signer = Signer(bytes(32))
    table.bo.post(table.thread, "Hello.")
    expect(go(page, page.url).locator(".alarm.problem")).to_contain_text("signed with another key")


def test_a_logged_restore_is_a_warning_and_old_receipts_are_kept(table, seat):
    page, put_back = seat(table.ann), copy_of(table.site)
    send(page, table, "[roll 1d20]")
    put_back()
    start_origin(table.site, table.game, "restore")
    warning = go(page, page.url).locator(".alarm.notice")
    expect(warning).to_contain_text(
        "restored from a backup. Some of what this browser saw before is no longer in it"
    )
    assert (
        "faces"
        in send(page, table, "[secret roll 1d20] [whisper gale]the well[/whisper]", "next")["rolls"][0]
    )
    assert verdict(page, table) == ("sound", "")
    expect(page.get_by_text("saved a different record under this number")).to_be_visible()

    receipts = json.decode(downloaded(page, table), type=ReceiptFile).receipts
    assert len({open_note(each.note, each.key).origin for each in receipts if each.events}) == 2
    kept = b"".join(part.data for each in receipts for event in each.events for part in event.parts if part)
    assert (kept.count(b'"drawn"'), b"the well" in kept) == (1, False)


def test_a_roll_that_a_restore_made_pending_again_gets_the_same_dice(table, seat):
    page, backups = seat(table.ann), []
    page.route("**/open", lambda route: (backups.append(copy_of(table.site)), route.continue_()), times=1)
    faces = send(page, table, "[roll 20d20]")["rolls"][0]["faces"]
    backups[0]()
    start_origin(table.site, table.game, "restore")
    assert table.ann.request("POST", f"/games/{table.game}/rolls/1/void").status_code == 403
    go(page, page.url)
    assert table.rolls(table.bo)[0]["faces"] == faces
