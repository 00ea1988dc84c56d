"""Cutting a post's text into the source of each segment."""

import re
from bisect import bisect_left

from events.markup.brackets import Bracket, TagBracket, WhisperBracket
from events.markup.rendering import page_of
from events.markup.source import INLINE, MARK, dedented, margin, slot
from events.markup.whispers import WhisperSpan

_WORDS = re.compile(r"[^\s*_~]")


def cut(text: str, tags: list[TagBracket], whispers: list[WhisperSpan]) -> list[str]:
    """The open text and then each whisper, with a marker in place of each tag and whisper."""
    starts = [tag.start for tag in tags]

    def marked(start: int, end: int) -> str:
        parts = []
        for number in range(bisect_left(starts, start), bisect_left(starts, end)):
            parts += [text[start : starts[number]], slot(number)]
            start = tags[number].end
        return "".join(parts) + text[start:end]

    between = [marked(start, end) for start, end in spans_of(0, whispers, len(text))]
    open_text, sources = [between[0]], []
    for number, (opening, closing) in enumerate(whispers, 1):
        body = dedented(marked(opening.end, closing.start), margin(text, opening.start))
        inline = _shares_its_line(between, number) and page_of(INLINE + body).is_one_paragraph
        sources.append(INLINE + body if inline else body.lstrip(" \t"))
        open_text += slot(-number, block=not inline), between[number]
    return ["".join(open_text), *sources]


def cut_at(text: str, private: list[tuple[int, int]]) -> list[str]:
    """For a text in which nothing is a tag, and whose whispers are known by their starts and ends."""
    spans = [WhisperSpan(WhisperBracket(start, start), WhisperBracket(end, end)) for start, end in private]
    return cut(text, [], spans)


def spans_of(segment: int, whispers: list[WhisperSpan], length: int) -> list[tuple[int, int]]:
    """The parts of the post's text that make up a segment."""
    if segment:
        return [(whispers[segment - 1].opening.end, whispers[segment - 1].closing.start)]
    edges = [0, *(edge for first, last in whispers for edge in (first.start, last.end)), length]
    return list(zip(edges[::2], edges[1::2], strict=True))


def segment_at(whispers: list[WhisperSpan], bracket: Bracket) -> int:
    for number, (opening, closing) in enumerate(whispers, 1):
        if opening.end <= bracket.start < closing.start:
            return number
    return 0


def _shares_its_line(between: list[str], number: int) -> bool:
    """A whisper with no open text beside it is a block, so that it leaves others no empty line."""
    before = "".join(between[:number]).rpartition("\n")[2]
    after = "".join(between[number:]).partition("\n")[0]
    return bool(_WORDS.search(before, len(margin(before + MARK, len(before)))) or _WORDS.search(after))
