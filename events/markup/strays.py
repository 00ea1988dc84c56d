"""Brackets that look like tags and are only text, which a preview points out before a turn is wasted."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from events.markup.brackets import BBCODE_TABLE, DICE, Bracket, fold
from events.markup.errors import TagError
from events.markup.rendering import page_of
from events.markup.rolls import roll, spelt

_BRACKET = re.compile(r"\[(?<![\\`\[].)([^\W\d_]{2,20}+|(?=[\dd]))([^\[\]\n`]{0,80}+)\]", re.I)
_PAIRED = ("quote", "code", "color", "colour", "size", "url", "img", "list", "table", "center")


class Stray(NamedTuple):
    text: str
    meant: str = ""
    """The same with the nearest verb, if one is near."""
    needs: str = ""
    """The closing tag that BBCode lacks."""
    was_text: bool = False
    """A tag that stays text in an edit, because it was text when it was posted."""


def strays(source: str, verbs: Collection[str], most: int = 3) -> list[Stray]:
    """The first few in a segment."""
    found = {bracket[0]: bracket for bracket in _BRACKET.finditer(source)}
    known = [*verbs, "whisper", "spoiler"]
    # One with a real verb is text on purpose, in code or in a quotation.
    unknown = [
        bracket
        for bracket in found.values()
        if (bracket[1].lower() not in known or BBCODE_TABLE.match(bracket[0]))
        and (bracket[1] or DICE.match(fold(bracket[2])))
    ]
    shown = {bracket[0] for bracket in _BRACKET.finditer(page_of(source).text)} if unknown else set()
    unknown = [bracket for bracket in unknown if bracket[0] in shown]
    # A roll that was missed matters more than `[HP 12]`.
    unknown.sort(key=lambda bracket: not DICE.search(fold(bracket[0])))
    return [_stray(bracket, known, source) for bracket in unknown[:most]]


def misspelt(text: str, source: str, verbs: Collection[str]) -> Iterator[TagError]:
    """For each stray in a segment of `text` that is a near verb with more words. Its one fix has the verb."""
    for stray in strays(source, verbs):
        word, _, rest = stray.text[1:-1].partition(" ")
        verb, _, kept = stray.meant[1:-1].partition(" ")
        is_near = rest.strip() and rest == kept and verb in verbs
        if is_near and (typed := re.search(rf"(?<![\\`]){re.escape(stray.text)}", text)):
            yield Bracket(*typed.span()).refuse(text, f"“{word}” isn't a tag.", stray.meant)


def _stray(bracket: re.Match[str], known: list[str], source: str) -> Stray:
    word, inner = bracket[1].lower(), bracket[0][1:-1]
    if DICE.match(fold(inner)):
        return Stray(bracket[0], (roll(0, 0, inner, fold(inner), "").fixes or (spelt("", inner),))[0])
    if word in _PAIRED and bracket[2][:1] in ("", "=") and f"[/{word}]" not in source.lower():
        return Stray(bracket[0], needs=f"[/{word}]")
    # In a short word, two letters that changed places are too much for `get_close_matches`.
    swaps = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    near = sorted(swaps.intersection(known)) or get_close_matches(word, known, n=1, cutoff=0.8)
    return Stray(bracket[0], f"[{near[0]}{bracket[2]}]" if near else "")
