import pytest

from rules.table.conflicts.state import open_seals
from tests.rules.fursona.cast import attempts, hits, race, table
from tests.rules.harness import ANN, BO, CY, GM, PRIVATE_THREAD

DAY = 86_400


def test_an_action_is_sealed_from_the_other_side_until_the_last_is_in():
    game = race("Mara, Goblin vs Tobin")
    line = game.post(ANN, "[parry]", hits(2, 5))
    assert [game.sees(member, line.declared.dice_audience) for member in (ANN, BO, CY)] == [
        True,
        False,
        False,
    ]
    assert (game.history(BO)[-1], attempts(game, BO)) == ("Mara has acted.", {})
    assert game.card(BO).status == "Waiting for Goblin and Tobin."
    assert "already acted" in game.refused(ANN, "[attack]")
    game.post(BO, "[attack Mara]", hits(3, 3))
    game.post(GM, "[attack]", hits(0, 2))
    assert (game.sees(CY, line.declared.dice_audience), game.tracks()["Mara"]) == (True, 5)


def test_a_house_rule_leaves_actions_open():
    game = table()
    game.rules({"rule-open-actions": "on"})
    line = game.post(GM, "[conflict Athletics + Physical: Mara vs Goblin] [attack]", hits(1, 2))
    assert game.sees(ANN, line.declared.dice_audience)


@pytest.mark.parametrize(("member", "tag"), [(GM, "[end: rain]"), (BO, "[flee]"), (BO, "[retire Tobin]")])
def test_any_ending_lifts_the_seal(member, tag):
    game = race()
    line = game.post(ANN, "[attack]", hits(2, 5))
    game.post(member, tag)
    assert game.sees(CY, line.declared.dice_audience)


def test_a_conflict_in_a_private_thread_is_unknown_outside_it():
    game = table()
    game.post(GM, "[conflict Athletics + Physical: Mara vs Tobin]", thread=PRIVATE_THREAD)
    assert (len(game.cards(ANN)), game.cards(BO), game.owed(BO)) == (1, [], [])
    assert game.refused(BO, "[attack #1]") == "No conflict #1 is going on."


def test_characters_join_change_target_and_flee():
    game = race()
    game.post(GM, "[join vs Mara as Goblin]")
    game.post(ANN, "[target Goblin] [attack]", hits(2, 5))
    game.post(GM, "[attack]", hits(1, 2))
    game.post(BO, "[flee]")
    assert game.tracks() == {"Mara": 5, "Tobin": 5, "Goblin": 2}
    assert game.card().status == "Waiting for Mara and Goblin."


def test_an_exchange_waits_for_pending_dice_and_goes_on_without_forfeited_ones():
    game = race()
    pending = game.post(ANN, "[attack]", pending=True)
    game.post(BO, "[attack]", hits(1, 3))
    assert game.card().status == "Waiting for the dice to fall."
    game.forfeit(pending)
    assert game.tracks() == {"Mara": 5, "Tobin": 5}


def test_dice_that_fall_after_the_end_are_kept_and_count_for_nothing():
    game = race()
    pending = game.post(ANN, "[attack]", pending=True)
    game.post(GM, "[end: rain]")
    game.open(pending, dice=hits(5, 5))
    assert (pending.roll.value, "change nothing" in pending.lapsed, game.tracks()["Tobin"]) == (5, True, 5)


def test_the_winner_states_the_consequence_and_the_conflict_leaves_the_state():
    game = race("Mara vs Tobin")
    game.post(BO, "[flee]")
    assert "winning side" in game.refused(BO, "[consequence: I get away]")
    game.post(ANN, "[consequence: he dies]")
    game.post(GM, "[reject #1: it was a footrace]")
    game.post(ANN, "[consequence: he buys lunch]")
    game.post(GM, "[confirm]")
    assert (game.card().status, game.card().over) == ("Mara wins. The consequence: he buys lunch", True)
    game.post(GM, "[session end]")
    assert (game.cards(), attempts(game), open_seals(game.table)) == ([], {}, set())


def test_a_standing_order_is_carried_out_at_each_deadline_until_its_limit():
    game = race()
    game.post(BO, "[order attack Mara until my stress is 2]")
    game.post(GM, "[deadline 2 days]")
    assert "standing order" not in "".join(game.history(ANN)[:-1])
    cards = [game.card(who) for who in (BO, ANN)]
    assert [any(f.orders for side in card.sides for f in side.fighters) for card in cards] == [True, False]
    game.post(ANN, "[attack]", hits(3, 5))
    assert game.wait(DAY) == []
    assert game.wait(DAY, hits(1, 3))[0].entries[0] == "Tobin has acted by standing order."
    assert game.tracks() == {"Mara": 5, "Tobin": 2}
    assert game.wait(2 * DAY)[0].entries == [
        "Mara and Tobin are overdue.",
        "Tobin's standing order can't be carried out now: attack Mara until stress is down to 2.",
    ]


def test_an_older_order_takes_over_when_a_newer_one_stops():
    game = race()
    game.post(BO, "[order flee] [order parry until stress 4]")
    game.post(GM, "[deadline 1 hour] [set Tobin stress 4: a stitch]")
    assert game.wait(3600)[0].entries[0] == "Tobin flees by standing order."


def test_only_the_site_posts_an_overdue_action():
    assert "The site posts this tag" in race().refused(ANN, "[overdue 2 #1]")


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("36 hours", 36),
        ("36h", 36),
        ("1 day 12 hours", 36),
        ("1 Day, 12 hrs", 36),
        ("1.5 days", 36),
        ("an hour and 30 mins", 1.5),
        ("1w 1d", 192),
    ],
)
def test_a_deadline_takes_hours_and_mixed_units(typed, hours):
    game = race()
    game.post(GM, f"[deadline {typed}]")
    assert game.card().due == game.time + hours * 3600
    assert game.wait(int(hours * 3600) - 1) == []
    assert game.wait(1)[0].entries == ["Mara and Tobin are overdue."]


@pytest.mark.parametrize("typed", ["2", "soon", "-1 day", "0 hours", "53 weeks", "2 months", "1 day 12"])
def test_any_other_deadline_is_refused(typed):
    assert "weeks" in race().refused(GM, f"[deadline {typed}]")
