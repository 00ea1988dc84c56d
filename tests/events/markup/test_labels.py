import random

import pytest
from markdown_it import helpers
from markdown_it.parser_inline import ParserInline

from events.markup.parser import parser

PIECES = ["[", "[", "![", "]", "]", "](/a)", "[r]", "a", "`", "\\", "*", "[ooc]", "<http://a>", "[" * 43]


def test_labels_end_where_markdown_it_ends_them():
    original = parser.__wrapped__()
    original.helpers = helpers
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chance.choices(PIECES, k=chance.randrange(16))) + "\n\n[r]: /b"
        assert parser().parse(text) == original.parse(text), text


@pytest.mark.parametrize("piece", ["![", "[", "![*", "[a][", "[" * 40 + "]" * 40])
def test_nested_brackets_take_a_few_steps_for_each_character(piece, monkeypatch):
    steps, skip = [], ParserInline.skipToken
    monkeypatch.setattr(ParserInline, "skipToken", lambda *both: steps.append(skip(*both)))
    parser().parse((piece * 2000)[:2000])
    assert 0 < len(steps) < 5 * 2000
