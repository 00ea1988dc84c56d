"""Runs the examples of a docs page.

An example is a fenced block marked `play`. `Ann: [attack]  (dice: 5 5 2)` is a post. An indented line is part
of what that post shows, or of its refusal if it begins `Refused: `. Each block starts from a new game.
"""

import re
from pathlib import Path

from rules.refusal import Refused
from tests.rules.harness import GM, MEMBERS

_AUTHORS = {"GM": GM} | {name: member for member, name in MEMBERS.items()}
_POST = re.compile(r"(\w+): (.*?)(?: +\(dice: ([\d ]+)\))?")


def page_with_examples(page):
    """A page of the manual, and the further examples that it has no room for."""
    here = Path(__file__).parent
    paths = here.parents[1] / "docs" / page, here / "examples" / page
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def examples(page):
    found = re.findall(r"^```play\n(.*?)^```", page_with_examples(page), re.DOTALL | re.MULTILINE)
    assert found
    return found


def run_example(game, example):
    for line, *expected in (post.splitlines() for post in re.split(r"\n(?=\S)", example.strip())):
        author, text, dice = _POST.fullmatch(line).groups()
        first = len(game.lines)
        try:
            game.post(_AUTHORS[author], text, [int(face) for face in (dice or "").split()])
            shown = [
                (tag.says, *(game.spell(f"{r.outcome()}\n{r.note(0)}") for r in tag.rolls), *tag.entries)
                for tag in game.lines[first:]
            ]
        except Refused as refusal:
            shown = [(f"Refused: {refusal}",)]
            if not any(part.strip().startswith("Refused: ") for part in expected):
                raise
        whole = "\n".join(part for tag in shown for part in tag)
        for part in expected:
            assert part.strip() in whole, f"{line}\n{whole}"
