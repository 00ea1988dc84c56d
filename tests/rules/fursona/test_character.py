import pytest

from tests.rules.fursona.cast import MARA, OPTIONS, table
from tests.rules.harness import ANN, CY, GM, Game


def budgets(form):
    return {meter.name: (meter.now, meter.most) for section in form.sections for meter in section.budgets}


def rows(kind, *dice):
    cells = (
        {f"{kind}-{n}-name": f"{kind} {n}", f"{kind}-{n}-value": count} for n, count in enumerate(dice, 1)
    )
    return {name: value for row in cells for name, value in row.items()}


def test_a_furry_in_a_magical_world_has_seventeen_skill_dice_and_a_class_adds_one():
    game = Game("fursona")
    game.rules({"rule-magical-world": "on", **OPTIONS})
    answers = {"name": "Mara", **MARA, "furry-furry": "on", "skill-insight": 1, "skill-instinct": 1}
    form = game.form(ANN, "character", answers)
    assert (budgets(form)["Skill dice"], form.broken) == ((0, 17), ())
    form = game.form(ANN, "character", answers | {"class-class": "Knight", **rows("class-skill", 1)})
    assert (budgets(form)["Skill dice"], form.broken) == ((0, 18), ())


def test_the_builder_names_every_broken_limit_at_once():
    answers = {"name": "Mara", **MARA, "ability-physical": 5, "ability-social": 0, "ability-mental": 3}
    form = Game("fursona").form(
        ANN, "character", answers | {"skill-instinct": 1, **rows("backstory", 5, 1, 1, 1, 1)}
    )
    assert form.broken == (
        "Ability dice: 8 placed, of 7.",
        "Skill dice: 16 placed, of 15.",
        "Backstory dice: 9 placed, of 5.",
        "Physical has 5 dice, and takes 1–4.",
        "Social has 0 dice, and takes 1–4.",
        "backstory 1 has 5 dice, and takes 1–4.",
        "There are 5 backstories, and the limit is 4.",
        "Only a furry can have Instinct.",
    )


@pytest.mark.parametrize(("negative", "budget"), [((2,), 7), ((4, 4), 10)])
def test_negative_backstories_buy_up_to_five_dice(negative, budget):
    form = Game("fursona").form(
        ANN, "character", {"name": "Mara", **MARA, **rows("negative-backstory", *negative)}
    )
    assert (budgets(form)["Backstory dice"][1], form.broken) == (budget, ())


def test_one_skill_can_hold_all_the_dice():
    answers = {name: value for name, value in MARA.items() if not name.startswith("skill")}
    assert not Game("fursona").form(ANN, "character", {"name": "Mara", **answers, "skill-dodge": 15}).broken


def test_a_game_adds_and_removes_skills():
    game = table()
    game.rules({"added-skill-1-name": "Piloting (Class 2)", "without-computer-use": "on"})
    assert game.post(ANN, "[roll piloting (class 2) + Mental]", [5, 3]).roll.passed
    assert "no skill or ability named “Computer Use”" in game.refused(ANN, "[roll Computer Use + Mental]")


def test_a_class_skill_rolls_in_a_conflict_that_names_it():
    game = table(optional=True)
    game.character(
        CY, "Wren", MARA | {"class-class": "Knight", "class-skill-1-name": "Ride", "class-skill-1-value": 1}
    )
    game.post(GM, "[conflict Ride + Physical: Wren vs Goblin]")
    assert "Ride 1 + Physical 3" in game.post(CY, "[attack]", [3] * 4).says
    assert "Ride 0 + Physical 1" in game.post(GM, "[attack]", [3]).says


def test_a_new_builder_counts_the_dice_that_its_boxes_start_with():
    assert budgets(Game("fursona").form(ANN, "character"))["Ability dice"] == (4, 7)
