from tests.rules.freeform.cast import add_field, edit, row_of, table
from tests.rules.harness import ANN, BO, CY, GM


def test_a_renamed_field_keeps_its_values_and_its_place():
    game = table()
    game.post(GM, "[damage Mara 4]")
    edit(game, ANN, "Mara", Athletics=6)
    game.rules(
        {
            f"{row_of(game, 'counter', 'HP')}-name": "Vigour",
            f"{row_of(game, 'number', 'Athletics')}-name": "Brawn",
        }
    )
    assert game.post(BO, "[damage Mara 1]").entries == ["Mara: Vigour down from 20 to 19 (damage)."]
    assert game.values("Mara")["Brawn"] == "+5"
    game.post(GM, "[approve Mara]")
    assert game.values("Mara")["Brawn"] == "+6"
    assert not {"HP", "Athletics"} & game.values("Mara").keys()


def test_a_removed_field_stays_with_those_who_had_it_and_can_come_back():
    game = table()
    game.post(ANN, "[restore Gold 30]")
    edit(game, GM, "Mara", Class="Knight")
    gone = {"counter": "Gold", "number": "Athletics", "text": "Class"}
    game.rules({f"{row_of(game, sort, name)}-name": "" for sort, name in gone.items()})
    edit(game, GM, "Mara", Level=4)
    assert [game.values("Mara")[name] for name in gone.values()] == [30, "5", "Knight"]
    assert "Athletics" not in game.values("Tobin")
    add_field(game, "counter", "gold")
    add_field(game, "number", "ATHLETICS")
    assert (game.values("Mara")["gold"], game.values("Mara")["ATHLETICS"]) == (30, "+5")


def test_adding_the_d20_sheet_again_changes_nothing():
    game = table()
    assert game.rules({"rule-add-the-d20-sheet": "on"}).facts == []


def test_an_own_number_cannot_take_a_template_name():
    form = table().form(ANN, "character", {"number-1-name": "strength", "number-1-value": 9}, "Mara")
    assert form.errors == ("Number 1: “strength” is listed twice.",)


def test_a_sheet_that_is_still_waiting_follows_the_template_too():
    game = table()
    game.save(CY, "character", {"name": "Wren", "number-level": 2, "private-text-secrets": "a spy"})
    edit(game, GM, "Wren", **{"GM's notes": "doomed"})
    levels = {("text", "GM's notes"): "everyone", ("text", "Secrets"): "GMs only"}
    game.rules({f"{row_of(game, *field)}-seen-by": level for field, level in levels.items()})
    game.post(GM, "[approve Wren]")
    assert (game.values("Wren", BO)["GM's notes"], game.values("Wren")["Secrets"]) == ("doomed", "a spy")
    assert (game.values("Wren", CY)["Level"], "Secrets" in game.values("Wren", CY)) == ("2", False)
