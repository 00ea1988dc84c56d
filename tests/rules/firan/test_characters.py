import pytest

from tests.rules.firan.cast import BREN, JOSILA, notes, rows, table
from tests.rules.harness import ANN, BO, GM, Game


def form(answers, game=None):
    return (game or Game("firan")).form(ANN, "character", {"name": "Someone", **answers})


def budgets(answers):
    return {meter.name: (meter.now, meter.most) for s in form(answers).sections for meter in s.budgets}


def test_josila_is_valid_as_printed():
    assert form(JOSILA).broken == form(JOSILA).errors == ()
    assert budgets(JOSILA) == {
        "Attribute points": (0, 3), "Class levels": (0, 7), "Feats": (0, 4), "Skill points": (0, 39),
        "Reputation and Health points": (0, 7), "Satellite points": (5, 5),
    }  # fmt: skip
    game = table()
    assert (game.values("Josila")["Reputation"], game.values("Josila")["Health"]) == (14, 13)
    assert notes(game, "Josila")["Reputation"] == "10 - 1 Charisma + 5 from levels"


@pytest.mark.parametrize(("level", "attributes", "feats"), [(0, 0, 0), (1, 0, 1), (2, 1, 1), (20, 10, 10)])
def test_even_levels_add_an_attribute_point_and_odd_ones_a_feat(level, attributes, feats):
    given = budgets({"level-level": level})
    assert (given["Attribute points"][1], given["Feats"][1]) == (attributes, feats)


def test_every_broken_limit_is_named_at_once():
    wrong = {
        "about-race": "",
        "attribute-wisdom": 6,
        "class-1-value": 4,
        "feat-4-name": "",
        "skill-7-value": 11,
    }
    assert form(JOSILA | wrong | {"points-health-points": 3}).broken == (
        "Choose a race.",
        "Attribute points: 7 placed, of 3.",
        "Class levels: 6 placed, of 7.",
        "Feats: 3 placed, of 4.",
        "Skill points: 40 placed, of 39.",
        "Reputation and Health points: 8 placed, of 7.",
        "Wisdom is +6, and an attribute runs from -5 to +5.",
        "gossip is +11, and no skill can pass 3 + level: +10.",
    )


def test_the_attribute_range_holds_at_every_level():
    assert "Spirit is +6" in " ".join(form({"level-level": 20, "attribute-spirit": 6}).broken)
    assert "The highest level is 20." in form({"level-level": 21}).broken


@pytest.mark.parametrize(
    ("value", "rank", "band"),
    [
        (5, "novice", "inexperienced"),
        (6, "trained", "competent"),
        (11, "master", "expert and notable"),
        (20, "expert", "heroic and famous"),
        (21, "legendary", "heroic and famous"),
    ],
)
def test_a_sheet_shows_ranks_and_the_band(value, rank, band):
    game = Game("firan")
    game.npc("Sage", {"level-level": value, **rows("skill", {"lore": value})})
    assert (notes(game, "Sage")["lore"], notes(game, "Sage")["Level"]) == (rank, band)


@pytest.mark.parametrize(
    ("shares", "valid"),
    [((3, 2), True), ((2, 1, 1, 1), True), ((5,), False), ((5, 0), False), ((1,) * 5, False)],
)
def test_two_to_four_satellites_share_five_points(shares, valid):
    satellites = rows("satellite-affiliation", {f"Group {at}": share for at, share in enumerate(shares)})
    assert (not form(JOSILA | satellites).broken) == valid


def test_ties_left_for_later_need_no_approval_and_influence_can_be_rolled():
    game = table()
    assert game.form(ANN, "character", rows("primary-affiliation", {"The Loom": 6}), "Josila").broken
    game.save(ANN, "character", rows("primary-affiliation", {"The Loom": 5}), "Josila")
    assert game.post(ANN, "[roll Wis + The Loom vs 0]", [5, 5]).roll.value == 12


def test_only_the_player_and_the_gm_read_the_secret():
    game = table()
    game.save(
        ANN, "character", {"story-secret": "She poisoned the Ranivor", "story-friend": "Mira"}, "Josila"
    )
    for member in (ANN, GM):
        assert game.values("Josila", member)["Secret"] == "She poisoned the Ranivor"
    assert game.values("Josila", BO)["Friend"] == "Mira"
    assert "Secret" not in game.values("Josila", BO)
    assert "poisoned" not in str((game.history(BO), game.offers(BO), game.sheet("Josila", BO)))


def test_a_skill_catalogue_limits_which_skills_a_class_takes_and_how_far():
    game = Game("firan")
    listed = rows("skill", {"Combat/Sword": 0, "intimidation": 3, "athletics": 0, "streetwise": 0})
    game.rules(
        listed | {"skill-1-class": "Soldier", "skill-2-class": "Thug", "skill-4-second-class": "Guard"}
    )
    assert form(BREN, game).broken == (
        "Combat/Sword needs the class Soldier.",
        "intimidation above 3 needs the class Thug.",
        "riding isn't in this game's skill catalogue.",
    )


def test_a_feat_catalogue_enforces_prerequisites():
    game = Game("firan")
    feats = rows("feat", {"Shield Wall": 5, "Hard Stare": 6, "night watch": 0, "Vigil": 0})
    game.rules(rows("class", {"Clan Proxy": None}) | feats)
    needs = {"feat-3-needs-feat": "Vigil", "feat-3-needs-score": "Wisdom", "feat-3-of-at-least": 2}
    game.rules({"feat-1-class": "Guard", "feat-3-class": "Clan Proxy", **needs})
    assert form(BREN, game).broken == (
        "night watch needs Clan Proxy 1, the feat Vigil and Wisdom +2.",
        "Hard Stare needs level 6.",
    )


def test_the_builder_shows_the_groups_focus():
    game = Game("firan")
    game.rules({"group-focus": "A noble household"})
    assert form({}, game).sections[1].hint == "The group's focus: A noble household"


def test_the_builder_offers_no_more_affiliations_than_the_rules_allow():
    ties = rows("primary-affiliation", {"Temple": 5}) | rows("satellite-affiliation", dict.fromkeys("abc", 1))
    counts = {s.title: len(s.rows) for s in table().form(ANN, "character", ties).sections}
    assert (counts["Primary affiliation"], counts["Satellite affiliations"]) == (1, 4)
