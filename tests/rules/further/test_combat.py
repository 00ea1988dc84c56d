from rules.further.system import FurtherRules
from tests.rules.campaign import play_campaign
from tests.rules.further.cast import table
from tests.rules.harness import ANN, BO, GM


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
    game.post(GM, "[confirm]")
    assert game.card().over
    assert game.post(ANN, "[roll Pirate]", [1, 1, 1, 1]).roll.formula == "4d6"


def test_with_no_relevant_class_one_loss_defeats():
    assert exchange(fight("Ysolde with no class vs Brute"), [6], [3, 3, 1]) == {"Ysolde": 0, "Brute": 2}


def test_the_second_rollers_challenges_add_to_the_firsts_total():
    game = fight()
    game.post(GM, "[attack as Brute]", [1, 1, 1])
    game.post(ANN, '[attack -2 "fog"]', [2, 2, 2, 2, 3, 3])
    assert "Ysolde 8 against Brute 9" in game.card().status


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
    assert game.owed(ANN) == ["[lose Pirate #1 as Ysolde]", "[lose Cook #1 as Ysolde]"]
    game.post(ANN, "[lose Cook]")
    assert "hasn't lost a Pirate die" in game.refused(ANN, "[epic recover Pirate]")
    game.post(ANN, "[epic recover Cook]")
    assert (game.tracks()["Ysolde"], game.balance("Ysolde", "Epic Points")) == (4, 1)


def test_standing_orders_attack_and_choose_the_loss():
    game = fight("Ysolde vs Brute")
    game.post(ANN, "[order attack until my Class Dice are 3] [order lose Cook]")
    game.post(GM, "[deadline 1 day] [attack as Brute]", [6, 6, 6])
    game.wait(86_400, [1] * 5)
    game.wait(86_400)
    assert "Pirate 3 and Cook 0" in game.card().terms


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
    assert [trait.value for trait in game.folded(BO).conflicts[1].participants[1].traits] == [7]


def test_the_gm_can_set_anyones_dice():
    game = fight("Ysolde with no class vs Brute")
    game.post(GM, "[set Ysolde Class Dice to 3: a blessing] [set Brute Class Dice to 1: a curse]")
    assert exchange(game, [1, 1, 1, 1], [6, 6]) == {"Ysolde": 2, "Brute": 1}


BLANKS = {
    "CLASS": ["Pirate", "Cook", "Thug"],
    "WHAT HELPS": ["Wiry", "Cutlass", '2 "luck"'],
    "WHAT HINDERS": ["Greedy", '"fog"'],
    "WHAT": ["Pirate", "epic", "levels"],
    "ACTION": ["attack", "lose Cook", "flee"],
}
OPENERS = [
    "[combat NAME vs NAME]",
    "[combat NAME with no class, NAME vs NAME]",
    "[combat NAME vs NAME vs NAME]",
]


def test_generated_campaigns_keep_every_promise_and_use_every_verb():
    verbs = set()
    for seed in range(8):
        game = table()
        game.post(GM, "[award Ysolde 9 epic] [award Pell 9 epic] [award Pell 3 levels]")
        verbs |= play_campaign(game, seed, steps=200, blanks=BLANKS, openers=OPENERS)
    assert verbs >= {*FurtherRules.verbs, "join", "flee", "order", "confirm", "void"}
