"""What counts as speech."""

import re

import pytest

from events import markup
from events.reading.speech import Speech


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ('"Halt," she says. "Who goes?"', ['"Halt,"', '"Who goes?"']),
        ("“Halt,” she says, « qui va là ? »", ["“Halt,”", "« qui va là ? »"]),
        ("„Halt“, sagt sie. »Wer da?« Stille.", ["„Halt“", "»Wer da?«"]),
        ("彼女は「止まれ『今』」と言った", ["「止まれ『今』」"]),
        ("\u2018Don’t,’ said Mara’s twin.", ["\u2018Don’t,’"]),
        ('"Go *now*," she says.', ['"Go ', "now", ',"']),
        ('"It goes on\n\nand he nods.', ['"It goes on']),
        ('He is 6" tall, and 2" wide.', []),
        ('`"code"` [ooc]"aside"[/ooc]\n\n> "quoted"', []),
        ('[a](https://example.com "title")', []),
    ],
)
def test_only_what_is_said_is_tinted_and_no_text_changes(text, spoken):
    (html,) = markup.render(text).pieces
    tinted, span = Speech("teal").tinted(html), '<span class="speech" data-colour="teal">(.*?)</span>'
    assert re.findall(span, tinted) == spoken
    assert re.sub(span, r"\1", tinted) == html
