import pytest

from tests.rules.freeform.cast import edit, introduce, table
from tests.rules.harness import ANN, BO, CY, GM


@pytest.mark.parametrize(
    ("text", "dice", "entry"),
    [
        ("[spend Slots 1]", [], "Tobin: Slots down from 3 to 2 (spent)."),
        ("[spend 2 slots: Web]", [], "Tobin: Slots down from 3 to 1 (spent: Web)."),
        ("[spend slot]", [], "Tobin: Slots down from 3 to 2 (spent)."),
        ("[spend Slots 1d4]", [4], "Tobin: Slots down from 3 to 0 (spent, roll 1)."),
        ("[set HP to 5]", [], "Tobin: HP down from 16 to 5 (set)."),
        ("[set HP 3d6]", [6, 6, 6], "Tobin: HP still 16 (set, roll 1)."),
        ("[restore Gold 2d6*10]", [1, 2], "Tobin: Gold up from 0 to 30 (gained, roll 1)."),
        ("[damage Mara 30]", [], "Mara: HP down from 24 to 0 (damage)."),
        ("[damage Mara 1d4-3]", [1], "Mara: HP still 24 (damage, roll 1)."),
        ("[damage Mara 2 + 1d4 fire]", [1], "Mara: HP down from 24 to 21 (damage, roll 1)."),
        ("[damage Tobin 5] [heal 2d4+@Stealth]", [1, 1], "Tobin: HP up from 11 to 16 (healing, roll 1)."),
        ("[spend Slots 2] [restore Slots]", [], "Tobin: Slots up from 1 to 3 (restored)."),
    ],
)
def test_a_counter_moves_within_its_limits(text, dice, entry):
    assert table().post(BO, text, dice).entries == [entry]


@pytest.mark.parametrize(
    ("member", "text", "refusal"),
    [
        (BO, "[spend Slots 4]", "Tobin has too few Slots: 3, and this takes 4."),
        (BO, "[roll 1d6] [spend Slots 2] [spend Slots 2]", "too few Slots: 1"),
        (BO, "[set HP to 17]", "Tobin's HP can be 16 at most."),
        (BO, "[restore HP 1]", "full already"),
        (BO, "[spend Slots -1]", "no sign"),
        (BO, "[spend Slost 1]", "Did you mean “Slots”?"),
        (BO, "[spend Slotsss 1]", "Did you mean “Slots”?"),
        (BO, "[spend Mara HP 1]", "You don't play Mara."),
        (BO, "[award Tobin 5 XP]", "Only a GM"),
        (BO, "[damage Gobiln 3]", "Did you mean “Goblin”?"),
        (BO, "[damage Goblin 1d6, 1d6]", "one roll"),
        (BO, "[blind damage Goblin 1d6]", "can't be blind"),
        (CY, "[damage Goblin 3]", "need a character"),
        (GM, "[set Mara HP to 3]", "Say why"),
    ],
)
def test_an_impossible_change_is_refused(member, text, refusal):
    assert refusal in table().refused(member, text)


def test_an_award_to_everyone_goes_to_the_party():
    game = table()
    game.post(GM, "[award everyone 300 XP: the ford] [award Everybody 20 XP] [award the party 1 XP]")
    assert [game.values(name)["XP"] for name in ("Mara", "Tobin")] == [321, 321]


def test_the_gm_awards_takes_and_sets_on_the_record():
    game = table()
    game.post(GM, "[award Mara, Tobin 50 XP] [take Mara 20 XP: cheek] [set Mara Strength to 4: a belt]")
    assert (game.values("Mara")["XP"], game.values("Tobin")["XP"], game.values("Mara")["Strength"]) == (
        30,
        50,
        "+4",
    )
    assert all(entry.override for _, _, entry in game.told[-4:])


def test_one_roll_damages_a_whole_mob_and_a_void_takes_it_back():
    game = table()
    game.post(GM, "[mob Goblin 2]")
    introduce(game, "Goblin 1", "Goblin 2")
    game.post(ANN, "[damage mob Goblin, Tobin Slash]", [6])
    assert [game.balance(name, "HP") for name in ("Goblin", "Goblin 1", "Goblin 2", "Tobin")] == [7, 0, 0, 7]
    game.post(GM, "[heal Tobin 5] [void #1: out of reach]")
    assert [game.balance(name, "HP") for name in ("Goblin 1", "Goblin 2", "Tobin")] == [7, 7, 16]


def test_damage_that_is_void_before_its_dice_fall_does_nothing():
    game = table()
    line = game.post(ANN, "[damage Tobin 1d6]", pending=True)
    game.post(GM, "[void #1: no]")
    game.open(line, dice=[6])
    assert game.balance("Tobin", "HP") == 16


def test_a_rest_refills_only_what_it_should():
    game = table()
    own = {"counter-1-name": "Ki", "counter-1-value": 2, "counter-1-refilled-by": "any rest"}
    game.save(GM, "character", own | {"counter-gold": 50}, "Tobin")
    game.post(BO, "[spend Ki 2] [spend Slots 1] [spend Gold 5] [damage Mara 4]")
    assert game.post(BO, "[rest short]").entries == ["Tobin: Ki up from 0 to 2 (after a short rest)."]
    assert game.refused(GM, "[rest short]") == "Say who rests. Try [rest short party]."
    assert game.post(GM, "[rest party]").entries == [
        "Mara: HP up from 20 to 24 (after a long rest).",
        "Tobin: Slots up from 2 to 3 (after a long rest).",
    ]


def test_a_level_waits_for_the_gm_unless_the_house_rules_say_otherwise():
    game = table()
    game.post(GM, "[damage Mara 4]")
    edit(game, ANN, "Mara", Level=4, HP=31)
    assert game.values("Mara")["Level"] == "3"
    game.post(GM, "[approve Mara]")
    assert (game.values("Mara")["Level"], game.values("Mara")["HP"]) == ("4", 27)
    game.rules({"rule-edits-need-no-approval": "on"})
    edit(game, ANN, "Mara", HP=10)
    assert game.values("Mara")["HP"] == 10
