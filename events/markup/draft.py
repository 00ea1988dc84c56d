"""Reading a post into tags and segments.

Every would-be tag is swapped for a marker before Markdown sees it, so `*` in a formula is never emphasis. If
all the markers land in prose, that one parse also serves `render`. Otherwise those in code and quotations are
put back, and the segment is parsed again.
"""

import re
from dataclasses import dataclass

from events.markup.brackets import Bracket, TagBracket, as_text, escaped, fold
from events.markup.doubts import DoubtfulLink, maybe_tag, maybe_whisper
from events.markup.editing import Earlier, refuse_new_whispers, settled_tags
from events.markup.errors import Flaw, TagError
from events.markup.links import is_plainly_a_link, link_around
from events.markup.places import Place
from events.markup.rendering import page_of
from events.markup.segments import cut, segment_at, spans_of
from events.markup.source import MARK, margin
from events.markup.spellings import NOT_HIDDEN, find_tags
from events.markup.titles import TitledSpoilers, titled_spoilers
from events.markup.whispers import WhisperSpan, about_whisper, find_whispers, whispers_and_links
from rules.refusal import Refused
from rules.scene import Tag

LONGEST_POST = 50_000
MOST_TAGS = 100

_UNSEEN = "can't be shown inside a link, an image or a table cell that has no column. Move it out."


@dataclass(frozen=True, slots=True)
class FoundTag:
    tag: Tag
    source: str
    """Exactly as typed."""
    start: int
    end: int
    secrecy: str
    """Empty, `secret` or `blind`."""
    segment: int

    def refuse(self, refusal: Refused) -> TagError:
        fixes = map(self.with_secrecy, refusal.fixes)
        return TagError(refusal.message, *fixes, start=self.start, end=self.end, as_text=as_text(self.source))

    def with_secrecy(self, source: str) -> str:
        """Gives this tag's secrecy to one that the rules spelt, since they don't know of it."""
        return source.replace("[", f"[{self.secrecy} ", 1) if self.secrecy else source


@dataclass(frozen=True, slots=True)
class DraftSegment:
    source: str
    to: tuple[str, ...] = ()
    """A whisper's names, as typed."""
    start: int = 0
    end: int = 0
    """Where a whisper's opening tag is."""

    def refuse(self, refusal: Refused) -> TagError:
        return TagError(refusal.message, *refusal.fixes, start=self.start, end=self.end)


@dataclass(frozen=True, slots=True)
class Draft:
    tags: tuple[FoundTag, ...]
    segments: tuple[DraftSegment, ...]
    """The open text, then each whisper."""
    still_text: tuple[str, ...] = ()
    """Tags that an edit leaves as text, because they were text when they were posted."""
    doubts: tuple[DoubtfulLink, ...] = ()
    """They are read as links. Whoever saves the text has to settle whether that was meant."""
    spoilers: TitledSpoilers = TitledSpoilers()  # noqa: RUF009 (a tuple)


def read(text: str, verbs: frozenset[str] | None, earlier: Earlier | None = None) -> Draft:
    """Reads text that has been through `clean`, or raises `TagError`. An edit gives the revision before.

    With None for `verbs`, nothing is a tag, not even a roll.
    """
    if len(text) > LONGEST_POST:
        message = f"A post can be {LONGEST_POST:,} characters long at most, and this has {len(text):,}."
        raise TagError(message, start=LONGEST_POST, end=len(text))
    if MARK in text or "\r" in text:
        raise ValueError("Text must be cleaned before it is read.")
    try:
        return _read(text, verbs, earlier)
    except Flaw as flaw:
        raise _located(text, flaw, [(0, len(text))]) from None


def read_tag(source: str, verbs: frozenset[str]) -> FoundTag:
    """A lone tag that `read` once took, such as a call's. One that it would refuse now is read as its fix."""
    tag = next(find_tags(source, fold(source), verbs, []), None)
    if tag is None:
        raise Refused("This tag can't be read any more.")
    return read_tag(tag.fixes[0], verbs) if tag.fixes else _found(source, tag, [])


def tags_in(text: str, verbs: frozenset[str]) -> list[FoundTag]:
    """All that look like tags in a text that `read` once took."""
    whispers = find_whispers(text, fold(text), even_in_code=False)
    tags = find_tags(text, fold(text), verbs, [bracket for pair in whispers for bracket in pair])
    return [_found(text, tag, []) for tag in tags if not (tag.fixes or _link_holding(text, tag, None))]


def _read(text: str, verbs: frozenset[str] | None, earlier: Earlier | None) -> Draft:
    folded, in_code = fold(text), bool(earlier and earlier.whispers_in_code)
    whispers, links = whispers_and_links(text, folded, even_in_code=in_code)
    doubts = [maybe_whisper(link) for link in links if not is_plainly_a_link(link)]
    taken: list[Bracket] = [bracket for pair in whispers for bracket in pair]
    taken += [Bracket(*link.span()) for link in links]
    tags = list(find_tags(text, folded, verbs or frozenset(), taken))
    if verbs is None:
        tags = [tag for tag in tags if tag.problem == NOT_HIDDEN]
    in_links = {tag: link for tag in tags if (link := _link_holding(text, tag, earlier))}
    settled = {}
    if earlier and verbs is not None:
        refuse_new_whispers(text, whispers, earlier)
        settled = settled_tags(text, tags, whispers, verbs, earlier)
    while True:
        sources = cut(text, tags, whispers)
        pages = [page_of(source) for source in sources]
        places = {number: place for page in pages for number, place in page.places.items()}
        _check_whispers(whispers, places, in_code)
        live = []
        for number, tag in enumerate(tags):
            if tag in in_links:
                if not (tag in settled or _is_example(text, tag, number, whispers, places)):
                    doubts.append(maybe_tag(in_links[tag], tag))
            elif settled[tag] if tag in settled else _is_live(text, tag, number, whispers, places):
                live.append(tag)
        if len(live) > MOST_TAGS:
            raise live[MOST_TAGS].refuse(text, f"A post can hold {MOST_TAGS} tags at most.")
        if len(live) == len(tags):
            break
        tags = live
    for number, page in enumerate(pages):
        if page.flaw:
            raise _located(text, page.flaw, spans_of(number, whispers, len(text)))
    whispered = (
        DraftSegment(source, opening.to, opening.start, opening.end)
        for source, (opening, _) in zip(sources[1:], whispers, strict=True)
    )
    return Draft(
        tuple(_found(text, tag, whispers) for tag in tags),
        (DraftSegment(sources[0]), *whispered),
        tuple(
            text[tag.start : tag.end]
            for tag, counts in settled.items()
            if not (counts or tag.problem or tag in in_links)
        ),
        tuple(doubt for doubt in doubts if not escaped(text, doubt.refusal.start)),
        titled_spoilers(text, folded, whispers),
    )


def _link_holding(text: str, tag: TagBracket, earlier: Earlier | None) -> re.Match[str] | None:
    """`[[roll Stealth]]` is meant to roll, and a tag that counted in double brackets goes on counting."""
    typed = text[tag.start : tag.end]
    counts = (tag.tag.verb == "roll" and typed[1].islower()) or (earlier and typed in earlier.tags)
    return None if counts else link_around(text, tag.start)


def _found(text: str, tag: TagBracket, whispers: list[WhisperSpan]) -> FoundTag:
    return FoundTag(
        tag.tag, text[tag.start : tag.end], tag.start, tag.end, tag.secrecy, segment_at(whispers, tag)
    )


def _located(text: str, flaw: Flaw, spans: list[tuple[int, int]]) -> TagError:
    near = max(flaw.near.split(MARK), key=len)
    same = re.compile(rf"(?<![\\`]){re.escape(near)}")
    found = [each.span() for span in spans for each in same.finditer(text, *span)]
    start, end = found[min(flaw.skip, len(found) - 1)] if found else (0, 0)
    is_bracket = found and fold(near).startswith("[") and fold(near).endswith("]")
    return TagError(flaw.message, start=start, end=end, as_text=as_text(near) if is_bracket else "")


def _check_whispers(whispers: list[WhisperSpan], places: dict[int, Place], in_code: bool) -> None:
    for number, (opening, _) in enumerate(whispers, 1):
        if -number not in places:
            raise about_whisper(opening, f"A whisper {_UNSEEN}")
        if places[-number].is_code and not in_code:
            raise about_whisper(opening)


def _places_of(
    tag: TagBracket, number: int, whispers: list[WhisperSpan], places: dict[int, Place]
) -> set[Place | None]:
    """Its own, and its whisper's."""
    segment = segment_at(whispers, tag)
    return {places.get(number), places[-segment]} if segment else {places.get(number)}


def _is_example(
    text: str, tag: TagBracket, number: int, whispers: list[WhisperSpan], places: dict[int, Place]
) -> bool:
    """It is in code or in a quotation, on purpose."""
    place, around = places.get(number), _places_of(tag, number, whispers, places)
    if (place and place.is_code) or Place.QUOTE_TAG in around:
        return True
    segment = segment_at(whispers, tag)
    begins = whispers[segment - 1].opening.end if segment else 0
    return Place.QUOTATION in around and (
        ">" in margin(text, tag.start) or ">" in margin(text[begins : tag.start], tag.start - begins)
    )


def _is_live(
    text: str, tag: TagBracket, number: int, whispers: list[WhisperSpan], places: dict[int, Place]
) -> bool:
    if _is_example(text, tag, number, whispers, places):
        return False
    around = _places_of(tag, number, whispers, places)
    if Place.QUOTATION in around:
        raise tag.refuse(
            text,
            "Markdown makes this line part of the quotation above it, where tags don't count. "
            "Add a blank line after the quotation.",
        )
    if Place.AFTER_UNCLOSED_QUOTE in around:
        raise tag.refuse(text, "A [quote] before this has no [/quote], and tags in a quotation don't count.")
    if number not in places:
        raise tag.refuse(text, f"A tag {_UNSEEN}")
    tag.check(text)
    return True
