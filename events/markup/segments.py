"""Cutting a post's text into the source of each segment."""

import re
from bisect import bisect_left

from events.markup.brackets import Bracket, TagBracket
from events.markup.rendering import page_of
from events.markup.source import INLINE, MARK, margin, slot
from events.markup.whispers import Whisper

_WORDS = re.compile(r"[^\s*_~]")


def cut(text: str, tags: list[TagBracket], whispers: list[Whisper]) -> list[str]:
    """The open text and then each whisper, with a marker in place of each tag and whisper."""
    starts = [tag.start for tag in tags]

    def marked(start: int, end: int) -> str:
        parts = []
        for number in range(bisect_left(starts, start), bisect_left(starts, end)):
            parts += [text[start : starts[number]], slot(number)]
            start = tags[number].end
        return "".join(parts) + text[start:end]

    edges = [0, *(edge for first, last in whispers for edge in (first.start, last.end)), len(text)]
    between = [marked(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    open_text, sources = [between[0]], []
    for number, (opening, closing) in enumerate(whispers, 1):
        body = _dedented(marked(opening.end, closing.start), margin(text, opening.start))
        inline = _shares_its_line(between, number) and page_of(INLINE + body).is_one_paragraph
        sources.append(INLINE + body if inline else body.lstrip(" \t"))
        open_text += slot(-number, block=not inline), between[number]
    return ["".join(open_text), *sources]


def segment_at(whispers: list[Whisper], bracket: Bracket) -> int:
    for number, (opening, closing) in enumerate(whispers, 1):
        if opening.end <= bracket.start < closing.start:
            return number
    return 0


def _shares_its_line(between: list[str], number: int) -> bool:
    """A whisper with no open text beside it is a block, so that it leaves others no empty line."""
    before = "".join(between[:number]).rpartition("\n")[2]
    after = "".join(between[number:]).partition("\n")[0]
    return bool(_WORDS.search(before, len(margin(before + MARK, len(before)))) or _WORDS.search(after))


def _dedented(body: str, containers: str) -> str:
    """A whisper's later lines, without the margin of the list or quotation in which it began."""
    if not containers:
        return body
    quotations = containers.count(">")
    indent = len(containers.rpartition(">")[2].expandtabs(4))
    return re.sub(rf"\n(?:[ \t]*+>){{0,{quotations}}}(?:\t| {{0,{indent}}})", "\n", body)
