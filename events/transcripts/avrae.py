"""The rolls in what Avrae wrote. A line that isn't wholly understood stays as text."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from events.transcripts.message import OldRoll
from events.transcripts.private import has_private

META = "Meta"
"""Avrae's heading over what has no target."""

_LABEL = r"\*\*(?P<label>[^\n*]{1,200}+)\*\*:? ?"
_TOTAL = r"(?P<total>-?\d{1,15})"
_LINE = re.compile(
    rf"^(?:{_LABEL})?(?P<dice>[^\n`]{{1,2000}}?) = `{_TOTAL}`(?:;? (?P<outcome>[^\n`]*+))?$\n?", re.M
)
_PLAIN = re.compile(
    rf"(?:(?:<@!?(?P<id>\d++)>|@(?P<who>[^\n]{{1,100}}?)) *+(?::game_die:|🎲) *+\n)?"
    rf"{_LABEL}(?P<dice>[^\n]{{1,2000}}+)\n\*\*Total(?:\*\*:|:\*\*) {_TOTAL}\s*"
)
_FACES = re.compile(r"(\d*+d(?:\d++|%)[a-z<>\d]*+) \([^()]*+\)")
_BEGINS_WITH_DICE = re.compile(r"[\s(\d+*/~-]*+d[\d%]")


def rolls_in(text: str, labels: Iterable[str], names: Mapping[str, str]) -> tuple[str, list[OldRoll]]:
    """What is left of the text, and its rolls. `labels` are the headings that it stood under."""
    # A roll is shown to all, so one that may be hidden stays where it is.
    if not ("= `" in text or "**Total" in text) or "||" in text or has_private(text):
        return text, []
    if (plain := _PLAIN.fullmatch(text)) and _FACES.search(plain["dice"]):
        return "", [_roll(plain, *labels, plain["who"] or names.get(plain["id"], ""))]
    rolls = []

    def take(line: re.Match[str]) -> str:
        if not (_BEGINS_WITH_DICE.match(line["dice"]) and _FACES.search(line["dice"])):
            return line[0]
        rolls.append(_roll(line, *labels, outcome=line["outcome"] or ""))
        return ""

    return _LINE.sub(take, text), rolls


def under_title(title: str, roll: OldRoll) -> OldRoll:
    return replace(roll, label=" · ".join(filter(None, (title.strip(), roll.label))))


def _roll(found: re.Match[str], *labels: str, outcome: str = "") -> OldRoll:
    own = (found["label"] or "").rstrip(":")
    # Avrae puts "Result" before what has no label.
    label = " · ".join(part.strip() for part in (*labels, own) if part.strip() not in ("", META, "Result"))
    label = ": ".join(filter(None, (label, outcome.replace("**", "").strip())))
    dice = found["dice"].replace("**", "").strip()
    return OldRoll(label, _FACES.sub(r"\1", dice).replace("~~", ""), dice, int(found["total"]))
