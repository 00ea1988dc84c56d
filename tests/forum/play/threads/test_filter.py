import re

import pytest


def shown(table, show):
    posts = table.bo.api("GET", f"/threads/{table.thread}/posts?show={show}")["posts"]
    return [" ".join(post["html"].split()) for post in posts]


@pytest.mark.parametrize(
    ("text", "story", "ooc"),
    [
        ("Rain.", "Rain.", None),
        ("[OOC]Late.\n\n- *Sorry*", None, "Late. Sorry"),
        ("Rain *falls [ooc]brb[/ooc]* hard.", "Rain falls hard.", "brb"),
        ("Rain.\n\n[ooc]a &lt; b <p>[/ooc]", "Rain.", "a &lt; b &lt;p&gt;"),
        ("[spoiler=Map]North.[/spoiler]\n\n[ooc]Hi[/ooc]", "Map North.", "Hi"),
        (
            "Go. [whisper bo]Now. [ooc]Really[/ooc][/whisper]",
            "Go. Whisper to bo Now.",
            "Whisper to bo Really",
        ),
        ("Go.\n\n[ooc]Hm.\n\n[whisper bo]Psst[/whisper][/ooc]", "Go.", "Hm. Whisper to bo Psst"),
    ],
)
def test_the_filter_parts_the_story_from_the_rest(table, text, story, ooc):
    table.ann.post(table.thread, text)
    for show, expected in (("story", story), ("ooc", ooc)):
        words = [" ".join(re.sub("<[^>]*>", " ", html).split()) for html in shown(table, show)]
        assert words == ([expected] if expected else [])


def test_the_story_has_no_rolls_and_what_is_out_of_character_keeps_its_own(table):
    table.ann.post(table.thread, "Over. [roll 1d6: leap]\n\n[ooc][roll 1d6: snack][/ooc]")
    (story,), (ooc,) = shown(table, "story"), shown(table, "ooc")
    assert ("leap" in story, "snack" in story, "leap" in ooc, "snack" in ooc) == (False, False, False, True)


def test_an_unknown_filter_is_named(table):
    answer = table.bo.browser.get(f"/threads/{table.thread}?show=some")
    assert (answer.status_code, "must be all, story or ooc" in answer.text) == (400, True)


def test_the_reading_view_streams_the_whole_thread_as_its_reader_may_see_it(table, monkeypatch):
    monkeypatch.setattr("forum.play.threads.book.RUN", 3)
    for n in range(7):
        table.ann.post(
            table.thread, f"Line {n}. [whisper GM]amethyst[/whisper] [ooc]aside[/ooc] \\<!-- posts -->"
        )
    chunks = list(table.bo.browser.get(f"/threads/{table.thread}/whole?show=story").response)
    assert [re.findall(rb"Line (\d)", chunk) for chunk in chunks] == [
        [],
        [b"0", b"1", b"2"],
        [b"3", b"4", b"5"],
        [b"6"],
        [],
    ]
    assert not re.search(rb"amethyst|>aside", b"".join(chunks))
    assert table.gale.page(f"/threads/{table.thread}/whole").count("amethyst") == 7
