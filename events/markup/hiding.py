"""Takes whispers out of a source without leaving a gap, and puts them back once it has been edited."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from events.markup.brackets import fold
from events.markup.comparing import TextChange, replacements
from events.markup.errors import Flaw, TagError
from events.markup.rendering import page_of
from events.markup.source import INLINE, MARK, SLOT, refill
from events.markup.whispers import find_whispers


class Hidden(NamedTuple):
    source: str
    """Without those whispers."""
    cuts: list[tuple[int, str]]
    """Where each run of slots was, and the run with the spacing that went with it."""


def hide(source: str, shown: Container[int]) -> Hidden:
    """Of all but the whispers whose numbers are `shown`."""
    slots = "|".join(each[0] for each in SLOT.finditer(source) if -int(each[1]) not in shown)
    if not slots:
        return Hidden(source, [])
    left, cuts, at = "", [], 0
    for run in re.finditer(rf"(?<!\s)(\s*+)((?:{slots})(?:\s*+(?:{slots}))*)(\s*+)", source):
        before, after, (start, end) = run[1], run[3], run.span(2)
        if run.start() == 0 or run.end() == len(source):
            start, end = run.span()
        elif before and after:
            start, end = (run.start(), end) if before.count("\n") <= after.count("\n") else (start, run.end())
        left, at = left + source[at:start], end
        cuts.append((len(left), source[start:end]))
    return Hidden(left + source[at:], cuts)


def put_back(hidden: Hidden, edited: str) -> str:
    """Each run follows the words that it followed, or whatever has replaced them."""
    changes = list(replacements(hidden.source, edited)) if hidden.cuts else []
    whole, done = "", 0
    for offset, run in hidden.cuts:
        at = _moved(offset, changes)
        # A passage of its own doesn't land in the middle of a line.
        after_line = "\n" in run.partition(MARK)[0] or not hidden.source
        before_line = "\n" in run.rpartition(MARK)[2]
        if after_line:
            at += len(edited[at:].partition("\n")[0])
        elif before_line:
            at = edited.rfind("\n", 0, at) + 1
        whole, done = whole + edited[done:at], max(done, at)
        apart = (after_line or before_line) and whole[-1:] not in ("", "\n") and run.startswith(MARK)
        whole += f"\n\n{run}" if apart else run
    return whole + edited[done:]


def keeps_whispers(source: str, whispers: Mapping[int, str]) -> bool:
    """Whether each would be a whisper still, once typed out and saved. In code, it would be an example."""
    text = refill(source, lambda number: f"[whisper GM]{whispers[number].removeprefix(INLINE)}[/whisper]")
    try:
        found, places = find_whispers(text, fold(text)), page_of(source).places
    except (TagError, Flaw):
        return False
    return len(found) == len(places) == len(SLOT.findall(source))


def _moved(offset: int, changes: list[TextChange]) -> int:
    earlier = [each for each in changes if each.start < offset]
    growth = sum(len(each.text) - (each.end - each.start) for each in earlier)
    return max([offset, *(each.end for each in earlier)]) + growth
