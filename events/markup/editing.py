"""What an edit has to know of the revision before it, which an earlier release may have read differently.

The stored sources are the record of that reading: what counted is a slot there, and what didn't is text.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from events.markup.brackets import TagBracket, fold
from events.markup.errors import Flaw, TagError
from events.markup.places import Place
from events.markup.rendering import page_of, stored_page
from events.markup.rewording import as_whisper
from events.markup.segments import cut, segment_at
from events.markup.source import SLOT
from events.markup.spellings import find_tags
from events.markup.whispers import WhisperSpan, outside_code, own_brackets

_WAS_OPEN = (
    "Everyone could read this when it was posted, and saving would make it a whisper. Say which it is."
)


class Earlier(NamedTuple):
    sources: Mapping[int, str]
    """By segment number."""
    tags: Sequence[str]
    """The tag in each slot, as it was typed."""

    @property
    def whispers_in_code(self) -> bool:
        return any(number < 0 and place.is_code for number, place in self.places.items())

    @property
    def places(self) -> dict[int, Place]:
        return stored_page(self.sources.get(0, "")).places


def whispered_to(text: str, earlier: Earlier) -> dict[int, tuple[str, ...]]:
    """The names of each stored whisper, from the text as it was typed. This never refuses it."""

    def openings(passage: str) -> list[tuple[str, ...]]:
        return [bracket.to for bracket in own_brackets(passage, fold(passage)) if bracket.to]

    typed, names, position = iter(openings(text)), {}, 0
    source = earlier.sources.get(0, "")
    for marker in SLOT.finditer(source):
        if (number := -int(marker[1])) > 0:
            shown = len(openings(source[position : marker.start()]))
            held = len(openings(earlier.sources.get(number, "")))
            names[number] = [next(typed, ()) for _ in range(shown + 1 + held)][shown]
            position = marker.end()
    return names


def refuse_new_whispers(text: str, whispers: list[WhisperSpan], earlier: Earlier) -> None:
    """Text that was open can't be hidden unawares, and what its author took for a whisper can't stay open."""
    for source in earlier.sources.values() if whispers else ():
        plain = SLOT.sub("…", source)
        try:
            brackets = outside_code(plain, list(own_brackets(plain, fold(plain))))
        except (TagError, Flaw):
            continue
        shown = {plain[bracket.start : bracket.end] for bracket in brackets}
        for opening, closing in whispers:
            if (typed := text[opening.start : opening.end]) in shown:
                refusal = as_whisper(text, fold(text), opening, _WAS_OPEN, closing.end)
                # The tag has to change, or the next save would ask again.
                tag = "[whisper " if typed.startswith("[whisper to ") else "[whisper to "
                refusal.fixes = tuple(fix.replace("[whisper ", tag, 1) for fix in refusal.fixes)
                raise refusal


def settled_tags(
    text: str, tags: list[TagBracket], whispers: list[WhisperSpan], verbs: frozenset[str], earlier: Earlier
) -> dict[TagBracket, bool]:
    """The tags that count or don't because they did or didn't before, whatever today's rules would say."""
    before: dict[str, list[bool | None]] = {}
    for number, source in sorted(earlier.sources.items()):
        for typed, counted in _differences(
            source, verbs, earlier, earlier.places.get(-number) if number else None
        ):
            before.setdefault(typed, []).append(counted)
    now: dict[str, list[TagBracket]] = {}
    for tag in sorted(tags, key=lambda tag: segment_at(whispers, tag)):
        now.setdefault(text[tag.start : tag.end], []).append(tag)
    settled: dict[TagBracket, bool] = {}
    for typed, same in now.items():
        verdicts = before.get(typed, [])
        while len(verdicts) > len(same) and False in verdicts:  # Of twins, the one deleted wasn't the roll.
            verdicts.remove(False)
        settled |= {tag: counted for tag, counted in zip(same, verdicts, strict=False) if counted is not None}
    return settled


def _differences(
    source: str, verbs: frozenset[str], earlier: Earlier, within: Place | None
) -> Iterator[tuple[str, bool | None]]:
    """Each would-be tag in a segment, and whether it counted, if today's reading would differ."""
    text, counted, position = "", set(), 0
    for marker in SLOT.finditer(source):
        if (number := int(marker[1])) >= 0:
            text += source[position : marker.start()]
            counted.add(len(text))
            text, position = text + earlier.tags[number], marker.end()
    text += source[position:]
    tags = list(find_tags(text, fold(text), verbs, []))
    try:
        places = page_of(cut(text, tags, [])[0]).places if tags else {}
    except Flaw:
        places = {}
    for number, tag in enumerate(tags):
        place = places.get(number)
        if within and not within.is_code and place is Place.PROSE:
            place = within
        if tag.start in counted:
            verdict = None if place is Place.PROSE and not tag.problem else True
        else:
            verdict = False if place in (Place.PROSE, Place.AFTER_UNCLOSED_QUOTE, None) else None
        yield text[tag.start : tag.end], verdict
