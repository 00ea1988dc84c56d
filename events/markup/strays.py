"""Brackets that look like tags and are only text, which a preview points out before a turn is wasted."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from events.markup.rendering import page_of

_BRACKET = re.compile(r"(?<![\\`\[])\[([^\W\d_]{2,20}+)([^\[\]\n`]{0,80}+)\]")


class Stray(NamedTuple):
    text: str
    meant: str
    """The same with the nearest verb, if one is near."""


def strays(source: str, verbs: Collection[str], most: int = 3) -> list[Stray]:
    """The first few in a segment."""
    shown = {bracket[0] for bracket in _BRACKET.finditer(page_of(source).text)}
    found = {bracket[0]: bracket for bracket in _BRACKET.finditer(source) if bracket[0] in shown}
    known = [*verbs, "whisper", "spoiler"]
    # One with a real verb is text on purpose, in code or in a quotation.
    unknown = [bracket for bracket in found.values() if bracket[1].lower() not in known]
    return [Stray(bracket[0], _meant(bracket, known)) for bracket in unknown[:most]]


def _meant(bracket: re.Match[str], known: list[str]) -> str:
    near = get_close_matches(bracket[1].lower(), known, n=1, cutoff=0.8)
    return f"[{near[0]}{bracket[2]}]" if near else ""
