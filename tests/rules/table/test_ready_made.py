"""Every ready-made character is within its rules, and can be played as it comes."""

import pytest

from rules.freeform.presets.catalogue import SHIPPED, shipped_file
from rules.freeform.presets.file import read_preset
from rules.refusal import Refused
from rules.table.characters.ready_made import ready_made
from tests.rules.freeform.presets.tables import choose
from tests.rules.harness import ANN, BO, GM, Game

ROLLS = {
    "fursona": "[roll Physical + Dodge]",
    "firan": "[roll Wisdom + {skill-1-name} vs +0]",
    "further": "[roll {class-1-name}]",
    "5e": "[roll Perception]",
    "pf2e": "[roll Perception]",
    "percentile": "[roll Searching]",
    "forged": "[roll Prowl]",
    "2d6": "[roll Keen]",
    "fate": "[roll Notice]",
}


class Twos:
    def draw(self, sides):
        return 2


def game_of(name):
    game = Game("freeform" if name in SHIPPED else name)
    if name in SHIPPED:
        choose(game, shipped_file(name))
    return game


def offered(game, member=ANN):
    return {each.name: each for each in ready_made(game.scene(member))}


@pytest.mark.parametrize("name", ROLLS)
def test_each_is_saved_within_the_limits_and_rolls_and_uses_its_actions(name):
    game = game_of(name)
    cast = offered(game)
    assert len(cast) == len({each.pitch for each in cast.values()} - {""}) == 4
    game.npc("Dummy", {"counter-hp": 900} if name in ("5e", "pf2e", "percentile") else {})
    game.post(GM, "[show Dummy]")
    for made in cast.values():
        assert game.form(ANN, "character", made.answers).broken == ()
        game.character(ANN, made.name, made.answers)
        tag = ROLLS[name].format_map(made.answers)
        assert len(game.post(ANN, tag, Twos(), speaker=made.name).rolls) == 1
        for field, action in made.answers.items():
            if field.startswith("action-") and field.endswith("-name") and action:
                assert game.post(ANN, f'[use "{action}" on Dummy]', Twos(), speaker=made.name).facts


def test_a_name_that_is_taken_is_left_blank():
    game = game_of("fursona")
    game.character(ANN, "Bruna", offered(game)["Bruna"].answers)
    assert [each.answers["name"] for each in offered(game, BO).values()] == [
        "",
        "Fennick",
        "Sable",
        "Tolliver",
    ]


def test_they_follow_fursonas_house_rules_or_are_not_offered():
    game = game_of("fursona")
    game.rules({"rule-magical-world": "on", "rule-classes": "on", "without-security": "on"})
    cast = offered(game)
    assert {name: each.answers["skill-insight"] for name, each in cast.items()} == dict.fromkeys(
        ("Bruna", "Fennick", "Tolliver"), "1"
    )


@pytest.mark.parametrize(("level", "count"), [(0, 4), (1, 4), (6, 4), (10, 4), (11, 0)])
def test_firans_are_built_to_the_starting_level(level, count):
    game = game_of("firan")
    game.rules({"group-starting-level": str(level)})
    assert [each.answers["level-level"] for each in offered(game).values()] == [str(level)] * count


def test_firans_are_not_offered_where_a_catalogue_lacks_their_feats():
    game = game_of("firan")
    game.rules({"feat-1-name": "Iron Will"})
    assert offered(game) == {}


def test_a_changed_preset_offers_its_own():
    game = game_of("2d6")
    choose(game, shipped_file("2d6").replace("Bold", "Brave").replace("Posy", "Tansy"))
    assert {name: each.answers["number-brave"] for name, each in offered(game).items()} == {
        "Juniper": "1",
        "Corrigan": "2",
        "Tansy": "-1",
        "Moth": "0",
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name = "Silas Vane"', 'name = "wren okoro"', "is named twice"),
        ('Sabre = "Fight to hit, 1"', 'Sabre = "Fite to hit, 1"', "Fite"),
        ('groups.Mind = ["Academics"', 'groups.Mind = ["Akademics"', "no number named"),
        ('groups.Mind = ["Academics"', 'groups.Mind = ["Fight"', "is named twice"),
        ("Deceive = 4", "Decieve = 4", "Did you mean “Deceive”"),
        ("least = 0", "least = 5", "can't be more than"),
    ],
)
def test_a_bad_character_group_or_bound_is_refused_with_its_line(old, new, cause):
    file = shipped_file("fate")
    line = file.partition(old)[0].count("\n") + 1
    with pytest.raises(Refused, match=f"Line {line}: .*{cause}"):
        read_preset(file.replace(old, new))


def test_a_field_can_be_removed_or_renamed_without_touching_groups_and_characters():
    game = game_of("fate")
    file = shipped_file("fate").replace('"Deceive", "Drive", "Empathy"', '"Guile", "Empathy"')
    choose(game, file.replace("Trouble = {}\n", "") + '\n[renamed]\nGuile = "Deceive"\n')
    assert [each.answers["number-deceive"] for each in offered(game).values()] == ["1", "0", "0", "4"]
