import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from rules.dice.scripted import Scripted
from rules.further import dice
from tests.rules.further.cast import table
from tests.rules.harness import ANN, GM, Game
from tests.rules.pages import examples, run_example

ODDS = [
    json.loads(line) for line in (Path(__file__).parents[1] / "cases/odds.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize(
    "case", [case for case in ODDS if case["system"] == "further"], ids=lambda case: case["text"]
)
def test_the_odds_match_by_enumeration(case):
    count = int(case["text"][0])
    attempt = Game("further").post(ANN, f"[roll {case['text']}]", [1] * count).move.step.attempt
    values = Counter(
        dice.throw(attempt, Scripted(faces))[1].value for faces in product(range(1, 7), repeat=count)
    )
    assert {str(value): round(times / 6**count, 7) for value, times in values.items()} == case["chances"]


@pytest.mark.parametrize("example", examples("further.md"))
def test_the_docs_examples_hold(example):
    run_example(table(), example)


def test_two_net_advantages_take_the_best_by_outcome_or_by_house_rule_by_number():
    game = table()
    assert game.post(ANN, "[roll Cook + Wiry]", [5, 3, 2]).roll.outcome == "2: success, but a Cost"
    game.rules({"rule-best-by-number": "on"})
    assert game.post(ANN, "[roll Cook + Wiry]", [5, 3, 2]).roll.outcome == "5: failure, but a Bonus"


@pytest.mark.parametrize(
    ("tag", "faces", "value"),
    [
        ('[roll Pirate -3 "storm"]', [3], 3),
        ("[roll sea legs - Pirate]", [6, 2, 4], 2),
        ("[roll Cutlass - Dirk]", [4], 4),
        ("[roll + Greedy]", [5, 2], 2),
        ("[roll “a fair wind” − greedy + WIRY]", [1, 3], 3),
    ],
)
def test_advantages_and_challenges_cancel(tag, faces, value):
    assert table().post(ANN, tag, faces).roll.value == value


@pytest.mark.parametrize(
    ("tag", "reason"),
    [
        ("[roll Pirat]", "Did you mean “Pirate”?"),
        ("[roll Greedy]", "[roll - Greedy] or [roll + Greedy]"),
        ("[roll Wiry + Wiry]", "named twice"),
        ("[roll Cook + epic]", "too few Epic Points"),
        ("[roll 3d6 vs 4]", "[roll sum 3d6 vs 4]"),
        ("[roll 3d6+1]", "[roll 4d6]"),
        ("[roll Cook +999]", "100 Advantages"),
        ("[roll Cook vs Brute]", "is a combat"),
    ],
)
def test_a_doubtful_action_is_refused_with_its_reason(tag, reason):
    assert reason in table().refused(ANN, tag)


def test_epic_points_buy_an_advantage_and_rerolls_of_the_latest_roll():
    game = table()
    game.post(GM, "[award Ysolde 3 epic points]")
    game.post(ANN, "[roll epic - Greedy - Cook]", [3, 4])
    assert "[epic reroll 3] or [epic reroll 4]" in game.refused(ANN, "[epic reroll 5]")
    assert "5: failure" in game.post(ANN, "[epic reroll 3]", [5]).entries[-1]
    assert "4: success" in game.post(ANN, "[epic reroll 5]", [6]).entries[-1]
    assert game.balance("Ysolde", "Epic Points") == 0
