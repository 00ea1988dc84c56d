"""The gains that players give themselves, and a GM's mark."""

import pytest

from events.writing.actions import save_form
from tests.forum.audit.desk.test_desk import numbers
from tests.forum.audit.desk.test_typed_numbers import SHEETS, seated
from tests.support.cast import add_character


def gains(table, who, query=""):
    return [entry["text"] for entry in who.api("GET", f"/games/{table.game}/gains?{query}")["entries"]][::-1]


@pytest.mark.both_databases
def test_gains_are_what_players_give_their_own_characters(app):
    table = seated(app, "freeform", **{"rule-edits-need-no-approval": "on"})
    add_character(table, table.bo, "Tobin", **{"counter-hp": "9"})
    table.gale.post(table.thread, "[damage Mara 9] [damage Tobin 3] [heal Mara 1] [award Mara 5 XP]")
    table.ann.post(table.thread, "[heal me 2] [heal Tobin 1] [gain Gold 500] [spend Gold 1] [rest] [rest]")
    for stealth in ("9", "8"):
        answers = {name: str(value) for name, value in SHEETS["freeform"].items()}
        answers |= {"name": "Mara", "number-stealth": stealth}
        save_form(table.ann.actor(table.game), "character", 1, answers)
    *balances, edit = gains(table, table.gale)
    assert balances == [
        "Mara: HP up from 16 to 18 (healing).",
        "Mara: Gold up from 0 to 500 (gained).",
        "Mara: HP up from 18 to 24 (after a long rest).",
    ]
    assert "Stealth from +5 to +9" in edit
    assert gains(table, table.gale, "member=3") == []
    assert "Gold up from 0 to 500" in table.gale.page(f"/games/{table.game}/rolls?sign=any")


@pytest.mark.both_databases
def test_after_a_review_only_what_came_later_is_new(app):
    table = seated(app, "freeform")
    gale, ann, desk = table.gale, table.ann, f"/games/{table.game}/desk"
    old = ann.post(table.thread, "[roll 1d4]")["id"]
    ann.post(table.thread, "[roll 1d20+9: Stealth] [gain Gold 1]")
    read = gale.api("GET", desk)["size"]
    ann.post(table.thread, "[roll 1d12] [gain Gold 2]")
    gale.api("PUT", f"{desk}/reviewed", size=read)
    assert (numbers(table, gale, unreviewed="true"), numbers(table, gale, unreviewed="true", sign="any")) == (
        [3],
        [],
    )
    assert gains(table, gale, "unreviewed=true") == ["Mara: Gold up from 1 to 3 (gained)."]
    ann.api("DELETE", f"/posts/{old}")
    assert numbers(table, gale, unreviewed="true", sign="any") == [1]
    assert numbers(table, ann, unreviewed="true", sign="any") == [2, 1]
    above, below = gale.page(f"/games/{table.game}/rolls").split("Reviewed up to here")
    assert ("Roll 3" in above, "Roll 2" in below) == (True, True)
    assert gale.request("PUT", f"{desk}/reviewed", size=10**6).status_code == 422
    gale.submit(f"/games/{table.game}/reviewed", size=0)
    assert gale.api("GET", desk)["reviewed"] == 0


def test_a_chart_waits_for_enough_dice(table):
    table.ann.post(table.thread, "[roll 29d6]")
    assert '<svg class="chart"' not in table.bo.page(f"/games/{table.game}/luck")
    table.ann.post(table.thread, "[roll 1d6] [roll 1d20]")
    assert table.bo.page(f"/games/{table.game}/luck").count('<svg class="chart"') == 2


def test_looking_back_from_a_history_shows_what_has_changed_since(app):
    table = seated(app, "freeform")
    hit = table.gale.post(table.thread, "[damage Mara 9]")["id"]
    table.ann.post(table.thread, "[heal me 2]")
    link = f"/games/{table.game}/as-of?post={hit.rpartition('-')[2]}"
    assert link in table.bo.page(f"/characters/{table.game}-1")
    assert "<td>HP</td><td>15/24</td><td>17/24</td>" in table.bo.page(link)
