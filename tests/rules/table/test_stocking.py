import pytest

from rules.refusal import Refused
from rules.table.items.pack import MOST_KINDS
from rules.table.items.showing import shown_pack
from rules.table.items.stocking import Carried, stock_pack
from tests.rules.campaign import check_no_wording_is_stored, check_views
from tests.rules.harness import ANN, BO, GM, MEMBERS, Game


@pytest.fixture
def game():
    game = Game("freeform")
    game.character(ANN, "Mara", {})
    game.character(BO, "Tobin", {})
    return game


def stock(game, member, name, *gear):
    return game.give(
        member, lambda scene: stock_pack(scene, game.id(name), [Carried(*each) for each in gear])
    )


def pack(game, name, member=GM):
    return {item.name: item.count for item in shown_pack(game.scene(member), game.id(name)).items}


def test_a_file_fills_a_pack_and_a_later_one_doubles_nothing(game):
    stock(game, ANN, "Mara", ("Torch", 2), ("gp", 15), ("torches", 3), ('Pole [10"]', 1), ("Net", 0))
    assert pack(game, "Mara") == {"gold": 15, "Pole (10'')": 1, "Torch": 5}
    line = stock(game, ANN, "Mara", ("Torch", 5), ("Gold", 40), ("Lute",))
    assert pack(game, "Mara") == {"gold": 40, "Lute": 1, "Torch": 5}
    assert line.entries == [
        "Mara: gold up from 15 to 40 (from the character's file).",
        "Mara: Lute up from 0 to 1 (from the character's file).",
        "Mara: Pole (10'') down from 1 to 0 (from the character's file).",
    ]
    for member in MEMBERS:
        check_views(game, member)
    check_no_wording_is_stored(game)


def test_only_its_player_or_a_gm_stocks_a_pack_and_only_so_far(game):
    with pytest.raises(Refused, match="You don't play Mara"):
        stock(game, BO, "Mara", ("Torch",))
    stock(game, GM, "Mara", *((f"Gem {n}",) for n in range(MOST_KINDS)))
    assert len(pack(game, "Mara")) == MOST_KINDS
    with pytest.raises(Refused, match="500 kinds"):
        stock(game, ANN, "Mara", *((f"Gem {n}",) for n in range(MOST_KINDS + 1)))
