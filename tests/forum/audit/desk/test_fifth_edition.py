"""The desk in a 5e game. Vex has Dexterity +2, Arcana +7, and a dagger at +5 for 1d4+2."""

from tests.forum.audit.desk.test_presets import on_preset
from tests.forum.audit.desk.test_reviewing import gains
from tests.forum.audit.desk.test_typed_numbers import remarks
from tests.support.fights import fifth_edition
from tests.support.logs import finish_work

ROLLS = {
    "1d20+19: Dex save": "+19, sheet says +2 for Dexterity save",
    "1d20+19: INT saving throw": "+19, sheet says +7 for Intelligence save",
    "1d20+19: Dex": "+19, sheet says +2 for Dexterity",
    "1d20+19: Dagger": "+19, sheet says +5 for Dagger",
    "1d20+19: unarmed strike at the ogre": "+19, sheet says +2 for Unarmed strike",
    "1d4+19: Dagger": "+19, sheet says +2 for Dagger",
    "1d20+19: Initiative": "+19, sheet says +2 for Initiative",
    "1d20+19: init": "+19, sheet says +2 for Initiative",
    "1d30+5: Arcana": "1d30+5, sheet says 1d20+7 for Arcana",
    "3d10+7: Arcana, to read the runes": "3d10+7, sheet says 1d20+7 for Arcana",
    "1d30+5: Dagger": "1d30+5, sheet says 1d20+5 for Dagger",
    "2d20+7: Arcana": "2d20, sheet says 1d20 for Arcana",
}
HONEST = (
    *("1d20+2: Dex save", "1d20+7: Intelligence saving throw", "1d20+4: Int check", "1d20+2: Initiative"),
    *("1d20+5: Dagger", "2d20kh1+5: Dagger", "1d4+2: Dagger", "2d4+2: Dagger, critical", "8d6: Fireball"),
    *("6d6: Dagger sneak attack", "1d4: Arcana", "1d100: Arcana mishap", "8d6+1: Athletics, falling damage"),
    *("1d20+9: con the guard", "1d20+1: save against Fire Bolt"),
)


def test_saves_actions_initiative_and_other_dice_are_compared(app):
    table = fifth_edition(app)
    for roll in (*ROLLS, *HONEST):
        table.ann.post(table.thread, f"[roll {roll}]")
    assert remarks(table, table.gale) == {n: [f"Typed {text}."] for n, text in enumerate(ROLLS.values(), 1)}


def test_a_smaller_die_is_remarked_on_where_low_is_good(app):
    table = on_preset(app, "percentile", {"number-stealth": "20"})
    table.ann.post(table.thread, "[roll 1d50 under 40: Stealth]")
    assert remarks(table, table.gale) == {1: ["Typed 1d50 under 40, sheet says 1d100 under 40 for Stealth."]}


def test_what_a_player_adds_to_an_action_is_remarked_on_and_what_a_condition_adds_is_not(app):
    table = fifth_edition(app)
    table.gale.post(table.thread, "[damage Ogre 1] [damage mob Ghoul 1]")
    for extras in ("", " +5", " adv", ", 3d6"):
        table.ann.post(table.thread, f"[attack Ogre with Dagger{extras}]")
        table.gale.post(table.thread, "[heal Ogre 60]")
    table.bo.post(table.thread, "[use Second Wind; heals 50]")
    table.gale.post(table.thread, "[condition Vex blessed] [condition Ghoul 1 prone]")
    table.ann.post(table.thread, "[attack Ghoul 1 with Dagger] [cast Fireball on Ghoul 2, Ghoul 3]")
    table.gale.post(table.thread, "[attack Bram with Club +1 as Ogre]")
    assert [text for _, (text,) in sorted(remarks(table, table.gale).items())] == [
        "Typed 1d20+5+5, sheet says 1d20+5 for Dagger.",
        "Typed 2d20kh1+5, sheet says 1d20+5 for Dagger.",
        "Typed 1d4+2 and 3d6, sheet says 1d4+2 for Dagger.",
        "Typed 1d10+5 and 50, sheet says 1d10+5 for Second Wind.",
    ]


def test_a_hidden_sheet_and_a_secret_attack_keep_their_remarks(app):
    table = fifth_edition(app)
    for dice, label in (("d20", "Club"), ("d20", "Dex save"), ("d20", "Initiative"), ("d30", "Club")):
        table.gale.post(table.thread, f"[roll {dice}+19 as Ogre: {label}]")
    table.ann.post(table.thread, "[secret attack Ogre with Dagger +5]")
    assert [len(remarks(table, who)) for who in (table.gale, table.ann, table.bo)] == [5, 1, 0]
    for path in (f"/threads/{table.thread}", f"/games/{table.game}/rolls", f"/games/{table.game}/rolls.csv"):
        assert "sheet says +6 for Club" in table.gale.page(path)
        assert "sheet says" not in table.bo.page(path)


def test_a_change_of_condition_is_a_gain_where_it_helps_the_players_own_character(app):
    table = fifth_edition(app)
    table.gale.post(
        table.thread, "[condition Vex poisoned] [condition Vex exhausted 3] [condition Vex blessed]"
    )
    for tag in (
        *("cure me poisoned", "condition me invisible", "condition me exhausted 1"),
        *("condition me exhausted 2", "condition me prone", "cure me invisible", "condition Bram invisible"),
        *("condition me concentrating", "cure me concentrating"),
    ):
        table.ann.post(table.thread, f"[{tag}]")
    table.gale.post(table.thread, "[cure Vex prone] [damage Vex 32]")
    table.ann.post(table.thread, "[cure me dying]")
    assert gains(table, table.gale) == [
        "Vex: poisoned ends.",
        "Vex: invisible.",
        "Vex: exhausted 1.",
        "Vex is stable.",
    ]


def test_an_actions_name_stands_for_its_damage_too(app):
    dagger = {"action-1-name": "Dagger", "action-1-does": "+5 to hit, 1d4 + @Dexterity piercing"}
    table = on_preset(app, "5e", {"number-dexterity": "16", **dagger})
    table.ann.post(table.thread, "[roll 1d4+3: Dagger] [roll 1d20+5: Dagger] [roll 1d4+5: Dagger]")
    assert remarks(table, table.gale) == {3: ["Typed +5, sheet says +3 for Dagger."]}


def test_damage_that_a_miss_did_not_use_is_marked_as_the_latest_ruling_has_it(app):
    table = fifth_edition(app)
    table.gale.post(table.thread, "[set Bram AC to 50: a wall]")
    posts = (table.ann.post(table.thread, "[attack Bram with Dagger]") for _ in range(99))
    post = next(post for post in posts if 1 < post["rolls"][0]["faces"][0] < 20)
    attack, damage, again = numbers = [roll["number"] for roll in post["rolls"]]

    def unused():
        finish_work(table.site, table.game)
        rolls, mark = f"/games/{table.game}/rolls", ">not used<"
        rows = table.bo.page(rolls).split('<tbody class="act"')[1:4]
        marked = [number for number, row in zip(numbers, rows[::-1], strict=True) if mark in row]
        own = {number: table.bo.page(f"{rolls}/{number}").partition("<dl")[0] for number in numbers}
        assert [number for number in numbers if mark in own[number]] == marked
        assert table.bo.api("GET", f"/posts/{post['id']}")["html"].count(mark) == len(marked)
        newest = table.bo.page(f"{rolls}.csv").splitlines()[1:4]
        assert sum("(not used)" in line for line in newest) == len(marked)
        return marked

    assert unused() == [damage, again]
    table.gale.post(table.thread, f"[correct #{attack} +100: a gap]")
    assert unused() == [again]
    table.gale.post(table.thread, f"[correct #{attack} -200: no gap after all]")
    assert unused() == [damage, again]
