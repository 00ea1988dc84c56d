import pytest

from tests.rules.freeform.cast import secretive, table
from tests.rules.harness import ANN, BO, GM

DAY = 86_400


def fighting(game=None):
    game = game or table()
    game.post(GM, "[initiative Goblin, Tobin, Mara]", [20, 10, 1])
    game.post(GM, "[deadline 1 day]")
    return game


@pytest.mark.parametrize(
    "limit", ["5", "HP 5", "5 hp", "my HP is 5", "I have 5 HP left", "HP drops to 5", "down to 5"]
)
def test_a_limit_is_read_as_people_say_it(limit):
    says = fighting().post(ANN, f"[order roll Longsword UNTIL {limit}]").says
    assert says == "Mara's standing order: roll Longsword until HP is down to 5."


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("dawn", "needs one of your counters and a number"),
        ("Doom 3", "needs one of your counters and a number"),
        ("Taint 3", "needs one of your counters and a number"),
        ("3 goblins", "takes one of your counters"),
        ("-1", "takes one of your counters"),
        ("24", "HP is down to 24 already"),
    ],
)
def test_a_limit_that_cant_be_watched_is_refused(limit, message):
    assert message in fighting(secretive()).refused(ANN, f"[order roll Longsword until {limit}]")


def test_one_limit_stops_all_of_a_characters_orders_between_turns():
    game = fighting()
    game.post(BO, "[order spend Slots 1 until Slots 2] [order damage Goblin 1d4]")
    game.post(GM, "[next]")
    game.wait(DAY, [3])
    blow = game.lines[-2]
    assert (blow.move.actor, game.words[blow.roll.label][0]) == (game.id("Tobin"), "Damage")
    game.post(ANN, "[next]")
    game.post(GM, "[next]")
    game.wait(DAY)
    assert (game.values("Tobin")["Slots"], game.values("Goblin")["HP"]) == (2, 4)
    dropped = "Tobin's standing orders have reached their limit, and are dropped."
    assert (dropped in game.history(BO), dropped in game.history(ANN)) == (True, False)
    assert game.owed(ANN) == ["[next #1 as Mara]"]


def test_nobody_goes_on_hitting_someone_who_has_left_the_order():
    game = fighting()
    game.post(BO, "[order damage Goblin 1d4]")
    game.post(GM, "[leave Goblin: fled]")
    game.wait(DAY)
    assert "Tobin's standing order to damage can't be carried out, and is dropped." in game.history(BO)
    assert game.values("Goblin")["HP"] == 7
