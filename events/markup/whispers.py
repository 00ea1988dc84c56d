"""Finding whispers. Every doubt refuses the post, since the other choice is to show a secret to all."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from events.markup.brackets import BODY, GAP, LINK_TAIL, QUOTES, WhisperBracket, escaped
from events.markup.page import Place, lay_out
from events.markup.source import slot

MOST_WHISPERS = 20

_WORDS = ("whisper", "private")
_OTHER_HABITS = ("w", "pm", "dm", "gm", "tell", "hide", "hidden", "secret", "blind", "priv")
_BRACKET = re.compile(
    rf"\[{GAP}(?:whisper|private)(?![^\W_]){GAP}(?:[:=]{GAP})?(?:to(?=[\s:=\]]){GAP}[:=]?)?"
    rf"(?P<names>{BODY})(?P<shut>\])?"
    rf"|(?P<opener>[\[<({{]){GAP}[/\\]{GAP}(?P<word>[^\W\d_]{{1,12}}+)(?:{GAP}(?P<closer>[\]>)}}]))?",
    re.I,
)
_NAME = re.compile(r"[^,;\s][^,;]*")
_MAY_HOLD_CODE = re.compile(r"[`\t]|~~~|    ")
_FORM = "[whisper Name]…[/whisper]"
_AS_TEXT = "To show a whisper tag as text, put a backslash before it."
IN_CODE = (
    "This whisper is in what Markdown reads as code, where everyone would see it. "
    f"Look for a stray backtick, an indented paragraph or an unclosed ``` or ~~~ fence. {_AS_TEXT}"
)


class Whisper(NamedTuple):
    opening: WhisperBracket
    closing: WhisperBracket


def find_whispers(text: str, folded: str) -> list[Whisper]:
    brackets = list(_brackets(text, folded))
    if brackets and _MAY_HOLD_CODE.search(text):
        brackets = list(_outside_code(text, brackets))
    whispers: list[Whisper] = []
    opening = None
    for bracket in brackets:
        bracket.check()
        if not bracket.closes:
            if opening:
                raise bracket.refuse("A whisper can't hold another. End the first with [/whisper].")
            opening = bracket
            continue
        if not opening:
            raise bracket.refuse(f"This ends a whisper, but none has begun. Write {_FORM}. {_AS_TEXT}")
        if not text[opening.end : bracket.start].strip():
            raise opening.refuse("This whisper is empty. Its words go before [/whisper].")
        if len(whispers) == MOST_WHISPERS:
            raise opening.refuse(f"A post can hold {MOST_WHISPERS} whispers at most.")
        whispers.append(Whisper(opening, bracket))
        opening = None
    if opening:
        raise opening.refuse(f"This whisper needs [/whisper] to end it. {_AS_TEXT}")
    return whispers


def _brackets(text: str, folded: str) -> Iterator[WhisperBracket]:
    for match in _BRACKET.finditer(folded):
        if not escaped(text, match.start()):
            bracket = _closing(match) if match["word"] else _opening(text, match)
            if bracket:
                yield bracket


def _opening(text: str, match: re.Match[str]) -> WhisperBracket | None:
    if not match["shut"]:
        return WhisperBracket(*match.span(), f"This whisper needs ] after its names: {_FORM}.")
    if LINK_TAIL.match(text, match.end()):
        return None
    spans = (name.span() for name in _NAME.finditer(match.string, *match.span("names")))
    names = tuple(filter(None, (_unquoted(text[start:end]) for start, end in spans)))
    if not names:
        return WhisperBracket(*match.span(), f"Say who this whisper is for: {_FORM}. {_AS_TEXT}")
    return WhisperBracket(*match.span(), to=names)


def _unquoted(name: str) -> str:
    return name.strip().strip(QUOTES).strip()


def _closing(match: re.Match[str]) -> WhisperBracket | None:
    word, square = match["word"].lower(), match["opener"] == "["
    if word in _WORDS and square and match["closer"] == "]" and "/" in match[0]:
        return WhisperBracket(*match.span(), closes=True)
    if square and match["closer"]:
        meant = word in _OTHER_HABITS or bool(get_close_matches(word, _WORDS, cutoff=0.7))
    else:
        # `[text](/private)` is a link to a page.
        in_link = match.string.endswith("]", 0, match.start()) and match["opener"] == "("
        meant = word in _WORDS and (square or bool(match["closer"])) and not in_link
    problem = f"This looks like the end of something private. Only {_FORM} hides text. {_AS_TEXT}"
    return WhisperBracket(*match.span(), problem, closes=True) if meant else None


def _outside_code(text: str, brackets: list[WhisperBracket]) -> Iterator[WhisperBracket]:
    """Drops the brackets that are plainly examples, and refuses those that fell into code by accident."""
    marked: list[str] = []
    position = 0
    for number, bracket in enumerate(brackets):
        marked += text[position : bracket.start], slot(number)
        position = bracket.end
    places = lay_out("".join(marked) + text[position:]).places
    in_example = False
    for number, bracket in enumerate(brackets):
        place = places.get(number)
        if place is Place.EXAMPLE:
            in_example = not bracket.closes
        elif place is Place.CODE or (place is Place.AFTER_EXAMPLE and not in_example):
            raise bracket.refuse(IN_CODE)
        elif place is not Place.AFTER_EXAMPLE:
            yield bracket
