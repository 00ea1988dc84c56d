from tests.rules.firan.cast import BREN, JOSILA, rows, table
from tests.rules.harness import ANN, BO, GM


def to_place(game, name):
    return {i.name: i.value for b in game.sheet(name).blocks if b.title == "To place" for i in b.lines}


def test_a_level_grants_exactly_what_the_formulas_add():
    game = table()
    game.post(GM, "[level up Josila]")
    each = {"Class levels": "1", "Skill points": "2", "Reputation and Health points": "1"}
    assert to_place(game, "Josila") == each | {"Attribute points": "1"}
    game.post(
        ANN, "[improve Charisma] [improve Noble] [improve gossip] [improve skill riding] [improve health]"
    )
    now = game.values("Josila")
    assert (now["Reputation"], now["Health"], now["gossip"], now["riding"]) == (15, 14, "+11", "+1")
    assert to_place(game, "Josila") == {}
    assert "Josila has 0 left" in game.refused(ANN, "[improve dancing]")
    game.post(GM, "[level up Josila]")
    assert to_place(game, "Josila") == each | {"Feats": "1"}


def test_a_player_asks_for_a_level_and_the_gm_approves_within_the_limits():
    game = table()
    game.post(ANN, "[level up]")
    assert game.values("Josila")["Level"] == "7"
    assert game.post(GM, "[approve Josila]").entries == ["Josila's sheet, approved: Level 7 → 8."]
    assert "You don't play Josila" in game.refused(BO, "[level up Josila]")


def test_improving_keeps_to_the_cap_and_an_invented_feat_waits_for_the_gm():
    game = table()
    game.post(GM, "[level up Josila]")
    assert "no skill can pass 3 + level: +11" in game.refused(ANN, "[improve gossip +2]")
    game.post(GM, "[level up Josila]")
    assert "already" in game.refused(ANN, "[improve feat propriety]")
    game.post(ANN, "[improve feat Long Memory]")
    assert "Long Memory" not in game.values("Josila")
    game.post(GM, "[approve Josila]")
    assert "Long Memory" in game.values("Josila")


def test_the_builder_places_new_points_at_once_but_moving_old_ones_waits():
    game = table()
    game.post(GM, "[level up Josila]")
    game.save(ANN, "character", {"attribute-strength": 0, "skill-6-value": 3}, "Josila")
    assert (game.values("Josila")["Strength"], game.values("Josila")["dancing"]) == ("+0", "+3")
    game.save(ANN, "character", {"attribute-dexterity": -1, "attribute-wisdom": 3}, "Josila")
    assert game.values("Josila")["Wisdom"] == "+2"


def test_level_twenty_is_the_last():
    game = table()
    game.npc("Hero", {"level-level": 20, **rows("class", {"Soldier": 20})})
    assert "the highest is 20" in game.refused(GM, "[level up Hero]")


def test_the_gms_starting_level_fills_the_builder_and_limits_it():
    game = table()
    game.rules({"group-starting-level": "5"})
    fields = {f.name: f.value for s in game.form(ANN, "character").sections for row in s.rows for f in row}
    assert fields["level-level"] == "5"
    assert game.form(ANN, "character", BREN).broken == ()
    assert game.form(ANN, "character", JOSILA).broken == ("Characters in this game start at level 5.",)
    game.post(GM, "[level up Bren]")
    assert game.form(BO, "character", character="Bren").broken == ()


def test_the_head_of_the_sheet_counts_the_points_left_to_place():
    game = table()
    assert "Points to place" not in game.values("Josila")
    game.post(GM, "[level up Josila]")
    assert game.values("Josila")["Points to place"] == 5


def test_a_skill_that_the_builder_also_suggests_is_still_the_same_skill():
    game = table()
    game.post(GM, "[level up Bren]")
    game.post(BO, "[improve skill Gossip]")
    game.save(BO, "character", {"skill-6-value": 2}, "Bren")
    assert game.values("Bren")["Gossip"] == "+2"
