"""What people type when they haven't read the manual."""

import pytest

from tests.rules.freeform.cast import edit, fields, introduce, row_of, table
from tests.rules.harness import ANN, BO, CY, GM


@pytest.mark.parametrize(
    ("tag", "score"),
    [
        ("[roll initiative]", 11),
        ("[roll for Initiative!]", 11),
        ("[init]", 11),
        ("[roll init +2]", 13),
        ("[roll Initiative: 1d20+4]", 14),
    ],
)
def test_rolling_initiative_by_any_name_takes_a_place_and_is_the_only_try(tag, score):
    game = table()
    game.post(GM, "[initiative]")
    assert game.post(ANN, tag, [10]).entries == [f"Initiative: Mara at {score}."]
    assert game.refused(ANN, tag) == "Mara has rolled for initiative #1 already."


def test_plain_dice_labelled_initiative_are_refused_while_initiative_is_owed():
    game = table()
    assert game.post(ANN, "[roll Initiative]", [10]).roll.value == 11
    game.post(GM, "[initiative]")
    assert "[initiative 1d20+3]" in game.refused(ANN, "[roll 1d20+3 initiative]")


@pytest.mark.parametrize(
    ("member", "tag", "dice", "told"),
    [
        (ANN, "[damage 5 to Goblin]", [], "5 damage to Goblin."),
        (ANN, "[damage 1d8 + 3 to Goblin as Mara: a cut]", [1], "4 damage to Goblin."),
        (ANN, "[damage me 3]", [], "Mara: HP down from 24 to 21 (damage)."),
        (ANN, "[DAMAGE 3 To Me]", [], "Mara: HP down from 24 to 21 (damage)."),
        (ANN, "[gain 5 gold]", [], "Mara: Gold up from 0 to 5 (gained)."),
        (GM, "[award party 50 XP]", [], "Tobin: XP up from 0 to 50 (given by the GM)."),
        (GM, "[award 50 XP to the party]", [], "Tobin: XP up from 0 to 50 (given by the GM)."),
    ],
)
def test_a_counter_is_changed_in_everyday_words(member, tag, dice, told):
    assert table().post(member, tag, dice).entries[-1] == told


@pytest.mark.parametrize(
    ("tag", "advice"),
    [
        ("[damage 5 Goblin]", "[damage NAME AMOUNT]"),
        ("[take 3 damage]", "[damage me AMOUNT]"),
        ("[attack Goblin]", "an attack is a roll"),
        ("[roll Will save]", "[roll Will: save]"),
    ],
)
def test_a_tag_that_cant_be_read_says_what_to_type(tag, advice):
    assert advice in table().refused(ANN, tag)


def test_a_check_may_be_called_one():
    assert table().post(BO, "[roll stealth check vs 15]", [9]).roll.outcome() == "15 vs 15: passed"


def test_a_blow_meant_for_one_of_a_mob_never_lands_on_its_original():
    game = table()
    game.post(GM, "[mob Goblin 2]")
    introduce(game, "Goblin 1", "Goblin 2")
    assert "needs an amount" in game.refused(ANN, "[damage Goblin 2]")
    assert game.post(ANN, "[damage Goblin for 2]").entries[-1] == "2 damage to Goblin."
    game.post(GM, "[initiative mob Goblin]", [5])
    assert game.refused(ANN, "[damage Goblin 5]").startswith(
        "Goblin isn't in this fight, though Goblin 1 is."
    )
    assert game.post(ANN, '[damage "Goblin" 5]').entries[-1] == "5 damage to Goblin."


def test_the_builder_catches_a_misspelt_number_in_a_saved_roll():
    game, axe = table(), {"name": "Wren", "roll-1-name": "Axe", "number-1-name": "Rage"}
    (error,) = game.form(CY, "character", axe | {"roll-1-dice": "1d8+@Strenght"}).errors
    assert error.endswith("Did you mean “Strength”?")
    game.character(CY, "Wren", axe | {"roll-1-dice": "1d8+@Strength+@rage", "number-1-value": 2})
    assert game.post(CY, "[roll Axe]", [4]).roll.value == 6


def test_starting_gold_is_no_maximum():
    game = table()
    edit(game, GM, "Mara", Gold=15)
    game.post(GM, "[award Mara 25 Gold] [rest party]")
    assert game.values("Mara")["Gold"] == 40
    edit(game, GM, "Mara", Gold=10, Level=4)
    assert game.values("Mara")["Gold"] == 35


@pytest.mark.parametrize("change", [{"name": ""}, {"name": "Coin"}, {"refilled-by": "no rest"}])
def test_starting_gold_stays_no_maximum_whatever_becomes_of_its_field(change):
    game = table()
    edit(game, GM, "Mara", Gold=15)
    game.post(GM, "[award Mara 25 Gold]")
    game.rules({f"{row_of(game, 'counter', 'Gold')}-{cell}": text for cell, text in change.items()})
    assert [(meter.now, meter.most) for meter in game.sheet("Mara").meters] == [(24, 24), (40, None)]


def test_a_long_sheet_lists_only_the_checks_that_have_a_bonus():
    (checks,) = (block for block in table().sheet("Tobin").blocks if block.title == "Checks")
    assert [f"{i.name} {i.value}" for i in checks.lines] == ["Initiative +3", "Stealth +6", "All others +0"]


def test_the_d20_sheet_is_offered_until_it_is_added():
    assert "Add the d20 sheet" not in [field.label for field in fields(table(), GM, "rules")]


def test_a_turn_offers_attacks_and_damage_and_a_gms_offers_stay_few_beside_a_mob():
    game = table()
    game.post(GM, "[mob Goblin 20]")
    game.post(GM, "[initiative Mara, mob Goblin]", [20, 1])
    turn = [offer.label for offer in game.offers(ANN) if offer.group == "Mara's turn"]
    assert turn == ["Longsword", "Slash", "Damage", "Heal", "End the turn"]
    assert len([offer for offer in game.offers(GM) if offer.character == game.id("Goblin 7")]) < 10


def test_the_gm_sees_the_starting_gold_of_a_sheet_that_waits_for_approval():
    game = table()
    game.save(CY, "character", {"name": "Wren", "counter-gold": 9000})
    assert game.values("Wren")["Gold"] == 9000


def test_a_narrating_gm_deals_the_damage_of_the_npc_who_has_the_turn():
    game = table()
    game.npc("Ogre", {"roll-1-name": "Club", "roll-1-dice": "2d8+4"})
    game.post(GM, "[initiative Ogre, Mara]", [20, 1])
    assert game.post(GM, "[damage Mara Club]", [1, 2]).entries == [
        "Mara: HP down from 24 to 17 (damage, roll 3)."
    ]
