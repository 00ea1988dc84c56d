import pytest

from rules.fursona.character import ABILITIES
from tests.rules.campaign import play_campaign
from tests.rules.fursona.cast import TOBIN, table
from tests.rules.harness import CY, GM

BLANKS = {
    "SKILL": ["Athletics", "Observe"],
    "ABILITY": ABILITIES,
    "WHAT": ["Athletics", "Physical", "tokens"],
    "ACTION": ["attack", "attack until my stress is 2", "parry", "flee", "concede"],
}
OPENERS = [
    f"[conflict SKILL + ABILITY: {sides}]"
    for sides in ("NAME vs NAME", "NAME, NAME vs NAME +1", "NAME vs NAME vs NAME")
]


def campaign(seed):
    game = table(optional=seed % 4 > 0)
    game.character(CY, "Wren", TOBIN)
    if seed % 4:
        game.post(GM, "[award Mara 30 exp] [award Wren 30 exp]")
    if seed % 5 == 0:
        game.rules({"rule-open-actions": "on"})
    return play_campaign(game, seed, blanks=BLANKS, openers=OPENERS)


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_campaign_keeps_every_promise(seed):
    assert len(campaign(seed)) > 15
