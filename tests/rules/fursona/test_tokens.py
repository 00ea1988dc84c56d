import pytest

from tests.rules.fursona.cast import TOBIN, attempts, hits, race, table
from tests.rules.harness import ANN, BO, CY, GM


def test_a_session_resets_tokens_to_one_a_backstory_and_one_a_negative_for_the_gm():
    game = table()
    game.post(GM, "[award Mara 3 tokens] [take Tobin 1 token: a test] [session end] [session start]")
    assert [game.balance(name, "tokens") for name in ("Mara", "Tobin", "Goblin", "")] == [2, 2, 1, 1]


def test_a_character_approved_during_a_session_gets_tokens_at_once():
    game = table()
    game.character(CY, "Wren", TOBIN)
    assert (game.balance("Wren", "tokens"), game.balance("", "tokens")) == (2, 2)


def test_power_adds_to_the_roll_in_the_same_post():
    text = "[roll Persuade + Social vs 3] [spend Executive Suite power] [roll Dodge + Physical]"
    game = table()
    game.post(ANN, text, hits(1, 5) + hits(2, 3) + hits(0, 6))
    assert game.history()[-1] == "Amended, Mara's roll 1 is 3 successes vs 3: passed."
    assert list(attempts(game)) == [3]


def test_a_token_is_reserved_before_its_dice_fall():
    game = table()
    for _ in range(2):
        game.post(ANN, "[spend Old Flame special]", pending=True)
    assert game.refused(ANN, "[spend Old Flame special]") == "Mara has too few tokens: 0, and this costs 1."


def test_an_obstruction_waits_for_the_roll_against_it_which_has_to_beat_it():
    game = table()
    game.post(BO, "[spend Lighter than Air obstruct Mara: catching me]", hits(1, 3))
    game.post(BO, "[spend Marked for Greatness power]", hits(1, 4))
    assert game.post(ANN, "[roll Athletics + Physical]", hits(1, 5)).roll.passed
    assert (
        game.post(ANN, "[roll Athletics + Physical vs obstruction]", hits(2, 5)).roll.outcome()
        == "2 successes vs 3: failed"
    )
    assert "No such obstruction" in game.refused(ANN, "[roll Athletics + Physical vs obstruction]")


def test_an_attack_that_fails_against_an_obstruction_does_nothing():
    game = race()
    game.post(BO, "[spend Lighter than Air obstruct Mara: getting close] [attack]", hits(2, 3) + hits(0, 3))
    game.post(ANN, "[attack vs obstruction]", hits(2, 5))
    assert game.tracks() == {"Mara": 6, "Tobin": 5}


def test_a_negative_backstory_comes_off_its_owners_unopposed_roll():
    game = table()
    game.post(BO, "[roll Observe + Mental]", hits(1, 6))
    assert "Only a GM" in game.refused(BO, "[spend Clumsy power]")
    assert game.post(GM, "[spend Clumsy power]", hits(2, 2)).entries[-1].endswith("0 successes vs 1: failed.")
    assert (game.balance("", "tokens"), game.balance("Tobin", "tokens")) == (0, 2)


def test_a_negative_backstory_adds_to_its_owners_opponent():
    game = race()
    game.post(ANN, "[attack]", hits(1, 5))
    game.post(BO, "[attack]", hits(1, 3))
    game.post(GM, "[spend Clumsy power as Tobin]", hits(2, 2))
    assert game.tracks() == {"Mara": 5, "Tobin": 2}


def test_a_negative_backstory_obstructs_its_owner():
    game = table()
    game.post(GM, "[spend Clumsy obstruct: carrying the vase]", hits(1, 2))
    assert game.post(BO, "[roll Athletics + Physical vs obstruction]", hits(2, 3)).roll.passed


def test_the_ledger_names_a_backstory_only_to_those_who_see_the_tag():
    game = table()
    game.post(ANN, "[secret spend Old Flame special]", hits(1, 2))
    assert game.history(ANN)[-1] == "Mara: tokens down from 2 to 1 (spent on Old Flame)."
    assert game.history(BO)[-1] == "Mara: tokens down from 2 to 1 (spent on …)."


def test_an_obstruction_has_to_name_its_action():
    refusal = table().refused(BO, "[spend Lighter than Air obstruct Mara]")
    assert refusal.startswith("Say which action it blocks. Try [spend Lighter than Air obstruct Mara attack]")


@pytest.mark.parametrize("action", [" attack", "'s next attack", " from attacking me", ": Attacking me"])
def test_a_plain_attack_heeds_an_obstruction_on_attacks_and_uses_it_up(action):
    game = race()
    game.post(BO, f"[spend Lighter than Air obstruct Mara{action}] [attack]", hits(2, 3) + hits(0, 3))
    assert game.post(ANN, "[attack]", hits(2, 5)).says.endswith("beats the obstruction, with 3 or more.")
    assert game.tracks()["Tobin"] == 5
    game.post(ANN, "[attack]", hits(2, 5))
    game.post(BO, "[attack]", hits(0, 3))
    assert game.tracks()["Tobin"] == 3


def test_no_other_action_heeds_it_and_no_button_gets_round_it():
    game = race()
    obstruct = next(offer for offer in game.offers(BO) if offer.label == "Obstruct: block an action")
    game.post(BO, obstruct.answered([["Mara"], ["attack"], []]), hits(2, 3))
    assert [tag for tag in game.owed(ANN) if "attack" in tag] == [
        "[attack Tobin vs obstruction 1 #1 as Mara]"
    ]
    assert game.post(ANN, "[parry]", hits(1, 5)).roll.passed is None


def test_a_secret_obstruction_does_not_show_in_an_open_attack():
    game = race("Mara vs Goblin")
    game.post(ANN, "[secret spend Old Flame obstruct Goblin attack]", hits(2, 2))
    assert game.post(GM, "[attack]", hits(1, 2)).roll.passed is None


def test_everyone_is_awarded_tokens_though_one_has_renamed_hers():
    game = table(optional=True)
    game.post(GM, "[award everyone 9 tokens] [award Tobin, Mara 1 stamina]")
    assert (game.values("Mara")["Stamina"], game.values("Tobin")["Tokens"]) == (14, 12)


def test_facing_an_obstruction_does_not_give_away_a_sealed_action():
    seen = []
    for action in ("[attack]", "[parry]"):
        game = race()
        game.post(BO, "[spend Lighter than Air obstruct Mara attack]", hits(2, 3))
        game.post(ANN, action, hits(1, 5))
        seen.append((game.history(BO), game.audit(BO)[1]))
    assert seen[0] == seen[1]
