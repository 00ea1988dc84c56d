"""Finding whispers. Every doubt refuses the post, since the other choice is to show a secret to all."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from events.markup.brackets import BODY, GAP, LINK_TAIL, WhisperBracket, escaped, names_in
from events.markup.code import CODE
from events.markup.errors import TagError
from events.markup.habits import find_habits
from events.markup.links import link_around
from events.markup.page import lay_out
from events.markup.places import Place
from events.markup.rewording import AS_TEXT, FORM, as_whisper, opening_of
from events.markup.source import slot

MOST_WHISPERS = 20

_WORDS = ("whisper", "private")
_OTHER_HABITS = ("w", "pm", "dm", "gm", "tell", "msg", "hide", "hidden", "secret", "blind", "priv", "gmnote")
_BRACKET = re.compile(
    rf"\[{GAP}(?:(?:whisper|private)(?![^\W_])(?!{GAP}roll{GAP}[\d=:\]])|(?P<note>note)(?={GAP}=))"
    rf"{GAP}(?:[:=]{GAP})?(?:to(?=[\s:=\]]){GAP}[:=]?)?(?P<names>{BODY})(?P<shut>\])?"
    rf"|(?P<opener>[\[<({{]){GAP}[/\\]{GAP}(?P<word>[^\W\d_]{{1,12}}+)(?:{GAP}(?P<closer>[\]>)}}]))?",
    re.I,
)
_MAY_HOLD_CODE = re.compile(rf"`|{CODE}\]", re.I)
_ENDS_PRIVATE = f"This looks like the end of something private. Only {FORM} hides text. {AS_TEXT}"
_IN_CODE = (
    "This whisper is in what Markdown reads as code, where everyone would see it. "
    f"Look for a stray backtick or an unclosed ``` fence or [code]. {AS_TEXT}"
)


class WhisperSpan(NamedTuple):
    opening: WhisperBracket
    closing: WhisperBracket


def find_whispers(text: str, folded: str, *, even_in_code: bool = False) -> list[WhisperSpan]:
    return whispers_and_links(text, folded, even_in_code=even_in_code)[0]


def whispers_and_links(
    text: str, folded: str, *, even_in_code: bool
) -> tuple[list[WhisperSpan], list[re.Match[str]]]:
    """The links are those such as `[[Private Ryan]]`, which would begin a whisper if anything ended it."""
    brackets = whisper_brackets(text, folded)
    if not even_in_code:
        brackets = outside_code(text, brackets)
    whispers: list[WhisperSpan] = []
    opening, links = None, []
    for index, bracket in enumerate(brackets):
        is_ended = not opening and any(each.closes for each in brackets[index + 1 : index + 2])
        if not (bracket.closes or is_ended) and (link := link_around(text, bracket.start)):
            links.append(link)
            continue
        if opening and bracket.note and bracket.closes and not opening.note:
            continue
        if not opening and (bracket.foreign or (bracket.note and bracket.closes)):
            raise _not_hidden(text, folded, bracket, brackets[index + 1 :])
        if bracket.foreign and not bracket.closes:
            continue  # It is hidden already.
        bracket.check(text)
        if not bracket.closes:
            if opening:
                raise bracket.refuse(text, "A whisper can't hold another. End the first with [/whisper].")
            opening = bracket
            continue
        if not opening:
            raise bracket.refuse(text, f"This ends a whisper, but none has begun. Write {FORM}. {AS_TEXT}")
        if not text[opening.end : bracket.start].strip():
            raise about_whisper(opening, "This whisper is empty. Its words go before [/whisper].")
        if len(whispers) == MOST_WHISPERS:
            raise about_whisper(opening, f"A post can hold {MOST_WHISPERS} whispers at most.")
        whispers.append(WhisperSpan(opening, bracket))
        opening = None
    if opening:
        raise as_whisper(text, folded, opening, f"This whisper needs [/whisper] to end it. {AS_TEXT}")
    return whispers, links


def about_whisper(opening: WhisperBracket, message: str = _IN_CODE) -> TagError:
    """What is plainly a whisper is never offered as text, which would publish it in one tap."""
    return TagError(message, start=opening.start, end=opening.end)


def whisper_brackets(text: str, folded: str) -> list[WhisperBracket]:
    """In order, in code or not, and with no overlap."""
    found = [*own_brackets(text, folded), *find_habits(text, folded)]
    brackets: list[WhisperBracket] = []
    for bracket in sorted(found, key=lambda bracket: bracket.start):
        if not brackets or brackets[-1].end <= bracket.start:
            brackets.append(bracket)
    return brackets


def own_brackets(text: str, folded: str) -> Iterator[WhisperBracket]:
    for match in _BRACKET.finditer(folded):
        if not escaped(text, match.start()):
            bracket = _closing(match) if match["word"] else _opening(text, match)
            if bracket:
                yield bracket


def _not_hidden(text: str, folded: str, bracket: WhisperBracket, later: list[WhisperBracket]) -> TagError:
    opening = opening_of(text, folded, bracket) if bracket.closes else bracket
    if opening is None:
        return bracket.refuse(text, _ENDS_PRIVATE)
    limit = next((each.start for each in later if not each.closes), len(text))
    message = f"This looks like something private, but everyone could read it. Only {FORM} hides text."
    return as_whisper(text, folded, opening, message, limit)


def _opening(text: str, match: re.Match[str]) -> WhisperBracket | None:
    if not match["shut"]:
        return WhisperBracket(*match.span(), f"This whisper needs ] after its names: {FORM}.")
    if LINK_TAIL.match(text, match.end()):
        return None
    if not (names := names_in(text[slice(*match.span("names"))])):
        problem = f"Say who this whisper is for: {FORM}. {AS_TEXT}"
        return WhisperBracket(*match.span(), problem, ("[whisper GM]",))
    return WhisperBracket(*match.span(), to=names, note=bool(match["note"]))


def _closing(match: re.Match[str]) -> WhisperBracket | None:
    word, square = match["word"].lower(), match["opener"] == "["
    if word in (*_WORDS, "note") and square and match["closer"] == "]" and "/" in match[0]:
        return WhisperBracket(*match.span(), closes=True, note=word == "note")
    if square and match["closer"]:
        meant = word in _OTHER_HABITS or bool(get_close_matches(word, _WORDS, cutoff=0.7))
    else:
        # `[text](/private)` is a link to a page.
        in_link = match.string.endswith("]", 0, match.start()) and match["opener"] == "("
        meant = word in _WORDS and (square or bool(match["closer"])) and not in_link
    return WhisperBracket(*match.span(), _ENDS_PRIVATE, closes=True, foreign=True) if meant else None


def outside_code(text: str, brackets: list[WhisperBracket]) -> list[WhisperBracket]:
    """Drops the brackets that are plainly examples, and refuses those that fell into code by accident."""
    if not (brackets and _MAY_HOLD_CODE.search(text)):
        return brackets
    marked: list[str] = []
    position = 0
    for number, bracket in enumerate(brackets):
        marked += text[position : bracket.start], slot(number)
        position = bracket.end
    places = lay_out("".join(marked) + text[position:]).places
    outside, in_example = [], False
    for number, bracket in enumerate(brackets):
        place = places.get(number)
        if place is Place.EXAMPLE:
            in_example = not bracket.closes
        elif place is Place.CODE or (place is Place.AFTER_EXAMPLE and not in_example):
            raise about_whisper(bracket)
        elif place is not Place.AFTER_EXAMPLE:
            outside.append(bracket)
    return outside
