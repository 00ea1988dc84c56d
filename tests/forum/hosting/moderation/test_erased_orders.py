import random
from functools import partial

import pytest

from events.writing.deadlines import carry_out_deadline
from events.writing.takedowns import PostEraser
from tests.forum.play.threads.scenes import SHEET, race
from tests.support.campaigns import cast
from tests.support.clock import let_pass
from tests.support.erasure import assert_verifiable, traces
from tests.support.logs import number
from tests.support.people import PASSWORD, Person


@pytest.fixture
def admin(app):
    return Person(app, "root", admin=True)


@pytest.fixture
def take_down(admin, fursona):
    race(fursona)
    fursona.gale.post(fursona.thread, "[deadline 1 hour]")
    return partial(report_and_erase, admin, fursona)


def report_and_erase(admin, table, post):
    """Gives the names of those whom the report accused."""
    table.bo.api("POST", f"/posts/{post}/reports", text="Not kind.")
    [report] = admin.api("GET", "/admin/reports")["reports"]
    accused = admin.api("GET", f"/admin/reports/{report['id']}")["accused"]
    admin.api("POST", f"/admin/reports/{report['id']}", outcome="take-down")
    return list(accused.values())


def miss_deadline(table, monkeypatch):
    let_pass(monkeypatch, 3601)
    carry_out_deadline(table.site, table.game)


def posts(table, thread=None):
    return table.gale.api("GET", f"/threads/{thread or table.thread}/posts")["posts"]


def second_conflict(table):
    table.gale.api("POST", f"/games/{table.game}/forms/npc", answers={"name": "Hound", **SHEET})
    thread = table.gale.api("POST", f"/games/{table.game}/threads", title="Yard")["id"]
    table.gale.post(thread, "[conflict Athletics + Physical: Mara vs Hound] [deadline 1 hour]")
    return thread


@pytest.mark.both_databases
@pytest.mark.parametrize("order", ["attack", "flee"])
@pytest.mark.parametrize("edited_in", [False, True])
def test_an_orders_words_go_from_the_post_that_carried_it_out(
    fursona, take_down, monkeypatch, order, edited_in
):
    text = f"[order {order}: Telltale]"
    post = fursona.ann.post(fursona.thread, "Away." if edited_in else text)["id"]
    if edited_in:
        fursona.ann.api("PATCH", f"/posts/{post}", text=text)
    miss_deadline(fursona, monkeypatch)
    assert "Telltale" in posts(fursona)[-1]["html"]
    take_down(post)
    assert traces(fursona.site, fursona.game) == set()
    assert_verifiable(fursona, fursona.bo)


def test_the_words_of_the_order_that_replaced_it_stay(fursona, take_down, monkeypatch):
    post = fursona.ann.post(fursona.thread, "[order attack: Telltale]")["id"]
    fursona.ann.post(fursona.thread, "[order attack: Onward]")
    miss_deadline(fursona, monkeypatch)
    take_down(post)
    assert traces(fursona.site, fursona.game) == set()
    assert "Onward" in posts(fursona)[-1]["html"]


def test_a_deadline_that_passes_during_the_erasure_keeps_no_words(fursona, take_down, monkeypatch):
    post = fursona.ann.post(fursona.thread, "[order attack: Telltale]")["id"]
    eraser = PostEraser(fursona.site, fursona.game, number(post))
    miss_deadline(fursona, monkeypatch)
    assert "Telltale" in posts(fursona)[-1]["html"]
    fursona.gale.actor(fursona.game).write("", eraser.erase)
    assert traces(fursona.site, fursona.game) == set()


@pytest.mark.parametrize(("order", "carried_out"), [("attack Warden: Telltale", False), ("attack", True)])
def test_an_order_whose_words_are_erased_is_not_carried_out(
    fursona, take_down, monkeypatch, order, carried_out
):
    take_down(fursona.ann.post(fursona.thread, f"[order {order}]")["id"])
    assert ("erased, so it won" in fursona.ann.page(f"/threads/{fursona.thread}")) != carried_out
    before = len(posts(fursona))
    miss_deadline(fursona, monkeypatch)
    assert len(posts(fursona)) == before + carried_out
    assert traces(fursona.site, fursona.game) == set()
    for reader in (fursona.gale, fursona.ann, fursona.bo):
        assert_verifiable(fursona, reader)


@pytest.mark.parametrize("erased", [0, 1])
@pytest.mark.parametrize("by_leaving", [False, True])
def test_the_same_characters_order_in_another_conflict_keeps_its_words(
    fursona, take_down, monkeypatch, erased, by_leaving
):
    threads = [fursona.thread, second_conflict(fursona)]
    orders = [
        fursona.ann.post(thread, "[order attack: Telltale]")
        if at == erased
        else fursona.gale.post(thread, "[order attack as Mara: Onward]")
        for at, thread in enumerate(threads)
    ]
    miss_deadline(fursona, monkeypatch)
    carry_out_deadline(fursona.site, fursona.game)
    assert "Telltale" in posts(fursona, threads[erased])[-1]["html"]
    if by_leaving:
        fursona.ann.api("POST", "/account/deletion", password=PASSWORD)
    else:
        take_down(orders[erased]["id"])
    assert traces(fursona.site, fursona.game) == set()
    assert "Onward" in posts(fursona, threads[1 - erased])[-1]["html"]


@pytest.mark.both_databases
def test_a_deadlines_post_is_laid_to_the_orders_author_and_erasing_it_erases_the_order(
    admin, fursona, take_down, monkeypatch
):
    fursona.ann.post(fursona.thread, "[order parry: Telltale]")
    for _ in range(3):
        miss_deadline(fursona, monkeypatch)
        fursona.gale.post(fursona.thread, "[parry as Warden]")
    _, second, _ = (
        post["id"] for post in posts(fursona) if "Telltale" in post["html"] and post["name"] == "Deadline"
    )
    assert take_down(second) == ["ann"]
    assert admin.api("GET", "/admin/log")["entries"][0]["subject"] == "ann"
    before = len(posts(fursona))
    miss_deadline(fursona, monkeypatch)
    assert len(posts(fursona)) == before
    assert "Telltale" not in fursona.bo.page(f"/threads/{fursona.thread}")
    for reader in (fursona.gale, fursona.ann, fursona.bo):
        assert_verifiable(fursona, reader)


@pytest.mark.parametrize("erased", [False, True])
def test_no_cost_is_paid_for_a_roll_whose_order_is_erased(admin, table, monkeypatch, erased):
    cast(table, random.Random(1))
    table.gale.post(table.thread, "[initiative Mara] [deadline 1 hour]")
    table.ann.post(table.thread, "[order spend Maras Counter 1]")
    post = table.ann.post(table.thread, "[order roll 1d20: Telltale]")["id"]
    if erased:
        report_and_erase(admin, table, post)
    miss_deadline(table, monkeypatch)
    assert "Time is up" in posts(table)[-1]["html"]
    assert ("Maras Counter down" in posts(table)[-1]["html"]) != erased


@pytest.mark.parametrize("order", ["roll 1d20", "spend Maras Counter 3: Onward"])
def test_an_order_that_a_deadlines_post_does_not_quote_is_neither_blamed_nor_erased(
    admin, table, monkeypatch, order
):
    cast(table, random.Random(1))
    table.gale.post(table.thread, "[initiative Mara] [deadline 1 hour]")
    table.ann.post(table.thread, f"[order {order}]")
    table.ann.post(table.thread, "[spend Maras Counter 1]")
    miss_deadline(table, monkeypatch)
    assert "Time is up" in posts(table)[-1]["html"]
    assert report_and_erase(admin, table, posts(table)[-1]["id"]) == []
    page = table.ann.page(f"/threads/{table.thread}")
    assert f"Standing order: {order[:4]}" in page
    assert "erased, so it won" not in page


def test_nobody_is_blamed_for_words_that_the_reporter_could_not_read(admin, fursona, take_down, monkeypatch):
    fursona.ann.post(fursona.thread, "[order parry: Telltale]")
    miss_deadline(fursona, monkeypatch)
    assert "Telltale" in posts(fursona)[-1]["html"]
    assert take_down(posts(fursona)[-1]["id"]) == []
    assert admin.api("GET", "/admin/log")["entries"][0]["subject"] == ""


def test_an_order_that_is_edited_in_during_the_erasure_goes_too(fursona, take_down, monkeypatch):
    post = fursona.ann.post(fursona.thread, "Away.")["id"]
    eraser = PostEraser(fursona.site, fursona.game, number(post))
    fursona.ann.api("PATCH", f"/posts/{post}", text="[order attack: Telltale]")
    miss_deadline(fursona, monkeypatch)
    assert "Telltale" in posts(fursona)[-1]["html"]
    fursona.gale.actor(fursona.game).write("", eraser.erase)
    assert traces(fursona.site, fursona.game) == set()
