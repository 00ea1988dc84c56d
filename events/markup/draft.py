"""Reading a post into tags and segments.

Every would-be tag is swapped for a marker before Markdown sees it, so `*` in a formula is never emphasis. If
all the markers land in prose, that one parse also serves `render`. Otherwise those in code and quotations are
put back, and the segment is parsed again.
"""

from dataclasses import dataclass

from events.markup.brackets import TagBracket, fold
from events.markup.errors import Flaw, TagError
from events.markup.page import Place
from events.markup.rendering import page_of
from events.markup.segments import cut, segment_at
from events.markup.source import MARK, margin
from events.markup.spellings import find_tags
from events.markup.whispers import IN_CODE, Whisper, find_whispers
from rules.scene import Tag

LONGEST_POST = 50_000
MOST_TAGS = 100

_UNSEEN = "can't be shown inside a link, an image or a table cell that has no column. Move it out."


@dataclass(frozen=True, slots=True)
class Found:
    tag: Tag
    source: str
    """Exactly as typed."""
    start: int
    end: int
    secrecy: str
    """Empty, `secret` or `blind`."""
    segment: int

    def with_secrecy(self, source: str) -> str:
        """Gives this tag's secrecy to one that the rules spelt, since they don't know of it."""
        return source.replace("[", f"[{self.secrecy} ", 1) if self.secrecy else source


@dataclass(frozen=True, slots=True)
class Segment:
    source: str
    to: tuple[str, ...] = ()
    """A whisper's names, as typed."""
    start: int = 0
    end: int = 0
    """Where a whisper's opening tag is."""


@dataclass(frozen=True, slots=True)
class Draft:
    tags: tuple[Found, ...]
    segments: tuple[Segment, ...]
    """The open text, then each whisper."""


def read(text: str, verbs: frozenset[str]) -> Draft:
    """Reads text that has been through `clean`, or raises `TagError`."""
    if len(text) > LONGEST_POST:
        message = f"A post can be {LONGEST_POST:,} characters long at most, and this has {len(text):,}."
        raise TagError(message, start=LONGEST_POST, end=len(text))
    if MARK in text or "\r" in text:
        raise ValueError("Text must be cleaned before it is read.")
    try:
        return _read(text, verbs)
    except Flaw as flaw:
        near = max(flaw.near.split(MARK), key=len)
        start = text.find(near)
        start, end = (start, start + len(near)) if start >= 0 else (0, 0)
        raise TagError(flaw.message, start=start, end=end) from None


def _read(text: str, verbs: frozenset[str]) -> Draft:
    folded = fold(text)
    whispers = find_whispers(text, folded)
    tags = list(find_tags(text, folded, verbs, [bracket for pair in whispers for bracket in pair]))
    while True:
        sources = cut(text, tags, whispers)
        pages = [page_of(source) for source in sources]
        places = {number: place for page in pages for number, place in page.places.items()}
        _check_whispers(whispers, places)
        live = [tag for number, tag in enumerate(tags) if _is_live(text, tag, number, whispers, places)]
        if len(live) > MOST_TAGS:
            raise live[MOST_TAGS].refuse(f"A post can hold {MOST_TAGS} tags at most.")
        if len(live) == len(tags):
            break
        tags = live
    for page in pages:
        if page.flaw:
            raise Flaw(*page.flaw)
    found = (
        Found(tag.tag, text[tag.start : tag.end], tag.start, tag.end, tag.secrecy, segment_at(whispers, tag))
        for tag in tags
    )
    whispered = (
        Segment(source, opening.to, opening.start, opening.end)
        for source, (opening, _) in zip(sources[1:], whispers, strict=True)
    )
    return Draft(tuple(found), (Segment(sources[0]), *whispered))


def _check_whispers(whispers: list[Whisper], places: dict[int, Place]) -> None:
    for number, (opening, _) in enumerate(whispers, 1):
        if -number not in places:
            raise opening.refuse(f"A whisper {_UNSEEN}")
        if places[-number] not in (Place.PROSE, Place.QUOTATION):
            raise opening.refuse(IN_CODE)


def _is_live(
    text: str, tag: TagBracket, number: int, whispers: list[Whisper], places: dict[int, Place]
) -> bool:
    place, segment = places.get(number), segment_at(whispers, tag)
    if place not in (Place.PROSE, Place.QUOTATION, None):
        return False
    if place is Place.QUOTATION or (segment and places[-segment] is Place.QUOTATION):
        begins = whispers[segment - 1].opening.end if segment else 0
        if ">" in margin(text, tag.start) or ">" in margin(text[begins : tag.start], tag.start - begins):
            return False
        raise tag.refuse(
            "Markdown makes this line part of the quotation above it, where tags don't count. "
            "Add a blank line after the quotation."
        )
    if place is None:
        raise tag.refuse(f"A tag {_UNSEEN}")
    tag.check()
    return True
