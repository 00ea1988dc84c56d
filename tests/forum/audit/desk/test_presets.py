"""The desk in a game on a preset."""

import pytest

from events.writing.presets import set_preset
from rules.freeform.presets.catalogue import shipped_file
from tests.forum.audit.desk.test_desk import desk, numbers
from tests.forum.audit.desk.test_reviewing import gains
from tests.forum.audit.desk.test_typed_numbers import remarks
from tests.forum.play.receipts.test_protocol import declare
from tests.support.cast import add_character
from tests.support.fights import begin_fight, fifth_edition
from tests.support.people import Table


def on_preset(app, name, sheet):
    table = Table.of(app, "freeform")
    set_preset(table.gale.actor(table.game), shipped_file(name))
    form = table.ann.api("GET", f"/games/{table.game}/forms/character")["form"]
    fields = (field for section in form["sections"] for row in section["rows"] for field in row)
    answers = {field["name"]: field["value"] for field in fields if field["value"]}
    add_character(table, table.ann, "Mara", **answers | sheet)
    return table


@pytest.mark.parametrize(
    ("preset", "sheet", "honest", "typed", "remark"),
    [
        ("5e", {"number-dexterity": "16", "number-stealth": "1"}, "1d20+5", "1d20+9", "+9, sheet says +5"),
        (
            "percentile",
            {"number-stealth": "20"},
            "1d100 under 40",
            "1d100 under 70",
            "under 70, sheet says under 40",
        ),
        ("forged", {"number-prowl": "2"}, "2d6kh1", "4d6kh1", "4d6, sheet says 2d6"),
    ],
)
def test_typed_dice_are_compared_with_what_the_preset_works_out(app, preset, sheet, honest, typed, remark):
    table, name = on_preset(app, preset, sheet), "Prowl" if preset == "forged" else "Stealth"
    table.ann.post(table.thread, f"[roll {honest}: {name}] [roll {typed}: {name}]")
    assert remarks(table, table.gale) == {2: [f"Typed {remark} for {name}."]}


def test_a_counter_that_counts_up_gains_by_going_down(app):
    table = on_preset(app, "forged", {})
    table.ann.post(table.thread, "[mark Stress 3] [set Stress to 6] [clear Stress 2] [set Stress to 1]")
    assert gains(table, table.gale) == [
        "Mara: Stress down from 6 to 4 (cleared).",
        "Mara: Stress down from 4 to 1 (set).",
    ]


def test_a_player_who_holds_a_strike_back_cant_play_on(app):
    table = on_preset(app, "5e", {"counter-hp": "20"})
    declare(table, table.ann, "[damage me 2d6]")
    assert "Your roll 1" in table.ann.refused(table.thread, "[roll 1d20]")["message"]


@pytest.mark.parametrize("fighting", [True, False])
def test_the_same_attack_again_is_a_sign_only_outside_a_fight(app, fighting):
    table = fifth_edition(app)
    table.gale.post(table.thread, "[damage Ogre 1]")
    if fighting:
        begin_fight(table)
    for _ in range(2):
        table.bo.post(table.thread, "[attack Ogre -30]")
        table.gale.post(table.thread, "[attack Bram with Bite -30 as mob Ghoul]")
    typed = [table.ann.post(table.thread, "[roll 1d20+5]")["rolls"][0]["number"] for _ in range(2)]
    signed = {line["player"] for line in desk(table, table.gale, sign="repeated")}
    assert signed == ({"ann"} if fighting else {"ann", "bo", "gale"})
    assert numbers(table, table.gale, sign="repeated")[0] == typed[1]
