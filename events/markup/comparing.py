"""What differs between two texts, and the merging of two edits of one."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from events.markup.brackets import fold
from events.markup.errors import Flaw, TagError
from events.markup.source import MARK
from events.markup.whispers import find_whispers

_MOST_PAIRS = 1_000_000
"""Matching costs at least the product of the lengths, so past this a whole stretch counts as replaced."""
_LINE = re.compile(r"[^\n]+\n*|\n+")
_WORD = re.compile(rf"{MARK}[^{MARK}]*{MARK}|\w+|\s+|.")


class TextChange(NamedTuple):
    """What stands in the new text for `old[start:end]`."""

    start: int
    end: int
    text: str


def replacements(old: str, new: str) -> Iterator[TextChange]:
    """Word by word, in order."""
    stretches = _replacements(_LINE.findall(old), _LINE.findall(new))
    for start, end, text in stretches:
        share = _MOST_PAIRS // len(stretches)
        for each in _replacements(_WORD.findall(old[start:end]), _WORD.findall(text), share):
            yield TextChange(start + each.start, start + each.end, each.text)


def merge(base: str, theirs: str, mine: str) -> str | None:
    """Both edits of `base`, or None where they touch the same line or whisper."""
    if theirs in (base, mine) or mine == base:
        return theirs if mine == base else mine
    try:
        old, *edited = (_lines(text) for text in (base, theirs, mine))
        both = dict.fromkeys(each for lines in edited for each in _replacements(old, lines))
        whole, merged, at = "".join(old), "", 0
        for start, end, text in sorted(both, key=lambda each: each[:2]):
            if start < at:
                return None
            merged, at = merged + whole[at:start] + text, end
        merged += whole[at:]
        # One edit's code fence mustn't turn the other's whisper into an example that all can read.
        whispers = {each for text in (theirs, mine) for each in _whispers(text) if each in merged}
        return merged.rstrip() if whispers <= set(_whispers(merged)) else None
    except (TagError, Flaw):
        return None


def _whispers(text: str) -> list[str]:
    return [text[opening.start : closing.end] for opening, closing in find_whispers(text, fold(text))]


def _lines(text: str) -> list[str]:
    """A whisper stays in one piece, so that no merge parts a secret from it."""
    masked = text = f"{text}\n"
    for opening, closing in find_whispers(text, fold(text)):
        masked = masked[: opening.start] + "." * (closing.end - opening.start) + masked[closing.end :]
    return [text[slice(*line.span())] for line in re.finditer(r"[^\n]*\n", masked)]


def _replacements(old: Sequence[str], new: Sequence[str], most_pairs: int = _MOST_PAIRS) -> list[TextChange]:
    offsets, shorter = [0, *accumulate(map(len, old))], min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    tail = next((n for n in range(shorter - head) if old[~n] != new[~n]), shorter - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    spans = [(0, len(old), 0, len(new))]
    if len(old) * len(new) <= most_pairs:
        spans = [each[1:] for each in SequenceMatcher(None, old, new).get_opcodes() if each[0] != "equal"]
    return [TextChange(offsets[head + a], offsets[head + b], "".join(new[c:d])) for a, b, c, d in spans]
