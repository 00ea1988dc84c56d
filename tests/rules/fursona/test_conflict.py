import pytest

from tests.rules.fursona.cast import hits, race, table
from tests.rules.harness import ANN, BO, GM


def exchange(game, mara, tobin):
    game.post(ANN, "[attack]", hits(mara, 5))
    game.post(BO, "[attack]", hits(tobin, 3))


def both_down(mara, tobin):
    """Mara has taken 3 and has 3 left; Tobin has taken 3 and has 2 left."""
    game = race()
    exchange(game, 3, 3)
    exchange(game, mara, tobin)
    return game


@pytest.mark.parametrize(("sides", "stress"), [("Mara vs Tobin", 6), ("Mara +1 vs Tobin", 7)])
def test_physical_three_in_a_footrace(sides, stress):
    assert race(sides).tracks()["Mara"] == stress


def test_the_gms_modifiers_change_pools_and_not_tracks():
    game = table()
    game.post(
        GM,
        '[conflict Athletics + Physical -1 "fog": Mara -2 dice "ankle" vs Tobin] [modify Mara +1: a stick]',
    )
    assert (
        "Athletics 2 + Physical 3, fog -1, ankle -2, a stick +1: 3 dice"
        in game.post(ANN, "[attack]", hits(0, 3)).says
    )
    assert game.tracks() == {"Mara": 6, "Tobin": 5}


def test_a_parry_takes_its_successes_off_the_attackers():
    game = race()
    game.post(BO, "[parry]", hits(2, 3))
    game.post(ANN, "[attack]", hits(3, 5))
    assert game.tracks() == {"Mara": 6, "Tobin": 4}


def test_a_parry_is_used_up_across_attackers_or_guards_an_ally():
    game = race("Mara, Goblin vs Tobin")
    game.post(ANN, "[attack]", hits(2, 5))
    game.post(GM, "[attack]", hits(2, 2))
    game.post(BO, "[parry]", hits(3, 3))
    game.post(BO, "[attack Goblin]", hits(3, 3))
    game.post(GM, "[attack]", hits(0, 2))
    game.post(ANN, "[parry Tobin]", hits(2, 5))
    assert game.tracks() == {"Mara": 6, "Goblin": 3, "Tobin": 4}


def test_a_manoeuvre_does_what_the_gm_rules():
    game = race()
    assert "[manoeuvre Stealth]" in game.refused(ANN, "[attack Stealth]")
    game.post(ANN, "[manoeuvre Stealth: a short cut]", hits(2, 7))
    game.post(BO, "[attack]", hits(0, 3))
    assert game.tracks()["Tobin"] == 5
    game.post(GM, "[count #1 as an attack]")
    assert game.tracks()["Tobin"] == 3


def test_a_last_chance_is_a_new_track_without_overflow_and_comes_once():
    game = race()
    exchange(game, 4, 0)
    exchange(game, 5, 0)
    game.post(BO, "[last chance Lighter than Air]", hits(2, 3))
    assert (game.tracks()["Tobin"], game.balance("Tobin", "tokens")) == (2, 1)
    assert "no roll that can still be amended" in game.refused(ANN, "[spend Old Flame power]")
    exchange(game, 2, 0)
    assert game.card().status == "Mara wins. Waiting for the winner to state the consequence."


def test_a_last_chance_with_no_successes_ends_it():
    game = race()
    exchange(game, 5, 0)
    game.post(BO, "[last chance Lighter than Air]", hits(0, 3))
    assert game.card().status.startswith("Mara wins.")


def test_a_concession_does_not_announce_the_last_chance_again():
    game = race("Mara vs Tobin, Goblin")
    game.post(GM, "[set Tobin stress to 0: a fall] [set Goblin stress to 0: a fall]")
    assert game.post(BO, "[concede]").entries == ["Tobin concedes."]
    assert sum("A last chance for" in entry for entry in game.history()) == 1
    assert (
        game.card().status == "A last chance for Goblin: trigger a backstory, or concede. Waiting for Goblin."
    )
    assert game.post(GM, "[concede as Goblin]").entries == ["Goblin concedes.", "Mara wins."]


def test_a_concession_that_passes_the_last_chance_to_another_side_says_so():
    game = race("Mara vs Tobin vs Goblin")
    game.post(GM, "[set Tobin stress to 0: a fall] [set Goblin stress to 0: a fall]")
    assert game.post(BO, "[concede]").entries[-1].startswith("A last chance for Goblin:")


def test_a_last_chance_brings_back_one_member_of_a_side():
    game = race("Mara vs Tobin -4, Goblin -3")
    for target in ("Tobin", "Goblin"):
        game.post(ANN, f"[attack {target}]", hits(1, 5))
        game.post(GM, "[parry]", hits(0, 2))
        if target == "Tobin":
            game.post(BO, "[attack]", hits(0, 3))
    game.post(BO, "[last chance Marked for Greatness]", hits(3, 4))
    assert game.tracks() == {"Mara": 6, "Tobin": 3, "Goblin": 0}
    assert "no action to take" in game.refused(GM, "[last chance Sly as Goblin]")


def lost_with_no_token():
    """Tobin spent his last token on roll 1, and Mara has stated the consequence."""
    game = race()
    game.post(GM, "[set Tobin tokens 1: a test]")
    game.post(BO, "[spend Lighter than Air special]", hits(0, 3))
    exchange(game, 5, 0)
    game.post(ANN, "[consequence: he buys lunch]")
    return game


WON = "Mara wins. The consequence: he buys lunch"


def test_a_loser_with_no_token_owes_nothing():
    game = lost_with_no_token()
    assert (game.card().status, game.owed(BO)) == (WON, [])


@pytest.mark.parametrize("gain", ["[award Tobin 1 token]", "[hand Tobin to the GM] [hide Tobin]"])
def test_a_later_token_reopens_nothing_even_when_the_conflict_is_settled_again(gain):
    game = lost_with_no_token()
    game.post(GM, gain)
    assert game.card().status == WON
    game.post(GM, "[correct #3 -1: mud] [set Mara stress 5: a stitch]")
    assert game.card().status == WON


def test_the_next_sessions_tokens_reopen_nothing():
    game = race()
    game.post(GM, "[set Tobin tokens 0: a test]")
    exchange(game, 5, 0)
    game.post(GM, "[session end] [session start] [set Mara stress 5: a stitch]")
    assert game.card().status == "Mara wins. Waiting for the winner to state the consequence."


def test_a_token_that_a_void_gives_back_was_there_for_the_last_chance():
    game = lost_with_no_token()
    game.post(GM, "[void #1: no such twist]")
    assert "[concede #1 as Tobin]" in game.owed(BO)


def test_such_a_void_says_what_it_leaves_once_play_has_moved_on():
    game = lost_with_no_token()
    game.post(GM, "[award Tobin 1 token]")
    assert "stays lost" in game.post(GM, "[void #1: no such twist]").entries[-1]
    assert game.card().status == WON


def test_a_last_token_spent_on_power_decides_nothing_before_its_dice_fall():
    game = race()
    game.post(GM, "[set Tobin tokens 1: a test]")
    game.post(ANN, "[attack]", hits(5, 5))
    game.post(BO, "[parry]", hits(0, 3))
    assert "Mara wins" not in str(game.post(BO, "[spend Lighter than Air power]", hits(1, 3)).entries)
    assert game.tracks()["Tobin"] == 1


def test_a_ruling_that_undoes_a_last_chance_says_so():
    game = race()
    exchange(game, 5, 0)
    game.post(BO, "[last chance Lighter than Air]", hits(2, 3))
    told = game.post(GM, "[correct #1 -2: mud]").entries
    assert "Roll 3's last chance no longer counts. Void it to return its token." in told


def test_when_both_reach_zero_overflow_counts_and_each_gets_a_last_chance():
    game = both_down(4, 3)
    assert game.card().status.startswith("A last chance for Tobin")
    game.post(BO, "[last chance Lighter than Air]", hits(1, 3))
    assert game.card().status.startswith("A last chance for Mara")
    game.post(ANN, "[concede]")
    assert game.card().status.startswith("Tobin wins.")


def test_on_equal_damage_the_gm_may_fail_both():
    game = both_down(3, 3)
    assert game.owed(GM) == ["[tie roll #1]", "[tie fail #1]"]
    game.post(GM, "[tie fail]")
    assert (game.card().status, game.card().over) == ("Every side fails.", True)


def test_a_tiebreak_is_rolled_until_one_side_is_lower():
    game = both_down(3, 3)
    game.post(GM, "[tie roll]")
    for mara in (1, 0):
        game.post(ANN, "[tiebreak]", hits(mara, 5))
        game.post(BO, "[tiebreak]", hits(1, 3))
    assert game.card().status.startswith("A last chance for Mara")


def test_a_third_side_fights_on_after_one_is_beaten():
    game = race("Mara vs Tobin vs Goblin")
    game.post(ANN, "[attack Goblin]", hits(4, 5))
    game.post(BO, "[attack Mara]", hits(1, 3))
    game.post(GM, "[attack Mara] ", hits(1, 2))
    game.post(GM, "[concede]")
    exchange(game, 1, 1)
    assert game.tracks() == {"Mara": 3, "Tobin": 4, "Goblin": 0}


def test_a_roll_in_a_conflict_says_which_action_it_is():
    game = race("Mara vs Goblin")
    assert game.post(GM, "[parry as Goblin]", hits(1, 2)).roll.formula == "2d6 parry"
