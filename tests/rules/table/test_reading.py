import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Refused
from tests.rules.fursona.cast import GOBLIN, hits, race, table
from tests.rules.harness import ANN, GM


@pytest.mark.parametrize(
    "tag",
    [
        "[ROLL athletics+physical-1:over the wall]",
        "[roll  Physical + Áthletics − 1 : over the wall]",
        "[roll Athletics\u00a0＋ Physical –1：over the wall]",
        "[roll as Mara Athletics + Physical -1: over the wall]",
        "[roll “Athletics” + Physical -1 as mara: over the wall]",
    ],
)
def test_what_people_type_reads_like_the_clean_form(tag):
    game = table()
    roll = game.post(ANN, tag, hits(1, 4)).roll
    assert (roll.formula, game.texts[roll.label][0]) == ("4d6", "over the wall")


@pytest.mark.parametrize("tag", ["[award Mara 1 %s]", "[take Mara 1 %s: why]", "[set Mara %s to 1: why]"])
@pytest.mark.parametrize("typo", ["tokensz", "tokenssss", "tokn"])
def test_a_plural_that_is_only_understood_is_never_suggested(tag, typo):
    assert table().refused(GM, tag % typo).endswith(f"Did you mean “Tokens”? Try {tag % 'Tokens'}.")


@pytest.mark.parametrize(
    "name",
    [
        "R2D2",
        "R2-D2",
        "Unit 7: Ghost",
        "Jekyll and Hyde",
        "Dr. O'Hara, Jr",
        "Mara vs World",
        "狐",
        "#5",
        "3d6",
    ],
)
def test_an_awkward_name_works_bare_and_in_offers(name):
    game = table()
    game.npc(name, GOBLIN)
    game.post(GM, f"[conflict Athletics + Physical: Tobin vs {name}]")
    assert game.post(GM, game.owed(GM)[0], hits(1, 2)).says.startswith(f"{name} attacks Tobin")
    assert game.post(GM, f"[roll Athletics + Physical as {name}]", hits(1, 2)).says.startswith(
        f"{name} rolls"
    )


def test_a_name_that_begins_another_is_read_the_way_that_makes_sense():
    game = table()
    game.post(GM, "[mob Goblin 2] [award Goblin 2 tokens] [award Goblin 2 3 tokens]")
    assert (game.balance("Goblin", "tokens"), game.balance("Goblin 2", "tokens")) == (3, 4)


@pytest.mark.parametrize(
    ("tag", "refusal"),
    [
        ("[roll Atheltics + Physical]", "Did you mean “Athletics”?"),
        ("[roll Physical + atheltics: atheltics]", "Try [roll Physical + Athletics: atheltics]."),
        ('[spend "Old Flam" special]', "Try [spend Old Flame special]."),
        ("[roll Athletics -1: up]", "[roll Athletics + Physical -1: up]"),
        ("[roll Athletics + Physical over the wall]", "a colon before its label"),
        ("[roll Athletics + Physical as Marra]", "Did you mean “Mara”?"),
        ("[roll Athletics + Dodge + Physical]", "more than one skill"),
        ("[roll Athletics + Old Flame]", "whose dice cost a token"),
        ("[spend Old Flame]", "[spend Old Flame power]"),
        ("[attack]", "No conflict is going on."),
    ],
)
def test_a_typo_is_refused_with_its_fix(tag, refusal):
    assert refusal in table().refused(ANN, tag)


def test_a_label_may_hold_dice_and_dice_may_follow_a_label():
    game = table()
    assert game.post(ANN, "[roll Athletics + Physical: 2d6 feet up]", hits(0, 5)).roll.formula == "5d6"
    assert game.post(ANN, "[roll Athletics: 1d20+@Athletics]", [7]).roll.value == 9


def test_a_tag_names_its_actor_target_and_conflict_where_there_is_a_choice():
    game = race("Mara vs Tobin, Goblin")
    assert "Name the target" in game.refused(ANN, "[attack]")
    game.post(GM, "[conflict Dodge + Mental: Mara vs Goblin]")
    assert game.refused(ANN, "[attack Goblin]").endswith("[attack Goblin #1] or [attack Goblin #2].")
    assert "Dodge 3" in game.post(ANN, "[attack in #2]", hits(0, 5)).says
    assert "Say who acts" in game.refused(GM, "[roll Dodge + Mental]")


PIECES = [
    "Mara",
    "Goblin",
    "Athletics",
    "Physical",
    "Old Flame",
    "Clumsy",
    "power",
    "obstruct",
    "obstruction",
    "attack",
]
PIECES += [
    "as",
    "vs",
    "to",
    "until",
    "chance",
    "token",
    "stress",
    "days",
    "1",
    "0",
    "²",
    "9" * 30,
    "5d6",
    *'+-#:",@',
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=6), st.sampled_from([ANN, GM]))
def test_any_tag_is_accepted_or_refused_in_a_sentence(pieces, member):
    game = race(optional=True)
    game.post(ANN, "[roll 1d6]", [5])
    for verb in game.system.verbs:
        try:
            said = game.post(member, f"[{verb} {' '.join(pieces)}]", pending=True).says
        except Refused as refusal:
            said = refusal.message
        assert len(said.split()) > 1


def test_plain_dice_are_the_roll_of_whoever_is_named():
    game = table()
    assert game.post(GM, "[roll 1d20 as Goblin]", [7], speaker="Mara").move.actor == game.id("Goblin")
    assert "You don't play Tobin" in game.refused(ANN, "[roll 1d20 as Tobin]")
