from tests.rules.campaign import check_views
from tests.rules.freeform.cast import secretive, table
from tests.rules.harness import ANN, BO, GM


def hp(game, name):
    return game.values(name)["HP"]


def seats(game):
    return [f"{fighter.name}: {fighter.status}" for fighter in game.card().sides[0].fighters]


def test_corrected_damage_counts_from_the_dice_and_a_void_takes_it_all_back():
    game = table()
    game.post(GM, "[damage Mara, Tobin 2d6]", [3, 4])
    game.post(GM, "[damage Mara 1]")
    line = game.post(GM, "[correct 1 +3: flanked]")
    assert "Mara: HP down from 16 to 13 (roll 1 was corrected)." in line.entries
    game.post(GM, "[correct 1 -2: in cover after all]")
    assert (hp(game, "Mara"), hp(game, "Tobin")) == (15, 8)
    game.post(GM, "[void 1: a dream]")
    assert (hp(game, "Mara"), hp(game, "Tobin")) == (23, 16)


def test_a_correction_gives_back_only_what_the_roll_really_took():
    game = table()
    game.post(ANN, "[damage Goblin Slash]", [8])
    game.post(GM, "[correct 1 -3: no Strength]")
    assert hp(game, "Goblin") == 0
    game.post(GM, "[correct 1 -6: resisted]")
    assert hp(game, "Goblin") == 5
    game.post(GM, "[correct 1 -50: immune]")
    assert hp(game, "Goblin") == 7


def test_healing_and_setting_by_dice_are_corrected_too():
    game = table()
    game.post(GM, "[damage Mara 10] [heal Mara 1d8] [set Tobin HP to 2d6]", [4, 2, 3])
    game.post(GM, "[correct 1 +20: blessed] [correct 2 +1: tough]")
    assert (hp(game, "Mara"), hp(game, "Tobin")) == (24, 6)
    assert game.refused(GM, "[correct 1 vs 3: why]").startswith("Roll 1 has no target.")
    assert game.refused(ANN, "[correct 1 +1: mine]") == "Only a GM can correct a roll."


def test_a_correction_tells_nothing_of_a_hidden_counter():
    game = secretive()
    game.post(ANN, "[damage Goblin 1d4] [spend Luck 1d6]", [2, 5])
    lines = [game.post(GM, f"[correct {number} +1: slip]") for number in (1, 2)]
    assert (hp(game, "Goblin"), game.values("Mara")["Luck (hidden)"]) == (4, 7766)
    assert not any(game.sees(BO, line.declared.command_audience) for line in lines)
    assert game.history(BO)[-3:] == [
        "The GM corrects roll 1: slip",
        "Corrected by +1, roll 1 is 3.",
        "The GM corrects roll 2: slip",
    ]
    check_views(game, BO)


def test_initiative_corrected_in_the_first_turn_changes_who_goes_first():
    game = table()
    game.post(GM, "[initiative Mara, Tobin, Goblin]", [9, 5, 10])
    line = game.post(GM, "[correct 2 +5: Alert]")
    assert line.entries[-2:] == ["Initiative: Tobin at 13.", "Round 1: Tobin to act."]
    assert seats(game) == ["Tobin: initiative 13, to act", "Goblin: initiative 12", "Mara: initiative 10"]


def test_initiative_corrected_later_leaves_the_turn_where_it_is():
    game = table()
    game.post(GM, "[initiative Mara, Tobin, Goblin]", [9, 5, 10])
    game.post(GM, "[next] [leave Goblin] [correct 2 +5: Alert] [correct 3 -9: slow] [initiative Goblin]")
    assert seats(game) == ["Tobin: initiative 13", "Mara: initiative 10, to act", "Goblin: initiative 3"]
    game.post(GM, "[end]")
    assert game.post(GM, "[correct 1 +1: late]").entries[-1].endswith("roll 1 is 11.")
