"""A save that is owed, and is rolled as any other check is."""

import pytest

from tests.rules.freeform.presets.tables import fifth, fighter, fighting
from tests.rules.harness import ANN, BO, GM


def owing():
    game = fighting()
    game.post(ANN, "[cast Hold Person on Ogre]", [2])
    game.post(GM, "[damage Vex 24]")
    return game


def owes(game, name="Vex"):
    return "save due" in fighter(game, name).conditions


@pytest.mark.parametrize(
    ("member", "tag", "faces"),
    [
        (ANN, "[roll Constitution save]", [9]),
        (ANN, "[roll con save adv: hold on]", [9, 9]),
        (ANN, "[roll Constitution save -1 vs 12]", [10]),
        (GM, "[roll Constitution save as Vex]", [9]),
    ],
)
def test_rolling_it_by_name_settles_it(member, tag, faces):
    game = owing()
    assert "Ogre: paralysed ends." in game.post(member, tag, faces).entries
    assert not owes(game)
    game.audit(BO)


@pytest.mark.parametrize(
    "tag",
    [
        "[roll Constitution]",
        "[roll Wis save]",
        "[roll Con save vs 15]",
        "[secret roll Con save]",
        "[roll 1d20]",
    ],
)
def test_any_other_roll_leaves_it_owed(tag):
    game = owing()
    game.post(ANN, tag, [9])
    assert owes(game)


def test_one_roll_settles_the_oldest_of_two():
    game = owing()
    game.post(GM, "[damage Vex 1]")
    game.post(ANN, "[roll Con save]", [10])
    assert "To roll: Constitution save DC 10, to keep concentrating" in game.values("Vex")


def test_a_death_save_can_be_rolled_by_name():
    game = fifth()
    game.post(GM, "[damage Vex 32]")
    assert "Vex is dying: 1 success, 0 failures." in game.post(ANN, "[roll Death save]", [10]).entries


def test_a_roll_for_several_is_refused_if_only_some_owe_it():
    assert "Vex has that save to roll" in owing().refused(GM, "[roll Con save for the party]")
