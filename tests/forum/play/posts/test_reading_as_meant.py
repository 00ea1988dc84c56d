"""Posts as people type them, through the API and the reply box without scripts."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from events import markup
from events.markup.source import slot
from events.writing import posts
from rules.scene import Tag
from tests.forum.notices.notifications.doing import kinds, work
from tests.support.cast import add_character

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases/posts.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["text"][:30] for case in CASES])
def test_a_post_is_read_as_its_author_meant_it(table, case):
    text = case["text"].replace("bob", "gale")
    answer = table.ann.request("POST", f"/threads/{table.thread}/posts", text=text)
    if refusal := answer.status_code == 422 and answer.json:
        assert table.rolls(table.gale) == []
        assert case.keys() & {"fix", "private"}, refusal
        fix = next(fix for fix in refusal["fixes"] if case.get("fix", "") in fix)
        text = text[: refusal["start"]] + fix + text[refusal["end"] :]
        answer = table.ann.request("POST", f"/threads/{table.thread}/posts", text=text)
    else:
        assert case.keys() != {"text", "fix"}
    assert answer.status_code == 201, answer.text
    if secret := case.get("private"):
        shown = [
            re.sub("<[^>]*>", "", who.api("GET", f"/posts/{answer.json['id']}")["html"])
            for who in (table.gale, table.bo)
        ]
        assert [secret in each for each in shown] == [True, False]
    elif case.keys() != {"text", "fix"}:
        assert len(table.rolls(table.gale)) == case.get("rolls", 0)
    assert [each for each in case.get("has", ()) if each not in answer.json["html"]] == []
    assert [each for each in case.get("lacks", ()) if each in answer.json["html"]] == []


def test_a_refused_bracket_is_kept_as_text_without_scripts(table):
    path, text = f"/threads/{table.thread}", "[HP 9] [Attack: 17]"
    refused = table.ann.submit(path, text=text).text
    fix = unescape(re.search(r'name="fix" value="([^"]*)">Keep it as text', refused)[1])
    mended = table.ann.submit(path, text=text, fix=fix, culprit="[Attack: 17]", culprit_at=7).text
    assert "[HP 9] \\[Attack: 17]</textarea>" in mended


def test_a_misspelt_verb_is_refused_with_its_fix_where_the_rest_reads_as_a_tag(table):
    vex, path = add_character(table, table.ann, "Vex"), f"/threads/{table.thread}/posts"
    table.gale.post(table.thread, "[map Yard 20x15]")
    refused = table.ann.request("POST", path, text="Go. [mvoe Vex F4]", character=vex).json
    assert refused["message"] == "“mvoe” isn't a tag. Try [move Vex F4]."
    assert refused["fixes"] == ["[move Vex F4]", r"\[mvoe Vex F4]"]
    for prose in ("[moves to the door]", r"\[mvoe Vex F4]", "`[mvoe Vex F4]`", "[rests]"):
        assert table.ann.request("POST", path, text=prose, character=vex).status_code == 201


def test_the_preview_offers_bare_dice_their_tag(table):
    html = table.ann.api("POST", f"/threads/{table.thread}/preview", text="I swing. [1d20+5]")["html"]
    assert "Did you mean <code>[roll 1d20+5]</code>?" in html


def test_a_mention_marks_and_tells_the_name_that_the_game_has(table):
    add_character(table, table.bo, "山田太郎")
    html = table.ann.post(table.thread, "次は@山田太郎さん、@nobody")["html"]
    assert '次は<span class="mention">@山田太郎</span>さん、@nobody' in html
    work(table.site)
    assert ("mention" in kinds(table.bo), "mention" in kinds(table.gale)) == (True, False)


def test_an_old_post_keeps_its_roll_and_its_whisper_through_an_edit_and_gains_none(table, monkeypatch):
    tag, whisper = "[roll 1d6]", "[whisper GM]Psst[/whisper]"
    form = "/w is how we did it\n\n\t[roll 1d20]\n\n[quote]%s[/quote] [code]%s[/code]"
    as_read = markup.Draft(
        (markup.FoundTag(Tag("roll", "1d6"), tag, 0, 0, "", 0),),
        (markup.DraftSegment(form % (slot(0), slot(-1))), markup.DraftSegment("Psst", ("GM",))),
    )
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(posts, "read_text", lambda *_: as_read)
        post = table.ann.post(table.thread, form % (tag, whisper))["id"]
    rolls, text = table.rolls(table.gale), f"\\{form % (tag, whisper)} Sorry."
    assert "was only text" in table.ann.api("POST", f"/posts/{post}/preview", text=text)["html"]
    table.ann.api("PATCH", f"/posts/{post}", text=text)
    assert [roll["value"] for roll in table.rolls(table.gale)] == [roll["value"] for roll in rolls]
    gms, others = (who.api("GET", f"/posts/{post}")["html"] for who in (table.gale, table.bo))
    assert ("Psst" in gms, "Psst" in others, "Sorry." in others) == (True, False, True)
    assert re.search(r'<blockquote>.*class="act.*</blockquote>', others, re.S)
