import random
import re

import pytest

from events.transcripts import OldPicture


@pytest.mark.parametrize(
    "typed",
    [
        "[roll 1d20] and [damage 5]",
        "[[1d20+3]] [secret roll 1d6] [roll=Hit]1d20[/roll]",
        "/roll 1d20 or !r 2d6",
        "@gm, ＠gm and mira@example.org",
        "［roll 1d20］ 【damage 5】",
        "[s]he said [/spoiler] [quote] <sighs>",
        "[Mara]: /games/1",
        "[secret door] [GM] Night falls [Note: back soon] [Language: Common]",
        "![map](/images/abc) [home](/admin)",
    ],
)
def test_what_would_act_here_is_shown_as_typed(cells, shown, typed):
    assert shown(*cells(typed)) == f"<p>{typed}</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("[B:1a2b3c4d]Run[/B:1a2b3c4d] *now*", "<p><strong>Run</strong> <em>now</em></p>"),
        ("<p><b>Run</b> *now* &amp; <sighs></p>", "<p><strong>Run</strong> *now* & <sighs></p>"),
        ("**Run** <u>now</u>", "<p><strong>Run</strong> <u>now</u></p>"),
        ("<ul><li>a<li>b</ul>", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("`[roll 1d20] @gm`", "<p><code>[roll 1d20] @gm</code></p>"),
        ("`[code][damage 5][/code]", "<p>`[damage 5]</p>"),
        ("```py\n[roll 1d20]```", "<pre><code>[roll 1d20]</code></pre>"),
        ("[roll 1d20](https://example.org)", '<p><a href="https://example.org">roll 1d20</a></p>'),
        ("![map](https://example.org/m.png)", '<p><a href="https://example.org/m.png">map</a></p>'),
        ("[sblock=Loot]Gold", '<details class="spoiler"><summary>Loot</summary><p>Gold</p></details>'),
        ("a\ufffc0\ufffc", "<p>a\ufffd0\ufffd</p>"),
    ],
)
def test_formatting_is_kept(cells, shown, typed, html):
    assert shown(*cells(typed)) == html


@pytest.mark.parametrize(
    ("typed", "seen", "readers"),
    [
        ('a [private="Ann, Bo"]KEY[/private] z', "a … z", ("Ann", "Bo")),
        ("a [NOTE=Ann]KEY[/NOTE] z", "a … z", ("Ann",)),
        ("a [note]KEY[/note] z", "a … z", ()),
        ("a [Language Elvish: KEY] z", "a … z", ("Elvish",)),
        ("a<br><b>Private</b>: KEY", "a …", ()),
        ("a [hide]KEY[/hide] z", "a … z", ()),
        ("a [gm]KEY[/gm] z", "a … z", ()),
        ("a [whisper to Ann]KEY z", "a …", ("Ann",)),
        ("a [private=Ann KEY z", "a …", ()),
        ("a [Private to Ann and Bo: KEY] z", "a … z", ("Ann", "Bo")),
        ("a [Private to Ann: b [i]c[/i] KEY] z", "a … z", ("Ann",)),
        ("a (GM only: b :) KEY) z", "…", ()),
        ("a\nPrivate to Dr. Vale: b\n\nKEY", "a …", ("Dr. Vale",)),
        ("a\n**private to ann:** KEY", "a …", ("ann",)),
        ("a\nI take the KEY (GM only).", "a …", ()),
        ("KEY[/private] z", "… z", ()),
        ("a [private=Ann]b [private=Bo]KEY[/private] c[/private] z", "a ……… z", ()),
        ("a [note=Ann]b [private=Bo]c[/note] KEY", "a ………", ("Bo",)),
        ("a [spoiler=GM only]KEY[/spoiler] z", "a … z", ()),
        ("a <!-- KEY --> z", "a … z", ()),
        ("a \\[private]KEY[/private] z", "a … z", ()),
        ("`a [private]KEY[/private] z`", "`a … z`", ()),
        ("a\n/w Ann KEY", "a …", ("Ann",)),
        ('<p>a <span class="private-line">KEY</span> z</p>', "a … z", ()),
        ('<p>a <span style="display: none">KEY</span> z</p>', "a … z", ()),
        ('<p>a <span class="gm-only" inert>KEY</span> z</p>', "a … z", ()),
        ("<details><summary>[hide]KEY[/hide]</summary>z</details>", "Spoiler … z", ()),
        ("a [private Ann: KEY] b[/private] z", "a … z", ("Ann",)),
        ("<p>a</p><p><b>Private to Ann:</b> KEY</p>", "a …", ("Ann",)),
        ("<p>a [private=Ann]<i>KEY</i>[/private] z</p>", "a … z", ("Ann",)),
    ],
)
def test_a_private_passage_stays_private(cells, shown, typed, seen, readers):
    [message] = cells(typed)
    [passage] = [each for each in message.passages if "KEY" in each.text]
    assert (passage.private, passage.readers) == (True, readers)
    assert "".join(re.sub("<[^>]*>", "", shown(message)).split()) == seen.replace(" ", "")


def test_a_picture_beside_the_export_is_taken_out_and_keeps_its_readers(cells):
    [message] = cells("![Map](img\\map.png) [private][img]img/trap.png[/img][/private]")
    assert message.pictures == (
        OldPicture("img/map.png", "Map"),
        OldPicture("img/trap.png", "trap.png", readers=()),
    )


def test_what_is_too_much_for_a_post_comes_as_several(cells, shown):
    messages = cells("[spoiler]" + "word [x] " * 12_000 + "[/spoiler]", "[hide]a[/hide] b " * 30)
    assert len({message.id for message in messages}) == len(messages) > 4
    pages = list(map(shown, messages))
    assert sum(page.count("word") for page in pages) == 12_000
    assert all("spoiler" in page for page in pages if "word" in page)
    assert sum(each.private for message in messages for each in message.passages) == 30


def test_a_message_past_the_limit_is_refused(refusal):
    assert "1,000,000 characters at most" in refusal(f"author,date,text\nMira,2024-01-01,{'a' * 1_000_001}")


def test_nesting_that_a_post_cant_have_is_shown_as_typed(cells, shown):
    typed = "[quote]" * 30 + "deep" + "[/quote]" * 30
    assert shown(*cells(typed)) == f"<p>{typed}</p>"


# A tilde stands for a space, and a caret for a new line.
PIECES = """
[roll~1d20] [damage~5] [ ] ( ) @gm ＠gm @ \\ ` ``` [code] [/code] [b] [/b] [spoiler] [/spoiler] ||
[ooc] [/ooc] [quote=a] [/quote] [quote= [url=https://a.example] [/url] (https://a.example)
https://a.example/ www. * _ | >~ -~ [list] [*] [/list] [table] [td] [/table] /r~1d6 / ! roll
[img]a.png[/img] ![a](b.png) [private=Ann] [/private] [hide] [/note] (GM~only) Private~to~Ann: /w~
\\w~GM <!-- --> <b> </b> <p> <br> <code> </code> &#91; ［ ］ \ufffc ~ ~ ^ ^ ^^ |-|-| WORD WORD WORD
"""


@pytest.mark.parametrize("seed", range(4))
def test_no_jumble_is_live_refused_or_loses_its_words(cells, shown, seed):
    chance = random.Random(seed)
    for _ in range(60):
        texts = ["".join(chance.choices(PIECES.split(), k=chance.randint(1, 12))) for _ in range(2)]
        messages = cells(*(f"{text.replace('~', ' ').replace('^', chr(10))}." for text in texts))
        shown(*messages)
        kept = "".join(each.text for message in messages for each in message.passages)
        readers = "".join(name for message in messages for each in message.passages for name in each.readers)
        assert (kept + readers).count("WORD") >= "".join(texts).count("WORD"), texts
