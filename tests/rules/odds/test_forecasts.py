import re

import pytest

from forum.play.odds.forecasts import Forecaster
from forum.play.odds.wording import NO_FIGURE, percent
from rules.odds.prospect import PAGE_STEPS, TooCostly, reckoner_for
from rules.registry import SYSTEMS
from rules.table.random_tables.rolling import ThrowOnTable
from tests.rules.freeform.presets.tables import fifth, with_preset
from tests.rules.harness import ANN, GM, Game
from tests.rules.pages import page_with_examples

DOCS = page_with_examples("odds.md")


def forecasts(game, member, text):
    planner = game.plan(member, text)
    forecaster = Forecaster(planner.table)
    return [each for line in planner.lines for each in forecaster.of(line)]


def said(game, member, text):
    return [each.words for each in forecasts(game, member, text)]


def new_game(name):
    return Game(name) if name in SYSTEMS else with_preset(name)


@pytest.mark.parametrize(("name", "tag", "words"), re.findall(r"\| `(\w+)` \| `(\[.*\])` \| (.*) \|", DOCS))
def test_the_docs_previews(name, tag, words):
    assert said(new_game(name), ANN, tag) == [words]


@pytest.mark.parametrize(("name", "within", "past"), re.findall(r"\| `(\w+)` \| (`\d.*) \| (.*) \|", DOCS))
def test_the_docs_limits(name, within, past):
    def odds(text):
        step = Game(name).plan(GM, f"[roll {text.strip('`')}]").lines[0].declared.move.step
        return step.prospect(0, None).odds(reckoner_for(PAGE_STEPS))

    for text in within.split():
        assert sum(odds(text).chances.values()) == pytest.approx(1)
    for text in past.split():
        with pytest.raises(TooCostly):
            odds(text)


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0, "0%"), (0.009, "under 1%"), (0.01, "1%"), (0.125, "13%"), (0.99, "99%"), (0.991, "over 99%")],
)
def test_percentages(chance, words):
    assert percent(chance) == words


def test_a_roll_with_nothing_to_pass_has_none_and_several_are_told_apart():
    assert said(Game("freeform"), ANN, "[roll 1d20] [roll 1d4 vs 2 climb, 2d6, 1d2 vs 2]") == [
        "climb: 75% to pass",
        "1d2 vs 2: 50% to pass",
    ]


def test_a_roll_on_a_table_costs_the_odds_nothing(monkeypatch):
    game = Game("freeform")
    game.post(GM, "[table new Sky: Sun; Rain]")
    planner = game.plan(ANN, "[table Sky]")
    monkeypatch.setattr(ThrowOnTable, "outlines", lambda _: pytest.fail("It walked the table's rows."))
    assert Forecaster(planner.table).of(planner.lines[0]) == ()


def test_a_previews_rolls_share_one_allowance():
    words = said(Game("freeform"), ANN, " ".join(f"[roll 1d{1000 + n} vs 501]" for n in range(9)))
    assert (words[0], words[-1]) == ("50% to pass", NO_FIGURE)


@pytest.mark.parametrize("name", [*SYSTEMS, "5e"])
def test_a_game_can_turn_them_off(name):
    game = new_game(name)
    assert said(game, GM, "[roll 1d20 vs 11]") == ["50% to pass"]
    game.rules({"rule-no-odds-in-previews": "on"})
    assert said(game, GM, "[roll 1d20 vs 11]") == []


def test_a_hidden_sheet_gives_a_player_no_figure():
    game = fifth()
    assert said(game, ANN, "[cast Fireball on Ogre]") == []
    assert said(game, GM, "[cast Fireball on Ogre as Vex]") != []
    assert said(game, GM, "[attack Ogre as Bram]") != []
    assert said(game, game.table.characters[game.id("Bram")].player, "[attack Ogre]") == []


@pytest.mark.parametrize(
    ("before", "tag", "passing"),
    [
        ("", "[attack Ogre as Bram]", r"\bhit"),
        ("", "[attack Ogre -30 as Bram]", r"\bhit"),
        ("", "[attack Vex as Ogre]", r"\bhit"),
        ("", "[cast Hold Person on Ogre as Vex]", "saved"),
        ("[condition Vex paralysed]", "[damage Vex 4, Dex save DC 5 half]", "saved"),
        ("[cast Hold Person on Ogre as Vex] [damage Vex 24]", "[save as Vex]", "saved|keeps"),
    ],
)
def test_an_attack_or_a_save_passes_as_often_as_it_does_in_play(before, tag, passing):
    game, passed = fifth(), 0
    if before:
        game.post(GM, before, Faces(1))
    (forecast,), state = forecasts(game, GM, tag), game.state
    for face in range(1, 21):
        game.state = state
        passed += any(re.search(passing, entry) for entry in game.post(GM, tag, Faces(face)).entries)
    assert forecast.odds.passes == pytest.approx(passed / 20)


def test_a_save_to_stay_alive():
    game = fifth()
    game.post(GM, "[damage Vex 200]")
    assert said(game, ANN, "[save]")[0].startswith("55% to save")


class Faces:
    def __init__(self, d20):
        self.draw = lambda sides: d20 if sides == 20 else 1
