import pytest

from rules.freeform.counters import counters_of
from tests.rules.campaign import play_campaign
from tests.rules.freeform.cast import TOBIN, secretive, table
from tests.rules.harness import CY, GM

BLANKS = {
    "AMOUNT": ["1", "3", "2d6+1", "1d4-2"],
    "WHAT": ["Strength", "HP", "Slots", "Luck", "Doom"],
    "CHECK": ["Stealth", "Longsword"],
    "LIMIT": ["HP 5", "20", "Slots 1"],
}
OPENERS = ["[initiative]", "[initiative NAME, NAME, NAME]", "[initiative] [deadline 1 hour]"]


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_campaign_keeps_every_promise(seed):
    game = secretive() if seed % 2 else table()
    game.character(CY, "Wren", TOBIN)
    assert len(play_campaign(game, seed, steps=120, blanks=BLANKS, openers=OPENERS)) > 15
    counters = [counter for holder in game.state.characters for counter in counters_of(game.state, holder)]
    assert all(0 <= counter.now(game.state) <= (counter.most or 10**9) for counter in counters)
    for card in game.cards():
        if not card.over:
            game.post(GM, f"[end #{card.id}]")
    assert all(card.over for card in game.cards())
