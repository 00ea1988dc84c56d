"""Two edits of one page."""

import pytest

from events import markup
from events.markup.comparing import merge

SECRET = "[whisper GM]\nb\nc\n[/whisper]"


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("a\nb", "A\nb", "a\nB", "A\nB"),
        ("a", "a\nb", "a\nc", "a\nb\nc"),
        ("a\nb", "A\nb\nc", "A\nb", "A\nb\nc"),
        ("a\nb", "A\nb", "Á\nb", None),
        ("a\nb\nc", f"a\n{SECRET}", "a\nb\nnew\nc", None),
        ("a\nx\nz", f"a\nx\n{SECRET}\nz", "```\na\nx\nz\n```", None),
    ],
)
def test_edits_merge_unless_they_meet_or_would_open_a_whisper(base, theirs, mine, merged):
    assert merge(base, theirs, mine) == merged


def test_a_tag_that_counted_in_double_brackets_still_counts_when_its_post_is_edited():
    verbs, earlier = frozenset({"attack"}), markup.Earlier({0: "[\ufffc0\ufffc]"}, ["[attack Grub]"])
    assert markup.read("[[attack Grub]]", verbs).tags == ()
    assert [tag.source for tag in markup.read("Ha! [[attack Grub]]", verbs, earlier).tags] == [
        "[attack Grub]"
    ]
