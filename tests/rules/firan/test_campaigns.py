import pytest

from rules.firan.state import ATTRIBUTES
from tests.rules.campaign import play_campaign
from tests.rules.firan.cast import BREN, table
from tests.rules.harness import CY
from tests.rules.pages import examples, run_example

BLANKS = {
    "ATTRIBUTE": ATTRIBUTES,
    "ATTRIBUTE + SKILL": ["Wisdom", "Strength +2"],
    "DIFFICULTY": ["+5", "0"],
    "STAKES": ["the letter"],
    "AMOUNT": ["3", "1d6", "margin"],
    "COMMAND": ['"kneel"'],
    "LASTING": ["", "damage", "permanent"],
    "GOAL": ["the letter"],
    "INTENT": ["", "", "harmless", "flee"],
    "TARGET": ["Josila", "Bren", "Wren", "Cutpurse"],
    "WHAT": ["Health", "Reputation", "Charisma", "Physical Damage", "Level"],
}
OPENERS = [
    f"[contest {kind.format(sides)}: STAKES]"
    for sides in ("NAME vs NAME", "NAME, NAME vs NAME +2", "NAME vs NAME vs NAME")
    for kind in ("{}", "social {} for AMOUNT ongoing", "physical {} ongoing", "physical {} for 4 permanent")
]


@pytest.mark.parametrize("seed", range(6))
def test_a_generated_campaign_keeps_every_promise(seed):
    game = table()
    game.character(CY, "Wren", BREN)
    if seed % 4 == 0:
        game.rules({"rule-open-actions": "on"})
    assert len(play_campaign(game, seed, blanks=BLANKS, openers=OPENERS)) > 15


@pytest.mark.parametrize("example", examples("firan.md"), ids=lambda example: example[:40])
def test_the_docs_examples_play_as_written(example):
    run_example(table(), example)
