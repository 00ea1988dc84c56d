import pytest

from tests.rules.firan.cast import BREN, JOSILA, rows, table
from tests.rules.harness import ANN, BO, CY, GM, Game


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
    assert game.post(GM, "[approve Josila]").entries == ["Josila's sheet, approved: Level from 7 to 8."]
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


@pytest.mark.parametrize(
    "placed", ["Charisma", "Wisdom", "health", "Noble", "class Guard", "gossip", "skill riding"]
)
def test_writing_a_friend_needs_no_approval_once_a_point_is_placed(placed):
    game = table()
    game.post(GM, "[level up Josila]")
    game.post(ANN, f"[improve {placed}]")
    saved = game.save(ANN, "character", {"story-friend": "Mira"}, "Josila")
    assert saved.entries == ["Josila's sheet, edited: Friend rewritten."]


@pytest.mark.parametrize(
    ("row", "old"),
    [
        ("skill-7-name", "gossip"),
        ("skill-8-name", "etiquette"),
        ("class-2-name", "Healer"),
        ("feat-1-name", "Gossip Network"),
    ],
)
def test_typing_over_a_name_moves_no_points_until_the_gm_approves(row, old):
    game = table()
    had = game.values("Josila")[old]
    game.save(ANN, "character", {row: "Swordplay"}, "Josila")
    assert (game.values("Josila")[old], "Swordplay" in game.values("Josila")) == (had, False)
    game.post(GM, "[approve Josila]")
    assert (game.values("Josila")["Swordplay"], old in game.values("Josila")) == (had, False)


def test_a_renamed_skill_is_rolled_and_improved_by_its_new_name_alone():
    game = table()
    game.character(CY, "Wren", JOSILA)
    game.save(GM, "character", {"skill-7-name": "rumour"}, "Josila")
    game.post(GM, "[level up Josila]")
    game.post(ANN, "[improve rumour]")
    assert "rumour +11" in game.post(ANN, "[roll Cha + rumour vs 0]", [9, 1]).says
    assert "gossip +0" in game.post(ANN, "[roll Cha + gossip vs 0]", [9, 1]).says


def test_renaming_a_catalogues_skill_keeps_sheets_legal_and_rolls_right():
    game = Game("firan")
    game.rules(
        rows("skill", dict.fromkeys(("combat/sword", "intimidation", "athletics", "streetwise", "riding"), 0))
    )
    game.character(BO, "Bren", BREN)
    game.rules({"skill-5-name": "horsemanship"})
    assert game.form(BO, "character", character="Bren").broken == ()
    assert "horsemanship +6" in game.post(BO, "[roll Dex + horsemanship vs 0]", [9, 1]).says
    game.save(BO, "character", {"story-friend": "Mira"}, "Bren")
    assert game.values("Bren")["Friend"] == "Mira"


def test_editing_the_status_out_of_a_request_to_step_down_does_not_keep_its_reputation():
    game = table()
    game.post(ANN, "[step down]")
    game.save(ANN, "character", {"about-status": "lesser nobility"}, "Josila")
    assert game.values("Josila")["Reputation"] == 14
