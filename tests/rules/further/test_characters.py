import pytest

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


@pytest.mark.parametrize(
    ("typed", "name", "value"),
    [
        ("Pirate 4", "Pirate", "4"),
        ("Pirate +1", "Pirate", "4"),
        ("up: Pirate", "Pirate", "4"),
        ("class Diver", "Diver", "1"),
        ("edge: Fearless", "Fearless", ""),
    ],
)
def test_a_level_is_read_as_people_write_it(typed, name, value):
    game = table()
    game.post(GM, "[award Ysolde a level]")
    game.post(ANN, f"[level {typed}]")
    assert game.values("Ysolde")[name] == value


def test_a_doubtful_level_is_refused_with_what_it_could_mean():
    assert "[level new class Diver] or [level new edge Diver]" in table().refused(ANN, "[level Diver]")
    assert "[level Pirate as Ysolde] or" in table().refused(GM, "[level Pirat as Ysolde]")
    assert "Pirate goes to 4" in table().refused(ANN, "[level Pirate 6]")


@pytest.mark.parametrize("whom", ["everyone", "the party", "Ysolde, Pell", "Pell and Ysolde and Pell"])
def test_one_tag_awards_the_whole_party(whom):
    game = table()
    game.post(GM, f"[award {whom} 2 levels]")
    game.post(GM, f"[take {whom} 1 level: a slip]")
    assert [game.balance(name, "Levels") for name in ("Ysolde", "Pell", "Brute")] == [1, 1, 0]


def test_a_shared_award_leaves_out_hidden_sheets_and_is_the_gms():
    assert "Brute has a hidden sheet" in table().refused(GM, "[award Ysolde, Brute 1 epic]")
    assert "GM" in table().refused(ANN, "[award everyone 1 epic]")


def test_gear_gained_in_play_waits_for_the_gm_and_breaks_no_limit():
    game = table()
    assert game.post(ANN, "[gear Grapnel: climbing]").entries == [
        "Ysolde asks the GM to approve a change: added gear Grapnel (Effect: climbing)."
    ]
    asked = next(offer.label for offer in game.offers(GM) if offer.owed)
    assert asked == "Approve Ysolde's change: added gear Grapnel (Effect: climbing)"
    assert "Grapnel" in game.refused(ANN, "[roll Grapnel]")
    game.post(GM, "[approve Ysolde]")
    assert game.post(ANN, "[roll Grapnel + Dirk]", [1, 1, 4]).roll.value == 4
    assert game.form(ANN, "character", {}, "Ysolde").broken == ()
    game.post(ANN, "[drop Grapnel]")
    assert "Grapnel" not in game.values("Ysolde")


@pytest.mark.parametrize(
    ("answers", "error"),
    [
        ({"descriptor-body": "greedy"}, "“Greedy” is on the sheet twice"),
        ({"descriptor-mind": "Wiry"}, "“Wiry” is on the sheet twice"),
        ({"descriptor-body": """6'2" and strong"""}, "can't be named in a tag"),
    ],
)
def test_the_builder_refuses_what_no_roll_could_name(answers, error):
    (found,) = table().form(ANN, "character", answers, "Ysolde").errors
    assert error in found


def test_gear_gained_in_play_cannot_take_a_descriptors_name():
    assert "already has “wiry”" in table().refused(ANN, "[gear wiry]")


def test_renaming_an_earned_edge_or_piece_of_gear_keeps_the_sheet_legal():
    game = table()
    game.post(GM, "[award Ysolde 1 level] [gear Grapnel as Ysolde: climbing]")
    game.post(ANN, "[level new edge Keen Eye]")
    renamed = {"edge-2-name": "Hawk Eye", "gear-3-name": "Hook"}
    assert game.form(ANN, "character", renamed, "Ysolde").broken == ()
    game.save(ANN, "character", renamed, "Ysolde")
    assert "Keen Eye renamed Hawk Eye; Grapnel renamed Hook" in game.post(GM, "[approve Ysolde]").entries[-1]
    assert game.post(ANN, "[roll Hawk Eye + Hook]", [1, 1, 6]).roll.value == 6


def test_a_class_that_is_renamed_in_mid_combat_keeps_its_dice():
    game = table()
    game.post(GM, "[combat Ysolde with Pirate vs Brute]")
    game.save(GM, "character", {"class-1-name": "Privateer"}, "Ysolde")
    assert game.card().terms == "Ysolde has Privateer 3."
    assert game.post(ANN, "[attack Brute + Privateer]", [1] * 4).says.endswith("one die, Privateer +3.")


def test_a_void_gives_back_the_epic_point_and_the_reroll():
    game = table()
    game.post(GM, "[award Ysolde 1 epic]")
    game.post(ANN, "[roll Cook]", [1, 3])
    game.post(ANN, "[reroll 1]", [6])
    game.post(ANN, "[roll Cook]", [1, 1])
    assert "Without roll 2, Ysolde's roll 1 is 3: failure." in game.post(GM, "[void 2: no]").entries
    assert game.balance("Ysolde", "Epic Points") == 1
