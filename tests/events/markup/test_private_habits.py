"""Other sites' ways of being private are refused, and the first fix offered hides what they meant to."""

import pytest

from events.markup import TagError


def mended(read, text):
    with pytest.raises(TagError) as raised:
        read(text)
    error = raised.value
    return [text[: error.start] + fix + text[error.end :] for fix in error.fixes]


@pytest.mark.parametrize(
    ("text", "to"),
    [
        *[("/w gm %s", "gm"), ("I nod. /W Tobin %s", "Tobin"), ("I nod /w GM %s", "GM"), ("/gm %s", "GM")],
        *[
            ("\\w gm %s", "gm"),
            ("[**whisper gm**] %s", "GM"),
            ("[*whisper Bo*] %s", "Bo"),
            ("(_GM only_) %s", "GM"),
        ],
        *[('/whisper "Old Mara" %s', "Old Mara"), ("/w [Ann, Bo] %s", "Ann,Bo"), ("／ｗ gm %s", "gm")],
        *[("/tell Bo: %s", "Bo"), ("!pm Bo %s", "Bo"), ("/msg Bo a\n\n%s", "Bo"), ("> /w Bo %s", "Bo")],
        *[("[wisper Bo] %s", "Bo"), ("[whipser to Bo]%s[/whisper]", "Bo"), ("[privte=Bo]%s[/privte]", "Bo")],
        *[("[whispers to Bo] %s", "Bo"), ("【wisper Bo】%s", "Bo"), ("[whisper Bo] %s", "Bo")],
        *[("[whisper to Bo: %s]", "Bo"), ("[w Bo] %s", "Bo"), ("[pm=Bo]%s[/pm]", "Bo"), ("[dm Bo] %s", "Bo")],
        *[("[note]%s[/note]", "GM"), ("[note gm] %s", "GM"), ("[whisperBo] %s", "Bo"), ("/w\nBo %s", "Bo")],
        *[("[secret to Bo]%s[/secret]", "Bo"), ("[hide=Bo]%s[/hide]", "Bo"), ("[secret] %s", "GM")],
        *[
            ("[secret: %s]", "GM"),
            ("[hidden]%s[/hidden]", "GM"),
            ("[gm]%s[/gm]", "GM"),
            ("[GM only] %s", "GM"),
        ],
        *[("[to GM: %s]", "GM"), ("[note to GM] %s", "GM"), ("[For Bo's eyes only] %s", "Bo")],
        *[("[spoiler=GM only]%s[/spoiler]", "GM"), ("[spoiler=DM]%s[/spoiler]", "GM")],
        *[("[spoiler=For Bo only]%s[/spoiler]", "Bo"), ("(whisper to Bo) %s", "Bo"), ("(GM only: %s)", "GM")],
        *[("((OOC: private to GM: %s))", "GM"), ("<whisper Bo>%s</whisper>", "Bo"), ("{private} %s", "GM")],
        *[("a\nPrivate to Bo: %s", "Bo"), ("GM only: %s", "GM"), ("a <!-- %s --> b", "GM")],
        *[("[b]GM only:[/b] %s", "GM"), ("[B][u]Private to Bo[/u][/B]: %s", "Bo"), ("**GM only**: %s", "GM")],
        *[("[ooc]GM only: %s[/ooc]", "GM"), ("- __GM only__: %s", "GM"), ("[privateto=Bo] %s", "Bo")],
        ("[sblock=GM]%s[/sblock]", "GM"),
        *[("@gm (private): %s", "gm"), ("I nod. @Bo [secret] %s", "Bo"), ("@GM, privately: %s", "GM")],
        *[
            ("GM (private): %s", "GM"),
            ("To DM (secret): %s", "GM"),
            ("@Old Mara (in private) %s", "Old Mara"),
        ],
        *[("@gm only: %s", "gm"), ("**@Bo** (whisper): %s", "Bo"), ("＠gm （private） %s", "gm")],
    ],
)
def test_private_words_are_offered_a_whisper(read, text, to):
    opened, whisper = read(mended(read, text % "the KEY: here")[0]).segments
    assert ("KEY" in opened.source, "the KEY: here" in whisper.source) == (False, True)
    assert ",".join(whisper.to) == to


def test_a_fix_leaves_outside_the_formatting_that_began_outside(read):
    assert mended(read, "[b]GM only:[/b] a") == ["[b][whisper GM]a[/whisper][/b]"]
    assert mended(read, "[quote]/w Bo a[/quote]") == ["[quote][whisper Bo]a[/whisper][/quote]"]
    assert mended(read, "GM only:*a* [b]c[/b]") == ["[whisper GM]*a* [b]c[/b][/whisper]"]


def test_formatting_does_not_part_a_roll_from_the_word_that_hides_it(read):
    assert mended(read, "[b][roll 1d20][/b] (secret)") == ["[b][secret roll 1d20][/b] (secret)"]


@pytest.mark.parametrize("text", ["**GM only**: a", "[b]GM only[/b]: a", "[b]GM only:[/b] a"])
def test_a_formatted_heading_can_be_kept_as_text(read, text):
    with pytest.raises(TagError) as raised:
        read(text)
    error = raised.value
    assert len(read(text[: error.start] + error.as_text + text[error.end :]).segments) == 1


def test_a_fix_stops_at_the_closing_tag_or_the_next_whisper(read):
    assert mended(read, "a [pm=Bo]b[/pm] c") == ["a [whisper Bo]b[/whisper] c"]
    assert mended(read, "/w Bo a\n/w Cy b") == ["[whisper Bo]a[/whisper]\n/w Cy b"]


@pytest.mark.parametrize("text", ["I palm the ring (GM only).", "I palm it. [GM only]\n\nI walk on."])
def test_a_mark_that_follows_its_words_gets_no_fix_that_would_leave_them_open(read, text):
    assert mended(read, text) == []


def test_what_is_plainly_a_whisper_is_never_offered_as_text(read):
    with pytest.raises(TagError) as raised:
        read("`a [whisper Bo]b[/whisper]`")
    assert raised.value.as_text == ""


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        ("[roll 1d20+4 secret]", ["[secret roll 1d20+4]"]),
        ("[roll 1d20, Hidden]", ["[secret roll 1d20]"]),
        ("[roll 1d20 blind: Spot]", ["[blind roll 1d20: Spot]"]),
        ("[roll 1d20 Spot privately]", ["[secret roll 1d20 Spot]"]),
        ("[roll 1d20 to GM]", ["[secret roll 1d20]"]),
        ("[roll 1d20 -h]", ["[secret roll 1d20]"]),
        ("[roll 1d20: secret]", ["[secret roll 1d20]"]),
        ("[roll 1d20 # GM only]", ["[secret roll 1d20]"]),
        ("[roll 1d20: Spot (secret)]", ["[secret roll 1d20: Spot]"]),
        ("[roll 1d20: Spot, secret]", ["[secret roll 1d20: Spot]"]),
        ("[roll 1d20 secret door]", ["[secret roll 1d20 door]", "[roll 1d20: secret door]"]),
        ("[roll Stealth secret]", ["[secret roll Stealth]"]),
        ("[roll secret Stealth]", ["[secret roll Stealth]"]),
        ("[roll Private 1d20]", ["[secret roll 1d20]"]),
        ("[roll=Spot (blind)]1d20[/roll]", ["[blind roll 1d20: Spot]"]),
        ("[dice secret]1d20[/dice]", ["[secret roll 1d20]"]),
        ("[[1d20 secret]]", ["[secret roll 1d20]"]),
        ("[spend Slots 1 secretly]", ["[secret spend Slots 1]"]),
        ("[spend Slots 1 secret]", ["[secret spend Slots 1]"]),
        ("[roll 1d20\u00a0secret]", ["[secret roll 1d20]"]),
        ("[roll Stealth  secret]", ["[secret roll Stealth]"]),
        ("[roll 1d20] (blind)", ["[blind roll 1d20] (blind)"]),
        ("/gmroll 1d20", ["[secret roll 1d20]"]),
        ("/br 1d20", ["[blind roll 1d20]"]),
        ("/roll 1d20 secret", ["[secret roll 1d20]"]),
        ("[gmr 1d20]", ["[secret roll 1d20]"]),
        ("[/gmr 1d20]", ["[secret roll 1d20]"]),
        ("[GM roll Stealth]", ["[secret roll Stealth]"]),
        ("[private roll 1d20]", ["[secret roll 1d20]"]),
        ("[rol 1d20 secret]", ["[secret roll 1d20]"]),
    ],
)
def test_a_private_roll_is_offered_its_tag(read, text, fixes):
    assert mended(read, text) == fixes
    assert [len(read(fix).tags) for fix in fixes] == [1] * len(fixes)


@pytest.mark.parametrize(
    "text",
    [
        *["a sword /w a shield", "and/or w/ him", "[whispers] Come.", "(whispers to Bo) Come.", "[whiskers]"],
        *[
            "[pirate voice]",
            "[GM] The door opens.",
            "[DM note: rest]",
            "[Note: tired]",
            "Rogue [hidden]",
            "[W: 3]",
        ],
        *[
            "@gm: can I climb?",
            "@Bo a secret: I like soup",
            "@Bo private rooms cost more",
            "@gm \\(private): a",
        ],
        *["(secret)", "(the secret to soup)", "(secret to soup)", "To GM: can I climb?", "[tell me](/more)"],
        *[
            "[spoiler=Secret door]a[/spoiler]",
            "[HR 12] [Sr Alvarez]",
            "Halt! Roll 1d20.",
            "`/w gm a`",
            'It matches \\w "a"',
            "/r/rpg",
        ],
        *["[roll 1d20: secret door]", "[roll Dark Secret]", "[roll Hidden Blade]", "[roll Body + secret]"],
        *["[roll 1d20: stay hidden]", "[spend Secret 1]", "[printer]", "[wrapper]", "[prepare]", "[winter]"],
    ],
)
def test_what_only_resembles_them_is_taken_as_it_is(read, text):
    draft = read(text)
    assert (len(draft.segments), [found.secrecy for found in draft.tags if found.secrecy]) == (1, [])


def test_within_a_whisper_they_are_hidden_already(read):
    assert "/w gm a" in read("[whisper Bo]/w gm a[/whisper]").segments[1].source
    assert read("[whisper Bo][note]a[/note] b[/whisper]").segments[1].source == "[note]a[/note] b"
