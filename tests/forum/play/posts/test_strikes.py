"""An action reads as one small thing."""

import re
from html import unescape

from tests.support.fights import begin_fight, fifth_edition


def shown(person, post):
    """The rows of a post's action, and its notes."""
    html = person.api("GET", f"/posts/{post['id']}")["html"]
    rows = re.findall(r'class="band[^>]*>([^<]*)</span>(?:\s*<span class="amount">(.*?)</span>)?', html)
    notes = re.findall(r'class="note[^>]*>([^<]*)', html)
    return [(band, re.sub("<[^>]+>", "", amount)) for band, amount in rows], list(map(unescape, notes))


def test_an_area_effect_is_a_row_for_each_target_and_the_turn_comes_last(app):
    table = fifth_edition(app, ghouls=2)
    begin_fight(table)
    table.bo.post(table.thread, "[next]", character=2)
    post = table.ann.post(
        table.thread, "[use Dodge, end turn] [damage Bram, Ogre 40, Dex save DC 99 half]", character=1
    )
    assert shown(table.ann, post)[0] == [
        ("failed", "40 damage HP down from 44 to 4"),
        ("failed", "40 damage"),
    ]
    assert shown(table.gale, post)[0][1] == ("failed", "40 damage HP down from 60 to 20")
    assert post["html"].count("Dexterity save DC 99") == 2, "in the caption, and folded away"

    table.gale.api(
        "POST", f"/characters/{table.game}-4/form", answers={"action-1-does": "Con save DC 99 half, 4"}
    )
    table.gale.post(table.thread, "[next as mob Ghoul]")
    post = table.gale.post(table.thread, "[use Club on Bram as Ogre, end turn]")
    rows, notes = shown(table.ann, post)
    assert rows == [("failed", "4 damage HP down from 4 to 0")]
    assert "Bram is down." in notes
    assert notes[-2:] == ["Round 2: Vex and Bram to act.", "Bram can't act, which leaves Vex."]


def test_an_attack_folds_its_other_dice_away_and_marks_those_that_it_did_not_use(app):
    table = fifth_edition(app)
    begin_fight(table)
    post = table.bo.post(table.thread, "[attack Ogre with Longsword]", character=2)
    natural, damage, again = (roll["value"] for roll in post["rolls"])
    expected = {
        "miss": ("", 2),
        "hit": (f"{damage} slashing damage", 1),
        "critical hit": (f"{damage + again} slashing damage", 0),
    }
    band = "critical hit" if natural == 26 else "hit" if natural >= 11 else "miss"
    assert shown(table.ann, post) == ([(band, expected[band][0])], [])
    assert post["html"].count('class="act-roll folded"') == 2
    assert post["html"].count(">not used<") == expected[band][1]
    assert sum("unused" in roll for roll in post["rolls"]) == expected[band][1]


def test_a_player_who_rolls_their_own_save_has_a_row_that_waits(app):
    table = fifth_edition(app)
    rules = table.gale.api("GET", f"/games/{table.game}/forms/rules")["form"]["sections"]
    (switch,) = (f["name"] for s in rules for row in s["rows"] for f in row if "saves" in f["name"])
    table.gale.api("POST", f"/games/{table.game}/forms/rules", answers={switch: "on"})
    post = table.gale.post(table.thread, "[damage Bram, Ogre 10, Dex save DC 99 half]")
    assert shown(table.ann, post)[0] == [("failed", "10 damage"), ("to roll", "")]
    saved = table.bo.post(table.thread, "[save]", character=2)
    assert shown(table.ann, saved) == ([("failed", "10 damage HP down from 44 to 34")], [])
