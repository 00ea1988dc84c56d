import pytest

from tests.rules.campaign import check_views
from tests.rules.freeform.presets.tables import fifth, fighter, fighting, up
from tests.rules.harness import ANN, BO, GM

FIREBALL = "[cast Fireball on mob Ghoul, Ogre]"


def hp(game, *names):
    return [game.values(name)["HP"] for name in names]


@pytest.mark.parametrize(
    ("faces", "told", "left"),
    [
        ([5, 8, 8], "Ghoul 1: miss.", 22),
        ([6, 5, 8], "Ghoul 1: hit, 8 slashing damage.", 14),
        ([20, 5, 4], "Ghoul 1: critical hit, 12 slashing damage.", 10),
    ],
)
def test_an_attack_deals_damage_only_on_a_hit_and_its_dice_twice_on_a_critical(faces, told, left):
    game = fifth()
    assert game.post(BO, "[attack Ghoul 1]", faces).entries[0] == told
    assert hp(game, "Ghoul 1") == [left]


def test_a_natural_one_misses_whatever_the_bonus():
    assert fifth().post(BO, "[attack Ogre +20]", [1, 8, 8]).entries == ["Ogre: miss."]


@pytest.mark.parametrize(
    "tag",
    [
        "[attack Ogre with Longsword adv]",
        "[Attack  ogre using longsword with advantage]",
        "[attack Longsword advantage on Ogre]",
        "[use Longsword at Ogre adv]",
        "[attack Ogre adv: from behind]",
    ],
)
def test_an_attack_is_read_however_it_is_put(tag):
    assert fifth().post(BO, tag, [2, 5, 4, 4]).entries[0] == "Ogre: hit, 7 slashing damage."


def test_more_damage_follows_a_comma_and_each_type_meets_its_own_resistance():
    game = fifth()
    line = game.post(BO, "[attack Ogre, 2d6 fire]", [10, 4, 1, 5, 4, 1, 1])
    assert line.entries[0] == "Ogre: hit, 7 slashing and 9 fire damage."
    assert hp(game, "Ogre") == [60 - 7 - 4]


@pytest.mark.parametrize(
    ("member", "tag", "refusal"),
    [
        (
            ANN,
            "[attack Ogre]",
            "Try [attack Fire Bolt on Ogre] or [attack Dagger on Ogre].",
        ),
        (ANN, "[cast Fireball]", "Name its target."),
        (ANN, "[cast Firebal on Ogre]", "Fireball"),
        (ANN, "[cast Fireball on Ogre adv]", "A modifier goes only on an attack roll."),
        (BO, "[attack Ogre vs 5]", "meets the target's own defence"),
        (BO, "[attack Ogre twice]", "“twice”"),
        (BO, "[attack Vex with Club as Ogre]", "You don't play Ogre."),
        (BO, "[blind attack Ogre]", "can't be blind"),
        (GM, "[damage Ogre 8d6 fire, Dex save DC 15]", "“half” or “negates”"),
        (GM, "[damage Ogre 8d6 fier]", "Did you mean “fire”?"),
        (GM, "[damage Ogre 8 each]", "“each” isn't a type of damage"),
        (GM, "[attack Vex, Bram, Ogre, Ghoul 1 with Bite as mob Ghoul]", "too many targets"),
    ],
)
def test_no_word_in_a_tag_is_ignored(member, tag, refusal):
    assert refusal in fifth().refused(member, tag)


def test_a_hidden_defence_and_hidden_health_reach_no_player():
    game = fighting()
    line = game.post(BO, "[attack Ogre]", [5, 8, 8])
    assert line.rolls[0].formula == "1d20+6"
    assert game.history(BO)[-1] == "Ogre: hit, 11 slashing damage."
    assert (fighter(game, "Ogre", BO).meters, fighter(game, "Ogre", BO).wound) == ((), "unhurt")
    game.post(BO, "[damage Ogre 19]")
    assert fighter(game, "Ogre", BO).wound == "bloodied"
    game.post(BO, "[damage Ogre 30]")
    assert fighter(game, "Ogre", BO).wound == "down"
    check_views(game, BO)


def test_a_fireball_rolls_its_damage_once_and_a_save_for_each():
    game = fifth()
    line = game.post(ANN, FIREBALL, [3, 3, 3, 3, 3, 2, 2, 2, 13, 12, 20, 15])
    assert line.entries[1:5] == [
        "Ghoul 1: Dexterity save DC 15: saved, 10 fire damage.",
        "Ghoul 2: Dexterity save DC 15: failed, 21 fire damage.",
        "Ghoul 3: Dexterity save DC 15: saved, 10 fire damage.",
        "Ogre: Dexterity save DC 15: failed, 21 fire damage.",
    ]
    assert hp(game, "Ghoul 1", "Ghoul 2", "Ghoul 3", "Ogre") == [12, 1, 12, 50]
    assert [roll.formula for roll in line.rolls] == ["8d6", *["1d20"] * 4]
    assert game.values("Vex")["Level 3 slots"] == 1


def test_an_action_that_cant_be_paid_for_is_neither_offered_nor_taken():
    game = fighting()
    assert "Fireball" in [offer.label for offer in game.offers(ANN)]
    game.post(ANN, "[spend Level 3 slots 2]")
    assert "Fireball" not in [offer.label for offer in game.offers(ANN)]
    assert "Level 3 slots" in game.refused(ANN, FIREBALL)


@pytest.mark.parametrize(
    ("amount", "faces", "left"),
    [
        ("4d6 half", [5] * 4, 12),
        ("9 halved", [], 18),
        ("4d6 poison", [5] * 4, 22),
        ("4d6 cold, Dex save DC 12 negates", [5] * 4 + [10] * 3, 22),
        ("4d6 cold; DC 13 Dexterity saving throw for half", [5] * 4 + [10] * 3, 2),
    ],
)
def test_typed_damage_takes_the_same_words(amount, faces, left):
    game = fifth()
    game.post(GM, f"[damage mob Ghoul {amount}]", faces)
    assert hp(game, "Ghoul 1", "Ghoul 3") == [left] * 2


def test_a_player_who_rolls_their_own_save_is_hurt_only_then():
    game = fighting(players_roll_their_saves="on")
    game.post(GM, "[damage Vex, Ogre 20 cold, Dex save DC 15 half]", [2])
    assert hp(game, "Vex", "Ogre") == [32, 40]
    assert "[save as Vex]" in game.owed(ANN)
    game.post(ANN, "[save]", [13])
    assert hp(game, "Vex") == [22]
    assert "has no save to roll" in game.refused(ANN, "[save]")


def test_a_mob_attacks_in_one_tag_and_takes_the_targets_in_turn():
    game = fighting()
    line = game.post(GM, "[attack Vex, Bram with Bite as mob Ghoul]", [10, 1, 1, 1, 1] * 3)
    assert line.entries[:3] == ["Vex: hit, 4 piercing damage.", "Bram: miss.", "Vex: hit, 4 piercing damage."]


def test_temporary_hit_points_take_damage_first():
    game = fifth()
    game.post(ANN, "[restore Temporary HP 5] [damage me 8]")
    assert (game.values("Vex")["HP"], "Temporary HP" in game.values("Vex")) == (29, False)


def test_a_check_is_rolled_for_the_party_or_a_mob_at_once():
    game = fifth()
    party = game.post(GM, "[roll Perception for the party vs 12]", [8, 8])
    assert [(roll.value, roll.passed) for roll in party.rolls] == [(12, True), (8, False)]
    assert [roll.value for roll in game.post(GM, "[roll mob Ghoul Stealth]", [1, 2, 3]).rolls] == [3, 4, 5]
    assert "You don't play Bram." in game.refused(ANN, "[roll Perception for the party]")


@pytest.mark.parametrize(
    ("typed", "fixed", "dice"),
    [
        ("Bram as mob Ghoul", "on Bram as mob Ghoul", 15),
        ("at Bram adv as Ghoul 1, end turn: lunge", "at Bram adv as Ghoul 1, end turn: lunge", 6),
    ],
)
def test_the_fix_that_names_an_attack_keeps_the_rest_of_its_tag(typed, fixed, dice):
    game = fifth()
    assert f"Try [attack Bite {fixed}] or" in game.refused(GM, f"[attack {typed}]")
    assert game.post(GM, f"[attack Bite {fixed}]", [1] * dice).entries[0] == "Bram: miss."


def test_the_fix_for_an_order_is_an_order_with_the_same_limit():
    game = fighting()
    fix = "[order attack Ghoul 1 with Longsword until HP 5]"
    assert game.refused(BO, fix.replace("Longsword", "Longswrod")).endswith(f"Try {fix}.")
    assert "standing order" in game.post(BO, fix).entries[0]
    assert (
        "Bram's standing order"
        in game.post(BO, "[order attack Ogre with Longsword as Bram until HP 5]").entries[0]
    )


def test_a_standing_order_that_misses_deals_no_damage():
    game = fighting()
    game.post(GM, "[deadline 1 hour]")
    game.post(ANN, "[next]")
    game.post(BO, "[order attack Ghoul 1]")
    game.wait(3600, [5, 8, 8])
    assert (hp(game, "Ghoul 1"), up(game)[0]) == ([22], "Ghoul 1")
    game.post(GM, "[damage Ghoul 1 22] [next all]")
    game.post(ANN, "[next]")
    game.wait(3600, [6, 8, 8])
    assert hp(game, "Ghoul 2") == [11]
