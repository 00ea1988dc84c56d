import pytest

from tests.rules.fursona.cast import MARA, hits, race, table
from tests.rules.harness import ANN, BO, CY, GM, Game


def test_a_new_character_waits_and_can_be_sent_back_with_a_reason():
    game = Game("fursona")
    game.save(ANN, "character", {"name": "Mara", **MARA})
    assert "waiting for the GM's approval" in game.refused(ANN, "[roll Athletics + Physical]")
    assert "Only a GM" in game.refused(ANN, "[approve Mara]")
    assert game.owed(GM) == ["[approve Mara]", "[reject Mara: WHY]"]
    game.post(GM, "[reject Mara: no executives]")
    assert (game.history(ANN)[-1], game.owed(GM)) == ("The GM sends Mara's sheet back: no executives", [])
    game.save(ANN, "character", {"backstory-1-name": "Mail Room"}, "Mara")
    game.post(GM, "[approve Mara]")
    assert (game.values("Mara", BO)["Mail Room"], game.values("Mara")["Athletics"]) == ("3", "2")


def test_approval_outside_the_limits_is_logged_as_such():
    game = Game("fursona")
    game.character(ANN, "Mara", MARA | {"ability-mental": 3})
    assert game.history(BO)[-1] == "Mara's sheet, approved outside the limits (Ability dice: 8 placed, of 7)."
    assert game.told[-1].entry.override


def test_a_waiting_change_keeps_what_happened_to_the_sheet_meanwhile():
    game = table()
    game.save(ANN, "character", {"skill-dodge": 2, "skill-medicine": 1}, "Mara")
    game.post(GM, "[set Mara Athletics 4: training]")
    assert game.values("Mara")["Dodge"] == "3"
    assert game.post(GM, "[approve Mara]").entries == [
        "Mara's sheet, approved: Dodge from 3 to 2; Medicine from 0 to 1."
    ]
    assert game.values("Mara")["Athletics"] == "4"


def test_saving_an_untouched_form_changes_nothing():
    game = table(optional=True)
    assert game.save(ANN, "character", {}, "Mara").facts == game.rules({}).facts == []


@pytest.mark.parametrize(
    ("answers", "error"),
    [
        ({"name": " TÓBIN "}, "There is already a character named “TÓBIN”."),
        ({"name": ""}, "A name is missing."),
        ({"name": "A [b]"}, "can't be named in a tag"),
        ({"skill-dodge": "two"}, "Dodge: “two” isn't a whole number."),
        ({"skill-dodge": "-1"}, "Dodge: It can't be below 0."),
        ({"backstory-2-name": "executive  suite"}, "is listed twice"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_answers_are_kept(answers, error):
    form = table().form(CY, "character", {"name": "Wren", **MARA, **answers})
    shown = {field.name: field.value for section in form.sections for row in section.rows for field in row}
    assert error in form.errors[0]
    assert answers.items() <= shown.items()


def test_showing_one_of_a_mob_shows_its_sheet_alone():
    game = table()
    game.post(GM, "[mob Goblin 2] [show Goblin 2]")
    assert game.values("Goblin 2", ANN) == {
        "Physical": "1",
        "Social": "1",
        "Mental": "1",
        "Athletics": "1",
        "Sly": "1",
        "Tokens": 1,
    }
    assert game.values("Goblin", ANN) == game.values("Goblin 1", ANN) == {}
    assert "Sly" not in game.refused(ANN, "[spend Slyy special as Goblin]")


def test_a_character_is_renamed_and_handed_on():
    game = table()
    game.post(ANN, "[rename Mara to Mara Vex] [hand Mara Vex to Cy]")
    assert game.refused(ANN, "[roll Dodge + Mental as Mara Vex]") == "You don't play Mara Vex."
    assert game.post(CY, "[roll Dodge + Mental]", hits(1, 5)).says.startswith("Mara Vex rolls")


def test_retiring_leaves_conflicts_and_the_gm_can_recall():
    game = race()
    game.post(BO, "[retire Tobin]")
    assert game.card().status.startswith("Mara wins.")
    game.post(GM, "[recall Tobin]")
    assert game.post(BO, "[roll Physical]", hits(1, 2)).roll.passed


def test_a_waiting_purchase_that_can_no_longer_be_paid_for_says_so():
    game = table(optional=True)
    game.post(GM, "[award Tobin 16 exp]")
    game.post(BO, "[improve Mental] [improve Dodge]")
    short = "Tobin has too few EXP: 14, and this costs 16."
    (offer,) = (offer for offer in game.offers(GM) if offer.owed)
    assert (offer.verb, offer.label.endswith(short[:-1]), game.refused(GM, "[approve Tobin]")) == (
        "reject",
        True,
        short,
    )
    assert "Can't be approved yet" in game.values("Tobin", BO)
    game.post(GM, "[award Tobin 2 exp]")
    assert "Can't be approved yet" not in game.values("Tobin", BO)
    game.post(GM, game.owed(GM)[0])
    assert (game.values("Tobin")["Mental"], game.balance("Tobin", "EXP")) == ("5", 0)
