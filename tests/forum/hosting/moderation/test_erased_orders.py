import pytest

from events.writing.deadlines import carry_out_deadline
from events.writing.takedowns import PostEraser
from tests.forum.play.threads.scenes import race
from tests.support.clock import let_pass
from tests.support.erasure import assert_verifiable, traces
from tests.support.logs import number
from tests.support.people import Person


@pytest.fixture
def take_down(app, fursona):
    race(fursona)
    fursona.gale.post(fursona.thread, "[deadline 1 hour]")
    admin = Person(app, "root", admin=True)

    def take_down(post):
        fursona.bo.api("POST", f"/posts/{post}/reports", text="Not kind.")
        [report] = admin.api("GET", "/admin/reports")["reports"]
        admin.api("POST", f"/admin/reports/{report['id']}", outcome="take-down")

    return take_down


def miss_deadline(table, monkeypatch):
    let_pass(monkeypatch, 3601)
    carry_out_deadline(table.site, table.game)


def posts(table):
    return table.gale.api("GET", f"/threads/{table.thread}/posts")["posts"]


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
    before = len(posts(fursona))
    miss_deadline(fursona, monkeypatch)
    assert len(posts(fursona)) == before + carried_out
    assert traces(fursona.site, fursona.game) == set()
    for reader in (fursona.gale, fursona.ann, fursona.bo):
        assert_verifiable(fursona, reader)
