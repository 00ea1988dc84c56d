"""What people type at a table with a preset. Each word counts, or is refused."""

import pytest

from rules.freeform.actions.lines import read_action
from rules.freeform.presets.preset import preset_of
from rules.refusal import Refused
from tests.rules.freeform.presets.tables import fifth, with_preset
from tests.rules.harness import ANN, BO, GM


@pytest.fixture(scope="module")
def unplayed():
    return fifth()


def preview(game, member, tag):
    return game.plan(member, tag).lines[-1].says


@pytest.mark.parametrize(
    ("member", "typed", "meant"),
    [
        (BO, "[attack Ogre longsword]", "[attack Ogre with Longsword]"),
        (BO, "[attack Longsword Ogre +2]", "[attack Ogre with Longsword +2]"),
        (BO, "[attack longsword -t Ogre adv]", "[attack Ogre with Longsword adv]"),
        (BO, "[attack Ogre, adv]", "[attack Ogre adv]"),
        (ANN, "[cast firebolt ogre]", "[cast Fire Bolt on Ogre]"),
        (ANN, "[cast fireball -t Ogre -t Ghoul 1]", "[cast Fireball on Ogre, Ghoul 1]"),
        (ANN, "[cast Fireball on Ogre, Ogre]", "[cast Fireball on Ogre]"),
        (BO, "[roll STR]", "[roll Strength]"),
        (BO, "[roll con save adv dc 12]", "[roll Constitution save adv vs 12]"),
        (GM, "[roll Dex save for the party]", "[roll Dexterity save for the party]"),
        (GM, "[rest long for the party]", "[rest long party]"),
    ],
)
def test_another_spelling_does_the_same(unplayed, member, typed, meant):
    assert preview(unplayed, member, typed) == preview(unplayed, member, meant)


@pytest.mark.parametrize(
    ("tag", "cause"),
    [
        ("[attack Ogre, -5]", "“-5” could be to hit, or damage."),
        ("[attack Ogre, 1d6 fire, +1d4]", "“+1d4” could be to hit, or damage."),
        ("[attack Ogre, -2 slashing]", "“-2 slashing” is no amount."),
        ("[attack Ogre -d 1d6]", "“-d” means nothing here."),
        ("[attack Ogre with Second Wind]", "“Second Wind” isn't an attack. Try [use Second Wind]."),
        ("[damage Ogre 10, ranged]", "Anything more is a sheet's action."),
        ("[damage Ogre 10 fire, 6 cold half]", "Halve or double one amount"),
        ("[condition Ogre exhausted 0]", "value is 1 or more"),
        ("[condition Ogre poisoned until Con save DC 12 half]", "nothing for it to halve"),
        ("[condition Ogre poisoned until next round]", "length in rounds"),
        ("[condition Ogre prone, poisoned]", "a tag of its own"),
        ("[save dex DC 15]", "Try [roll Dexterity save DC 15]."),
        ("[roll death save]", "Try [save]."),
    ],
)
def test_a_word_that_would_do_nothing_is_refused_with_its_cause(unplayed, tag, cause):
    assert cause in unplayed.refused(BO, tag)


def test_a_save_of_one_word_has_a_short_name_too():
    assert with_preset("pf2e").post(ANN, "[roll fort DC 15]", [6]).roll.formula == "1d20+8 vs 15"


def test_a_target_who_is_named_twice_is_attacked_twice():
    game = fifth()
    game.post(BO, "[attack Ogre, Ogre]", [15, 4, 1, 15, 2, 1])
    assert game.values("Ogre")["HP"] == 60 - 7 - 5


def test_more_damage_of_no_type_is_resisted_as_the_action_is():
    game = fifth()
    game.post(ANN, "[cast Fireball on Ogre, 1d6, costs Level 2 slots]", [*[3] * 8, 6, 2])
    assert game.values("Ogre")["HP"] == 60 - 30 // 2
    assert [game.values("Vex")[f"Level {level} slots"] for level in (2, 3)] == [2, 2]


def test_a_line_with_two_costs_is_refused(unplayed):
    with pytest.raises(Refused, match="one cost"):
        read_action(preset_of(unplayed.table), "costs 1 Ki, costs 2 Gold", {}, ["Ki", "Gold"])


def test_a_ranged_attack_can_be_made_from_close_by():
    game = fifth()
    game.post(GM, "[condition Ogre prone]")
    assert (
        game.post(ANN, "[cast Fire Bolt on Ogre; melee]", [2, 3, 1, 1, 1, 1]).rolls[0].formula == "2d20kh1+7"
    )


def test_a_save_that_is_named_is_the_only_one_rolled():
    game = fifth()
    game.post(ANN, "[cast Hold Person on Ogre]", [2])
    game.post(GM, "[damage Vex 4]")
    assert "has no such save to roll" in game.refused(ANN, "[save dex]")
    assert "Ogre: paralysed ends." in game.post(ANN, "[save con adv]", [2, 3]).entries
