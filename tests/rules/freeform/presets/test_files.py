import pytest

from rules.freeform.presets.catalogue import shipped_file
from rules.freeform.presets.choosing import source_of
from rules.freeform.presets.file import LONGEST_FILE, read_preset
from rules.refusal import Refused
from tests.rules.freeform.cast import table
from tests.rules.freeform.presets.tables import choose, fifth
from tests.rules.harness import ANN, GM, Game

SMALL = """title = "Small"
health = "Grit"

[[numbers]]
title = "Stats"
rolled = "check"
names = ["Might"]
[numbers.values]
Lift = "@Might * 2"

[counters]
Grit = { most = "5 + @Might" }

[check]
dice = "2d6"
bands = [
  { name = "hit", from = 7 },
  { name = "miss", passes = false },
]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "refusal"),
    [
        ('title = "Small"', "title = Small", "Line 1: This can't be read as TOML."),
        ('title = "Small"', "", "A preset needs a short title"),
        ('health = "Grit"', 'health = "Grot"', "Line 2: There is no counter named “Grot”"),
        ('health = "Grit"', 'helth = "Grit"', "Line 2: There is no key named “helth”"),
        ('rolled = "check"', 'rolled = "always"', "Line 6: There is no choice named “always”"),
        ('names = ["Might"]', "names = [3]", "Line 7: “names” takes text in quotation marks."),
        ('names = ["Might"]', 'names = ["Might", "might"]', "Line 7: “might” is named twice."),
        ("@Might * 2", "@Mihgt * 2", "Line 9: There is no value named “Mihgt”"),
        ("@Might * 2", "@Lift + 1", "Line 9: A value is worked out from itself: Lift, which uses Lift."),
        ("@Might * 2", "@Might ** 2", "Line 9: “@Might ** 2” isn't a formula."),
        ("@Might * 2", "2 / @Might", "Line 9: A formula can divide only by a number"),
        ("@Might * 2", "__import__('os')", "Line 9: "),
        ('most = "5 + @Might"', "most = 2.5", "Line 12: “most” takes a whole number."),
        ('dice = "2d6"', 'dice = "2d"', "Line 15: "),
        ("from = 7", "from = 99999999999", "Line 17: A number can be"),
        ("passes = false", "from = 2", "Line 18: The last band takes every other roll"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(right, wrong, refusal):
    with pytest.raises(Refused) as caught:
        read_preset(SMALL.replace(right, wrong))
    assert refusal in str(caught.value)


@pytest.mark.parametrize("text", ["#" * (LONGEST_FILE + 1), "a = " + "[" * 5000 + "]" * 5000, "\0"])
def test_a_file_past_the_limits_is_refused(text):
    with pytest.raises(Refused):
        read_preset(text)


def test_a_refused_file_stays_in_its_form():
    form = Game("freeform").form(GM, "preset", {"file": (typed := SMALL + "oops")})
    assert form.errors[0].startswith("Line 20: ")
    assert form.sections[0].rows[0][0].value == typed


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SMALL.replace("\n", "\r\n"),
        SMALL.replace("title =", "Title=").replace("[check]", "[Check]").replace('"check"', '"Check"'),
        SMALL.replace('["Might"]', '"Might"').replace("@Might * 2", "might*2"),
    ],
)
def test_a_file_as_people_save_it_works_like_the_clean_one(saved):
    game = Game("freeform")
    choose(game, saved)
    game.character(ANN, "Ox", {"number-might": 2})
    assert game.values("Ox") == {"Might": "+2", "Lift": "+4", "Grit": 7}
    assert game.post(ANN, "[roll Lift]", [1, 2]).roll.band == "hit"


def test_the_game_keeps_the_file_as_it_was_given():
    game = fifth()
    assert source_of(game.scene(ANN)) == shipped_file("5e")


def test_only_a_gm_chooses_the_preset():
    with pytest.raises(Refused, match="Only a GM"):
        Game("freeform").save(ANN, "preset", {"file": SMALL})


def test_a_changed_preset_keeps_each_characters_values_through_a_rename():
    game = Game("freeform")
    choose(game, SMALL)
    game.character(ANN, "Ox", {"number-might": 2})
    game.post(ANN, "[damage me 3]")
    renamed = SMALL.replace("Might", "Brawn").replace("* 2", "* 3") + '[renamed]\nBrawn = "Might"\n'
    assert "The GM changes the preset: Small." in choose(game, renamed).entries
    assert game.values("Ox") == {"Brawn": "+2", "Lift": "+6", "Grit": 4}


def test_a_running_game_that_takes_a_preset_rolls_as_it_did():
    game = table()
    game.post(ANN, "[damage me 4]")
    choose(game, shipped_file("5e"))
    assert game.values("Mara")["HP"] == 20
    assert game.post(ANN, "[roll Athletics]", [10]).roll.value == 15
    assert game.post(ANN, "[roll Longsword]", [10]).roll.value == 15


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('about\xa0= "A"', "the no-break space. Type a plain space instead."),
        ('about =\xa0"A"', "the no-break space. Type a plain space instead."),
        ('\u200babout = "A"', "the zero width space. Delete it."),
        ("about = “A”", 'the left double quotation mark. Type " instead.'),
        ("Stärke = 1", "A name with “ä” in it goes in quotation marks."),
        ("```", "Leave out the ``` around it."),
        ("deep = " + "[" * 150 + "]" * 150, "There is no key named “deep”."),
        ("deep" + ".a" * 150 + " = 1", "There is no key named “deep”."),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_what_an_editor_left_in_a_file_is_named(line, cause):
    with pytest.raises(Refused) as refusal:
        read_preset(f'title = "Mine"\n{line}\n')
    assert refusal.value.message.startswith("Line 2: ")
    assert cause in refusal.value.message
