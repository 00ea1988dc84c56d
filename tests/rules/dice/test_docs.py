"""Every example in the players' reference is run."""

import re

import pytest

from rules.dice import read_rolls, roll
from rules.dice.scripted import Scripted
from rules.refusal import Refused
from tests.rules.pages import page_with_examples

PAGE = page_with_examples("dice.md")
SHEET = {"Strength": 3, "Sleight of Hand": 5}


def code_in(cell):
    return re.findall(r"`([^`]+)`", cell)


def examples(heading):
    tables = re.findall(rf"^{re.escape(heading)}\n[-|]+\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in "".join(tables).splitlines()]
    assert rows
    return [(text, *row[-2:]) for row in rows for text in code_in(row[0])]


@pytest.mark.parametrize(("text", "faces", "outcome"), examples("| Write | Meaning | Dice | Result |"))
def test_an_example_gives_its_result(text, faces, outcome):
    (request,) = read_rolls(text, values=SHEET)
    dice = Scripted(map(int, faces.split()))
    assert roll(request.formula, dice).outcome() == outcome
    assert not dice.left


@pytest.mark.parametrize(("text", "formulas", "labels"), examples("| Write | Rolls | Labels |"))
def test_an_example_has_its_rolls_and_labels(text, formulas, labels):
    requests = read_rolls(text, values=SHEET)
    assert [request.formula for request in requests] == code_in(formulas)
    assert "; ".join(request.label for request in requests if request.label) == labels


@pytest.mark.parametrize(("text", "why", "fixes"), examples("| Write | Why | Offered |"))
def test_a_refused_example_offers_its_fixes(text, why, fixes):
    with pytest.raises(Refused) as refusal:
        read_rolls(text, values=SHEET)
    assert list(refusal.value.fixes) == [f"[roll {fix}]" for fix in code_in(fixes)], why
