import pytest

from rules.table.conflicts.state import held_conflicts
from tests.rules.further.cast import YSOLDE, table
from tests.rules.harness import ANN, BO, CY, GM


def fight(sides="Ysolde with Pirate vs Brute"):
    game = table()
    game.post(GM, f"[award Ysolde 2 epic] [combat {sides}]")
    return game


def exchange(game, ysolde, brute, tag="[attack]"):
    game.post(ANN, tag, ysolde)
    game.post(GM, "[attack as Brute]", brute)
    return game.tracks()


def test_the_lower_sum_loses_a_die_until_defeat_and_the_dice_then_return():
    game = fight()
    assert exchange(game, [1, 1, 1, 1], [2, 2, 1]) == {"Ysolde": 2, "Brute": 2}
    assert game.post(ANN, "[roll Pirate]", [1, 1, 1]).roll.formula == "3d6"
    assert exchange(game, [2, 2, 2], [2, 2, 2]) == {"Ysolde": 2, "Brute": 2}
    assert exchange(game, [6, 6, 6], [1, 1, 1]) == {"Ysolde": 2, "Brute": 1}
    assert exchange(game, [6, 6, 6], [1, 1]) == {"Ysolde": 2, "Brute": 0}
    game.post(ANN, "[consequence: he peels potatoes]")
    assert game.card().over
    assert game.post(ANN, "[roll Pirate]", [1, 1, 1, 1]).roll.formula == "4d6"


def test_with_no_relevant_class_one_loss_defeats():
    assert exchange(fight("Ysolde with no class vs Brute"), [6], [3, 3, 1]) == {"Ysolde": 0, "Brute": 2}


def test_the_second_rollers_challenges_add_to_the_firsts_total():
    game = fight()
    game.post(GM, "[attack as Brute]", [1, 1, 1])
    game.post(ANN, '[attack -2 "fog"]', [2, 2, 2, 2, 3, 3])
    assert "Ysolde with 8 against Brute with 9 (3 before Challenges)" in game.card().status


def test_by_house_rule_the_highest_die_decides():
    game = fight()
    game.rules({"rule-highest-die-in-combat": "on"})
    assert exchange(game, [5, 5, 5, 5], [6, 1, 1]) == {"Ysolde": 2, "Brute": 2}


def test_one_roll_counts_in_every_pairing():
    game = fight("Ysolde with Pirate, Pell with Sailor vs Brute")
    game.post(BO, "[attack]", [6, 6])
    game.post(ANN, "[attack]", [6, 6, 6, 6])
    assert "Name the target" in game.refused(GM, "[attack as Brute]")
    game.post(GM, "[attack Pell as Brute]", [1, 1, 1])
    assert game.tracks() == {"Ysolde": 3, "Pell": 1, "Brute": 0}


def test_a_reroll_settles_the_exchange_again_even_after_a_defeat():
    game = fight("Ysolde with Cook vs Brute")
    assert exchange(game, [1, 2], [1, 1, 2]) == {"Ysolde": 0, "Brute": 2}
    assert "fight is over" in game.refused(ANN, "[epic recover Cook]")
    game.post(ANN, "[epic reroll 1]", [6])
    assert game.tracks() == {"Ysolde": 1, "Brute": 1}


def test_the_loser_chooses_the_class_and_an_epic_point_recovers_it():
    game = fight("Ysolde vs Brute")
    exchange(game, [1] * 5, [6, 6, 6])
    assert game.owed(ANN)[:2] == ["[lose Pirate #1 as Ysolde]", "[lose Cook #1 as Ysolde]"]
    game.post(ANN, "[lose Cook]")
    assert "has lost no Pirate die" in game.refused(ANN, "[epic recover Pirate]")
    game.post(ANN, "[recover Cook]")
    assert (game.tracks()["Ysolde"], game.balance("Ysolde", "Epic Points")) == (4, 1)


def test_standing_orders_attack_and_choose_the_loss():
    game = fight("Ysolde vs Brute")
    game.post(ANN, "[order attack until my Class Dice are 3] [order lose Cook]")
    game.post(GM, "[deadline 1 day] [attack as Brute]", [6, 6, 6])
    game.wait(86_400, [1] * 5)
    assert "Pirate 3 and Cook 0" in game.card().terms


def test_an_order_to_attack_takes_its_losses_from_the_smallest_class_and_fights_on():
    game = fight("Ysolde vs Brute")
    game.post(ANN, "[order attack with Cutlass until I have 2 dice left]")
    game.post(GM, "[deadline 1 day] [attack as Brute]", [6, 6, 6])
    game.wait(86_400, [1] * 6)
    assert "Pirate 3 and Cook 0" in game.card().terms
    assert game.wait(86_399) == []
    assert game.wait(1, [1] * 5)[0].roll.value == 5


@pytest.mark.parametrize(
    "orders", ["[order lose Pirate] [order attack]", "[order attack] [order lose Pirate]"]
)
def test_an_order_to_lose_outranks_the_smallest_class(orders):
    game = fight("Ysolde vs Brute")
    exchange(game, [1] * 5, [6, 6, 6])
    game.post(ANN, orders)
    game.post(GM, "[deadline 1 day]")
    assert game.wait(86_399) == [], "Someone who rolled for themselves has the whole time to choose"
    lost, attacked, _ = game.wait(1, [1] * 4)
    assert "Pirate 2 and Cook 1" in game.card().terms
    assert (lost.move.rolls, attacked.roll.formula) == (0, "4d6")


def test_an_order_to_lose_from_a_class_that_has_run_out_moves_on_to_another():
    game = table()
    game.character(CY, "Rook", YSOLDE | {"class-3-name": "Diver", "class-3-value": 2})
    game.post(GM, "[combat Rook vs Brute] [deadline 1 day]")
    game.post(CY, "[order lose Cook]")
    for dice in (7, 6):
        game.post(CY, "[attack]", [1] * dice)
        game.post(GM, "[attack as Brute]", [6, 6, 6])
        game.wait(86_400)
    assert "Pirate 3, Cook 0 and Diver 1" in game.card().terms


def test_each_pairing_and_each_loss_has_a_line_of_its_own():
    game = fight("Ysolde, Pell vs Brute")
    game.post(ANN, "[attack]", [6] * 5)
    game.post(BO, "[attack]", [1] * 3)
    told = game.post(GM, "[attack Ysolde as Brute]", [2] * 3).entries[-1]
    pairings = [
        "Ysolde with 30 against Brute with 6: Brute loses a Class Die.",
        "Pell with 3 against Brute with 6: Pell loses a Class Die.",
    ]
    choice = "Pell must choose the class that loses a die."
    losses = ["Pell: Class Dice down from 2 to 1.", "Brute: Class Dice down from 2 to 1."]
    assert told.splitlines() == ["The dice are in.", *pairings, *losses, choice]
    assert game.card().status.splitlines() == [*pairings, f"{choice} Waiting for Ysolde, Pell and Brute."]


def test_an_exchange_is_told_once_and_the_consequence_only_says_who_won():
    game = fight("Ysolde vs Brute")
    exchange(game, [1] * 5, [6, 6, 6])
    assert game.post(ANN, "[lose Cook]").entries == ["Ysolde gives up one Cook die."]
    exchange(game, [6] * 4, [1] * 3)
    exchange(game, [6] * 4, [1] * 2)
    told = game.post(GM, "[confirm: he peels potatoes]").entries
    assert told == ["Ysolde wins. The consequence: he peels potatoes"] == [game.card().status]
    assert sum("Ysolde with 24 against Brute with 2:" in entry for entry in game.history()) == 1


def test_two_exchanges_that_go_alike_are_both_told():
    game = fight()
    for _ in range(2):
        exchange(game, [1, 1, 2, 2], [2, 2, 2])
    assert sum("Ysolde with 6 against Brute with 6: a tie" in entry for entry in game.history()) == 2


@pytest.mark.parametrize(
    "tag",
    [
        "[attack with Cutlass]",
        "[attack Cutlass]",
        "[attack Brute with Cutlass]",
        "[attack Brute, Cutlass]",
        "[attack Brute using Pirate and Cutlass]",
    ],
)
def test_an_attack_is_read_as_people_write_it(tag):
    assert fight().post(ANN, tag, [1] * 5).says.endswith("against Brute: one die, Pirate +3, Cutlass +1.")


def test_an_attack_with_an_irrelevant_class_or_at_nobody_known_is_refused():
    assert "fixed as the combat began" in fight().refused(ANN, "[attack + Cook]")
    assert "[attack Brute]" in fight().refused(ANN, "[attack Brut]")


@pytest.mark.parametrize("joiner", [" +", ",", " and"])
def test_relevant_classes_and_allies_can_share_a_joining_word(joiner):
    assert fight(f"Ysolde with Pirate{joiner} Cook and Pell with Sailor vs Brute").tracks() == {
        "Ysolde": 4,
        "Pell": 1,
        "Brute": 2,
    }


def test_a_reroll_is_offered_beside_the_loss_that_would_close_it():
    game = fight("Ysolde vs Brute")
    exchange(game, [1, 1, 1, 1, 2], [2, 2, 3])
    offers = [offer for offer in game.offers(ANN) if offer.tag.startswith(("[lose", "[reroll"))]
    assert [offer.group for offer in offers] == ["Ysolde in combat #1"] * 3
    game.post(ANN, "[reroll 1]", [6])
    assert game.tracks() == {"Ysolde": 4, "Brute": 1}


def test_a_secret_attack_keeps_its_total_and_an_npc_its_classes():
    game = fight()
    exchange(game, [6, 6, 6, 5], [1, 1, 1], "[secret attack]")
    seen = " ".join([*game.history(BO), game.card(BO).status, game.card(BO).terms])
    assert "Brute loses a Class Die" in seen
    assert "23" not in seen
    assert "Thug" not in seen


def test_a_hidden_npc_shows_only_the_total_of_its_classes():
    game = table()
    game.npc("Ogre", {"class-1-name": "Thug", "class-1-value": 2, "class-2-name": "Poet", "class-2-value": 5})
    game.post(GM, "[combat Ysolde vs Ogre]")
    (combat,) = held_conflicts(game.audit(BO)[1])
    assert list(combat.participants[1].entrance.classes.values()) == [7]
    assert not game.sees(BO, game.lines[-1].declared.command_audience)


def test_the_gm_can_set_anyones_dice():
    game = fight("Ysolde with no class vs Brute")
    game.post(GM, "[set Ysolde Class Dice to 3: a blessing] [set Brute Class Dice to 1: a curse]")
    assert exchange(game, [1, 1, 1, 1], [6, 6]) == {"Ysolde": 2, "Brute": 1}


def test_nobody_waits_while_another_chooses_a_lost_die():
    game = fight("Ysolde vs Brute")
    exchange(game, [1] * 5, [6, 6, 6])
    game.post(GM, "[attack as Brute]", [1, 1, 1])
    assert game.card().status.endswith("must choose the class that loses a die. Waiting for Ysolde.")
    assert "Choose the Class Die" in game.refused(ANN, "[attack]")
    assert game.post(ANN, "[lose Cook] [attack]", [6] * 4).roll.formula == "4d6"
    assert game.tracks() == {"Ysolde": 3, "Brute": 1}


def test_the_loser_can_still_reroll_after_the_winner_has_attacked_again():
    game = fight("Ysolde vs Brute")
    exchange(game, [1, 1, 1, 1, 2], [2, 2, 3])
    game.post(GM, "[attack as Brute]", [1, 1, 1])
    game.post(ANN, "[reroll 2]", [3])
    assert game.post(ANN, "[attack]", [6] * 5).roll.formula == "5d6"
    assert game.tracks() == {"Ysolde": 4, "Brute": 1}
