from tests.rules.further.cast import YSOLDE, table
from tests.rules.harness import ANN, CY, GM


def test_the_builder_names_every_broken_limit_at_once():
    answers = {"class-1-value": 10, "descriptor-mind": "", "edge-2-name": "Lucky", "gear-3-name": "Rope"}
    form = table().form(CY, "character", YSOLDE | {"name": "Rook"} | answers)
    assert form.broken == (
        "Class Dice: 11 placed, and the limit is 10.",
        "A character needs a Mind descriptor.",
        "Edges and Flaws come in pairs, one pair at least. This sheet has 2 Edges and 1 Flaw.",
        "A character starts with 2 pieces of Gear at most. More comes in play.",
    )


def test_a_level_buys_a_class_die_or_an_edge_that_needs_no_flaw():
    game = table()
    assert "no level to take" in game.refused(ANN, "[level Pirate]")
    game.post(GM, "[award Ysolde 9 levels]")
    game.post(ANN, "[level new edge Fearless] [level new class Diver]" + " [level pirate]" * 7)
    values = game.values("Ysolde")
    assert (values["Pirate"], values["Diver"], values["Levels"], "Fearless" in values) == ("10", "1", 0, True)
    assert game.form(ANN, "character", {}, "Ysolde").broken == ()


def test_gear_gained_in_play_waits_for_the_gm_and_breaks_no_limit():
    game = table()
    game.post(ANN, "[gear Grapnel: climbing]")
    assert "Grapnel" in game.refused(ANN, "[roll Grapnel]")
    game.post(GM, "[approve Ysolde]")
    assert game.post(ANN, "[roll Grapnel + Dirk]", [1, 1, 4]).roll.value == 4
    assert game.form(ANN, "character", {}, "Ysolde").broken == ()
    game.post(ANN, "[drop Grapnel]")
    assert "Grapnel" not in game.values("Ysolde")
