"""What stays in sight of a post, what folds away, and what is left in story mode."""

import re
from html import unescape

import pytest

from rules.freeform.presets.catalogue import shipped_file
from tests.forum.play.threads.scenes import race
from tests.support.fights import add_ready_made, begin_fight, fifth_edition


def html_of(person, post):
    return person.api("GET", f"/posts/{post['id']}")["html"]


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html.replace("<br>", " / "))).split())


def present(html):
    return re.findall(r'class="present[^>]*>([^<]*)', html)


@pytest.mark.parametrize(
    ("text", "story"),
    [
        ("I leap. [roll 1d20+2]", "I leap."),
        ("I leap [roll 1d20 vs 5], and land.", "I leap, and land."),
        ("I leap ([roll 1d20 vs 5]) and land.", "I leap and land."),
        ("I leap. [roll 1d20 vs 5]. It hurts.", "I leap. It hurts."),
        ("I leap [roll 1d20] Then I rest.", "I leap Then I rest."),
        ("There are [roll 3d1] geese.", "There are (3) geese."),
        ("[roll 3d1] geese cross.", "(3) geese cross."),
        ("One.\n[roll 1d6]\n[roll 1d8]\nTwo.", "One. / Two."),
        ("Hush. [whisper gale][roll 1d6][/whisper]", "Hush."),
        ("[roll 1d6]\n\n- [roll 1d8]", None),
        ("[whisper gale]Psst.[/whisper]", None),
    ],
)
def test_the_story_is_prose_with_no_holes(table, text, story):
    table.ann.post(table.thread, text)
    posts = table.bo.api("GET", f"/threads/{table.thread}/posts?show=story")["posts"]
    assert [words(post["html"]) for post in posts] == ([story] if story else [])


def test_rolls_together_make_one_table_and_a_stop_stays_with_its_sentence(table):
    post = table.ann.post(table.thread, "Go [roll 1d6]\n[roll 1d8]\n\n[roll 1d4]. Then [roll 1d10]")
    first, second = post["html"].split('<span class="rolls">')[1:]
    assert (first.count('class="act"'), second.count('class="act"')) == (3, 1)
    assert post["html"].startswith('<p>Go.<span class="rolls">')


def test_bookkeeping_is_one_line_but_a_whisper_and_a_spoiler_keep_their_own(table):
    text = "Rain [clock Storm 4] falls. ||[clock Twist 6]|| "
    text += "[whisper ann]Psst [clock Plot 8][/whisper] [clock Tide 4]"
    html = table.gale.post(table.thread, text)["html"]
    lines = [re.findall("“(\\w+)”", line) for line in html.split('class="bookkeeping"')]
    assert lines == [[], ["Twist"], ["Plot"], ["Storm", "Tide"]]
    assert "Rain falls." in html


def test_damage_and_who_fell_stay_in_sight(app):
    table = fifth_edition(app)
    begin_fight(table)
    post = table.ann.post(table.thread, "[damage Bram 44] [next]", character=1)
    in_sight, folded = map(words, post["html"].split('<span class="bookkeeping">'))
    assert ("44" in in_sight, "Bram is down." in in_sight, "to act" in in_sight) == (True, True, False)
    assert "to act" in folded


def test_a_fights_start_and_end_and_a_new_condition_stay_in_sight(app):
    table = fifth_edition(app)
    for tag, news in (
        ("initiative", "begins"),
        ("condition Bram prone", "Bram: prone"),
        ("end", "Initiative #1"),
    ):
        html = table.gale.post(table.thread, f"[{tag}]")["html"]
        assert news in words(html.partition('<span class="bookkeeping">')[0])


def test_a_band_is_critical_when_its_preset_says_so_and_until_it_is_corrected(table):
    bands = (
        '{ name = "triumph", from = 9, critical = true }, { name = "woe", passes = false, critical = true }'
    )
    file = shipped_file("2d6")
    table.gale.api(
        "PUT",
        f"/games/{table.game}/preset",
        file=re.sub(r"bands = \[.*?\]", f"bands = [{bands}]", file, flags=re.S),
    )
    hero = add_ready_made(table, table.ann)["number"]
    posts = [table.ann.post(table.thread, f"[roll Bold {by}]", character=hero) for by in ("+50", "-50")]
    assert [re.findall(r"act-roll (best|worst)", post["html"]) for post in posts] == [["best"], ["worst"]]
    table.gale.post(table.thread, "[correct #1 -100: wind]")
    assert 'class="critical"' not in html_of(table.bo, posts[0])


def test_a_simple_formula_is_not_read_aloud_and_a_hard_one_is_explained(table):
    assert "Roll 1d20" not in table.ann.post(table.thread, "[roll 1d20+7 vs 12]")["html"]
    assert "highest" in table.ann.post(table.thread, "[roll 4d6kh3]")["html"]


def test_beside_its_dice_a_tag_says_only_what_they_do_not(app):
    table = fifth_edition(app)
    explained = {
        "[roll 1d20+7 vs 12]": [],
        "[roll 2#3d7-1]": ["2 rolls."],
        "[roll 1d8+@Dexterity]": ["From the sheet: Dexterity 2."],
        "[roll 4d6kh3]": ["Roll 4d6, keeping the highest 3."],
        "[roll Arcana]": ["From the sheet: Arcana 7."],
        "[spend HP 1d4]": ["Vex: HP falls by that much."],
    }
    for tag, expected in explained.items():
        html = table.ann.post(table.thread, tag, character=1)["html"]
        assert re.findall(r'class="says folded">([^<]+)', html) == expected


def test_only_a_d20_that_counts_is_a_natural(table):
    posts = [table.ann.post(table.thread, "[roll 20#2d20kl1] [roll 20#2d20kh1]") for _ in range(2)]
    for post in posts:
        rows = post["html"].split('class="act-roll')[1:]
        found = [re.findall(r'class="critical">natural (\d+)', row) for row in rows]
        assert found == [[str(roll["value"])] * (roll["value"] in (1, 20)) for roll in post["rolls"]]


def test_a_corrected_roll_shows_its_latest_outcome_until_it_is_void(table):
    post = table.ann.post(table.thread, "[roll 1d1+4 vs 6]")
    for change, now in (("+1", "6 vs 6: passed"), ("-1", "5 vs 6: failed"), ("+1", "6 vs 6: passed")):
        table.gale.post(table.thread, f"[correct #1 {change}: wind]")
        html = html_of(table.bo, post)
        assert present(html) == [now]
        assert '<span class="was folded"><strong class="outcome failed">5 vs 6: failed' in html
    table.gale.post(table.thread, "[void #1: after all]")
    html = html_of(table.bo, post)
    assert present(html) == []
    assert '<span class="note override">The GM rules roll 1 void' in html


def test_a_sealed_rolls_correction_is_for_its_readers(table):
    post = table.ann.post(table.thread, "[secret roll 1d1+776]")
    table.gale.post(table.thread, "[correct #1 +1: wind]")
    html = html_of(table.ann, post)
    assert present(html) == ["778"]
    assert not re.search("778|data-event", html_of(table.bo, post))
    (event,) = map(int, re.findall(r'data-event="(\d+)"', html))
    for reader, expected in ((table.ann, [event]), (table.bo, [])):
        receipt = reader.api("GET", f"/games/{table.game}/receipts?rescored={event},0,99999")["receipt"]
        assert [each["position"] for each in receipt["events"]] == expected


def test_a_corrected_save_folds_its_old_verdict_away(app):
    table = fifth_edition(app)
    post = table.gale.post(table.thread, "[damage Bram 10, Dex save DC 99 half]")
    table.gale.post(table.thread, "[correct #1 +200: cover]")
    html = html_of(table.bo, post)
    assert 'class="band failed folded">failed' in html
    assert '<span class="note override">Bram: Dexterity save DC 99: saved, 5 damage.' in html


def test_a_post_with_nothing_for_its_reader_is_a_thin_line_that_keeps_its_anchor(table):
    posts = [
        table.gale.post(table.thread, text)
        for text in ("[whisper ann]Psst.[/whisper]", "[secret clock Doom 4]")
    ]
    pages = [who.page(f"/threads/{table.thread}") for who in (table.bo, table.gale)]
    bare = [re.findall(r'<article class="[^"]* bare" id="post-(\d+)"', page) for page in pages]
    assert bare == [[post["id"].split("-")[1] for post in posts], []]


def test_a_concession_comes_before_the_win_that_it_brings(fursona):
    race(fursona)
    fursona.gale.post(fursona.thread, "[set Mara stress to 0: a fall]")
    assert words(fursona.ann.post(fursona.thread, "[concede]")["html"]) == "Mara concedes. Warden wins."
