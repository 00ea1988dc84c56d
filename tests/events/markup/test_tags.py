import pytest

from events import markup
from rules.scene import Tag


@pytest.mark.parametrize(
    ("typed", "tag", "secrecy"),
    [
        ("[roll 1d20+5: 2nd attack]", Tag("roll", "1d20+5: 2nd attack"), ""),
        ("[ ROLL\u00a02*1d6*2 ]", Tag("roll", "2*1d6*2"), ""),
        ("[roll1d20]", Tag("roll", "1d20"), ""),
        ("[roll: 1d20]", Tag("roll", "1d20"), ""),
        ("[roll]\n1d20\n[/roll]", Tag("roll", "1d20"), ""),
        ("[rollv]4d6b3[/ROLLV]", Tag("roll", "4d6b3"), ""),
        ("[dice=“Big hit”]2d6[/dice]", Tag("roll", "2d6", "Big hit"), ""),
        ("[[1d20+5]]", Tag("roll", "1d20+5"), ""),
        ("[[/r 1d20]]", Tag("roll", "1d20"), ""),
        ("［ｒｏｌｌ　１ｄ２０］", Tag("roll", "１ｄ２０"), ""),
        ("【roll 1d20】", Tag("roll", "1d20"), ""),
        ("[roll 1d]", Tag("roll", "1d"), ""),
        ('[roll craft(a/b) - "dark": x]', Tag("roll", 'craft(a/b) - "dark": x'), ""),
        ("[Last   Chance Old Flame]", Tag("last chance", "Old Flame"), ""),
        ("[last chancer]", Tag("last", "chancer"), ""),
        ("[attack: low]", Tag("attack", ": low"), ""),
        ("[Secret roll 1d20]", Tag("roll", "1d20"), "secret"),
        ("[blind dice=Spot]1d20[/dice]", Tag("roll", "1d20", "Spot"), "blind"),
        ("[[blind 1d20]]", Tag("roll", "1d20"), "blind"),
        ("[secret spend Slots 1]", Tag("spend", "Slots 1"), "secret"),
    ],
)
def test_every_spelling_is_found_as_typed(read, typed, tag, secrecy):
    (found,) = read(f"So {typed} then.").tags
    assert (found.tag, found.secrecy, found.source) == (tag, secrecy, typed)
    assert (found.start, found.end, found.segment) == (3, 3 + len(typed), 0)


@pytest.mark.parametrize(
    "around",
    [
        "- %s",
        "# %s",
        "**a:**%s",
        "|a|\n|-|\n|%s|",
        "%s(sneaking)",
        "%s: /x",
        "\\\\%s",
        "> q\n\n%s",
        "[a]: /x %s",
    ],
)
def test_a_tag_is_live_and_visible_in_prose(html, around):
    assert html(around % "[roll 1d20]").count("{0}") == 1


@pytest.mark.parametrize(
    "around", ["`%s`", "\\%s", "```\n%s\n```", "```%s\n```", "    %s", "> %s", "- > a\n  > %s"]
)
@pytest.mark.parametrize("typed", ["[roll 1d20]", "[roll 1d20"])
def test_a_tag_is_shown_as_text_in_code_and_quotations(read, html, around, typed):
    text = around % typed + "\n\n[attack]"
    assert [found.source for found in read(text).tags] == ["[attack]"]
    assert typed in html(text)
    assert html(text).endswith("<p>{0}</p>")


@pytest.mark.parametrize(
    "text",
    [
        "[rolling pin]",
        "[roll call](/somewhere)",
        "[[a wiki name]]",
        "[[R2D2]]",
        "[secret door]",
        "[attack-dog]",
    ],
)
def test_other_brackets_are_not_tags(read, text):
    assert read(text).tags == ()


@pytest.mark.parametrize(
    ("text", "reason", "at"),
    [
        ("[roll]1d20", "[/roll]", "[roll]"),
        ("[roll=1d20]", "Try [roll 1d20]", "[roll=1d20]"),
        ("a [roll 1d20\nb]", "needs ]", "[roll 1d20"),
        ("[[1d20]", "needs ]]", "[[1d20"),
        ("[roll 1d8[fire]]", "square brackets", "[roll 1d8"),
        ("[roll 1d20: Mara`s]", "backtick", "[roll 1d20: Mara"),
        ("1d20[/roll]", "no [roll]", "[/roll]"),
        ("[rol 1d20]", "begins with [roll", "[rol 1d20]"),
        ("[rol Cha + gossip]", "Try [roll Cha + gossip]", "[rol Cha + gossip]"),
        ("[hidden roll Stealth + Mental]", "[secret roll", "[hidden roll Stealth + Mental]"),
        ("[hidden roll 1d20]", "[secret roll", "[hidden roll 1d20]"),
        ("[secret 1d20]", "Try [secret roll 1d20]", "[secret 1d20]"),
        ("[blind rol Stealth]", "before its verb", "[blind rol Stealth]"),
        ("[secret] [roll 1d20]", "before its verb", "[secret]"),
        ("[roll blind 1d20]", "Try [blind roll 1d20]", "[roll blind 1d20]"),
        ("[roll 1d20](/x)", "tag or a link", "[roll 1d20]"),
        ("> q\n[roll 1d20]", "Add a blank line", "[roll 1d20]"),
        ("[see [roll 1d20]](/x)", "inside a link", "[roll 1d20]"),
        ("[see](/x[[1d20]])", "inside a link", "[[1d20]]"),
        ("![a [attack]](/images/a.png)", "an image", "[attack]"),
        ("|a|\n|-|\n|b|[attack]|", "no column", "[attack]"),
    ],
)
def test_what_is_meant_as_a_tag_is_never_silent_text(refusal, text, reason, at):
    message, pointed = refusal(text)
    assert reason in message
    assert pointed == at


def test_a_bracket_that_only_looks_like_a_tag_is_pointed_out():
    text = r"[atack Bo] [hp -3] [ooc]x[/ooc] [a link](/b) \[sic] `[code]` [1] [hp -3]" + "\n\n> [attack]"
    assert markup.strays(text, ["attack"]) == [("[atack Bo]", "[attack Bo]"), ("[hp -3]", "")]
