"""`mob Goblin`, wherever a tag takes a character."""

import random

import pytest

from tests.rules.campaign import RandomDice, check_views
from tests.rules.firan import cast as firan
from tests.rules.fursona import cast as fursona
from tests.rules.fursona.cast import hits
from tests.rules.further import cast as further
from tests.rules.harness import ANN, BO, GM

RACE = "[conflict Athletics + Physical: Mara vs Imp 1, Imp 2, Imp 3]"
FEUD = "[contest physical Josila vs Imp 1, Imp 2, Imp 3 ongoing]"
BRAWL = "[combat Ysolde vs Imp 1, Imp 2, Imp 3]"


def with_imps(system, before=""):
    game = system.table()
    original = {fursona: "Goblin", firan: "Cutpurse", further: "Brute"}[system]
    game.post(GM, f"[mob {original} 3: Imp] {before}", RandomDice(random.Random(1)))
    return game


def outcome(game, text):
    first = len(game.lines)
    game.post(GM, text, RandomDice(random.Random(2)))
    told = [(line.says, line.entries, [roll.faces for roll in line.rolls]) for line in game.lines[first:]]
    return told, game.cards(), [game.sheet(f"Imp {n}") for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("system", "before", "tag"),
    [
        (fursona, "", "[show IMP]"),
        (fursona, "[show mob Imp]", "[hide IMP]"),
        (fursona, "", "[hand IMP to Cy]"),
        (fursona, "", "[retire IMP: routed]"),
        (fursona, "[retire mob Imp]", "[recall IMP]"),
        (fursona, "", "[award IMP 2 tokens]"),
        (fursona, "", "[take IMP 1 token: tired]"),
        (fursona, "", "[set IMP Athletics to 3: drilled]"),
        (fursona, "", "[roll Athletics + Physical as IMP: the wall]"),
        (fursona, "", "[secret roll Athletics + Physical as IMP]"),
        (fursona, "", "[spend Sly special as IMP]"),
        (fursona, RACE, "[attack as IMP]"),
        (fursona, RACE, "[modify IMP -1: mud]"),
        (fursona, RACE, "[set IMP stress to 1: a rockfall]"),
        (fursona, RACE, "[order parry as IMP]"),
        (fursona, RACE, "[flee as IMP]"),
        (fursona, "[conflict Athletics + Physical: Mara vs Tobin]", "[join Tobin as IMP]"),
        (firan, "", "[level up IMP]"),
        (firan, "", "[set IMP Health to 5: starved]"),
        (firan, "[set mob Imp Health to 0: plague]", "[intervene IMP: mercy]"),
        (firan, "", "[roll Strength vs +2 as IMP]"),
        (firan, FEUD, "[modify IMP +1: home ground]"),
        (firan, FEUD, "[stakes for 2 as IMP]"),
        (firan, FEUD, "[roll Strength as IMP]"),
        (further, "", "[award IMP 1 epic]"),
        (further, "", "[gear Club as IMP: hitting]"),
        (further, "", "[roll Thug as IMP]"),
        (further, BRAWL, "[attack as IMP]"),
    ],
)
def test_a_tag_for_a_mob_does_what_a_tag_for_each_member_does(system, before, tag):
    game, one_by_one = with_imps(system, before), " ".join(tag.replace("IMP", f"Imp {n}") for n in (1, 2, 3))
    assert outcome(game, tag.replace("IMP", "mob Imp")) == outcome(with_imps(system, before), one_by_one)
    check_views(game, ANN)


@pytest.mark.parametrize(
    ("system", "tag", "each"),
    [
        (fursona, "[conflict Athletics + Physical: Mara vs {}]", " +1"),
        (firan, "[contest physical Josila vs {}]", " +2"),
        (further, "[combat Ysolde vs {}]", " with no class"),
    ],
)
def test_a_mob_is_a_side_and_what_follows_its_name_is_for_each(system, tag, each):
    listed = tag.format(", ".join(f"Imp {n}{each}" for n in (1, 2, 3)))
    assert outcome(with_imps(system), tag.format(f"mob Imp{each}")) == outcome(with_imps(system), listed)


def test_what_is_for_a_whole_side_counts_once():
    game = with_imps(fursona, "[conflict Athletics + Physical: Mara vs Tobin, mob Imp each +1]")
    assert game.tracks() == {"Mara": 6, "Tobin": 6, "Imp 1": 5, "Imp 2": 5, "Imp 3": 5}


def test_those_who_have_acted_or_fallen_are_passed_over():
    game = with_imps(fursona, f"{RACE} [set Imp 2 stress to 0: a rockfall] [parry as Imp 1]")
    assert game.post(GM, "[attack as mob Imp]", hits(1, 2)).says.startswith("Imp 3 attacks Mara")
    assert "Imp 1 has already acted" in game.refused(GM, "[attack as mob Imp]")


def test_if_one_member_cannot_do_it_none_does():
    game = with_imps(fursona, "[take Imp 2 1 token: tired]")
    refusal = game.refused(GM, "[take mob Imp 1 token: a toll]")
    assert "Imp 2 has 0 tokens" in refusal
    assert '[take "Imp 1" 1 token: a toll] [take "Imp 3" 1 token: a toll]' in refusal
    assert game.balance("Imp 1", "tokens") == 1


def test_one_roll_has_one_target_and_the_fixes_are_those_who_stand():
    game = with_imps(fursona, f"{RACE} [set Imp 2 stress to 0: a rockfall]")
    assert game.refused(ANN, "[attack mob Imp]").endswith("Try [attack Imp 1] or [attack Imp 3].")
    assert game.post(BO, "[join vs mob Imp]").entries == ["Tobin joins Mara."]


def test_a_renamed_mob_keeps_its_numbers():
    game = with_imps(fursona, "[retire Imp 2] [rename mob Imp to Night Guard]")
    assert [game.texts[c.name][0] for c in game.table.active()][-2:] == ["Night Guard 1", "Night Guard 3"]


def test_a_plural_is_offered_the_mob():
    refusal = with_imps(further).refused(GM, "[combat Ysolde vs imps]")
    assert refusal.endswith("Did you mean “mob Imp”? Try [combat Ysolde vs mob Imp].")


def test_a_player_cannot_tell_an_unlisted_mob_from_none():
    for tag in ("[roll Deceive + Social vs mob Imp]", "[roll Deceive + Social vs Imps]"):
        assert with_imps(fursona).refused(ANN, tag) == fursona.table().refused(ANN, tag)


def test_the_gm_is_offered_one_tag_for_the_mobs_turn():
    assert "[attack Mara #1 as mob Imp]" in with_imps(fursona, RACE).owed(GM)


def test_an_offer_for_a_mob_is_not_read_as_for_the_copies_of_its_first_member():
    game = with_imps(fursona, "[mob Imp 1 2]")
    before = {name: game.values(name)["Tokens"] for name in ("Imp 2", "Imp 1 2")}
    offer = next(o for o in game.offers(GM) if (o.group, o.verb) == ("Every Imp", "take") and not o.asks[1:])
    game.post(GM, offer.answered(["a reason"]))
    assert [before[name] - game.values(name)["Tokens"] for name in before] == [1, 0]
