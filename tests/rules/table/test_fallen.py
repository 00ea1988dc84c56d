"""The NPCs that a fight leaves down, in each system."""

import pytest

from rules.table.characters.fallen import fallen_npcs
from tests.rules.harness import ANN, GM
from tests.rules.table.test_ready_made import game_of, offered

ORDER = "[initiative: a brawl] [place Hero at 9: first] [place Rat at 5: next] [place Ox at 3: last]"
# Each system's fight, and what fells the Rat and heals it.
FIGHTS = {
    "fursona": ("[conflict Dodge + Physical: Hero vs Rat, Ox]", "[set Rat stress 0: a fall]", ""),
    "further": ("[combat Hero vs Rat, Ox]", "[set Rat Class Dice to 0: a fall]", ""),
    "firan": (
        "[contest ongoing physical Hero vs Rat, Ox for 1]",
        "[award Rat 40 physical damage]",
        "[set Rat Physical Damage 0: mended]",
    ),
    "5e": (ORDER, "[damage Rat 9]", "[heal Rat 1]"),
    "freeform": (ORDER, "[damage Rat 9]", "[heal Rat 1]"),
}


def with_cast(name):
    game = game_of(name)
    if name == "freeform":
        game.rules({"rule-add-the-d20-sheet": "on"})
    game.character(
        ANN, "Hero", next((each.answers | {"name": "Hero"} for each in offered(game).values()), {})
    )
    for npc in ("Rat", "Ox"):
        game.npc(npc, {"counter-hp": 9} if name in ("5e", "freeform") else {})
    return game


def fallen(game, member=GM):
    return [game.spell(game.table.name(each)) for each in fallen_npcs(game.scene(member))]


@pytest.mark.parametrize("name", FIGHTS)
def test_the_fallen_are_put_aside_when_the_fight_ends_until_they_are_healed_or_fight_again(name):
    game, (fight, fell, heal) = with_cast(name), FIGHTS[name]
    game.post(GM, f"[session start] {fight}")
    game.post(GM, fell)
    assert fallen(game) == []
    game.post(GM, "[end: the rest flee]")
    assert (fallen(game), fallen(game, ANN)) == (["Rat"], [])
    game.post(GM, "[session end] [session start]")
    assert fallen(game) == ["Rat"], "the fight itself may be forgotten by now"
    game.post(GM, heal or fight)
    assert fallen(game) == []
    if not heal:
        game.post(GM, "[end: a truce] [session end]")
        assert fallen(game) == []


def test_the_loser_of_an_argument_has_not_fallen():
    game = with_cast("fursona")
    game.post(GM, "[conflict Persuade + Social: Hero vs Rat, Ox] [set Rat stress 0: speechless]")
    game.post(GM, "[end: dinner]")
    assert fallen(game) == []
