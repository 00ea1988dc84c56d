"""Marks the words that a search was for."""

import re
from collections.abc import Iterable
from html import escape, unescape

from markupsafe import Markup
from msgspec.structs import replace

from events.projections.terms import WORD, stem, words
from events.reading.acts import SeenAct
from events.reading.posts import SeenPost, Whisper
from events.reading.search import phrases_in

_MOST_LINES = 3
_TEXT = re.compile(rf"<[^>]*>|&\w+;|&#\w+;|({WORD.pattern})")


def marked(post: SeenPost, query: str) -> SeenPost:
    return replace(post, body=_marked(post.body, query))


def excerpt(body: Iterable[str | Whisper], query: str) -> Markup:
    """A page may be long, so only its first few lines that match are shown, or else its first."""
    html = "".join(
        p if isinstance(p, str) else "\n(Whispered) " + "".join(map(str, p.body)) + "\n" for p in body
    )
    lines = [line for line in unescape(re.sub("<[^>]*>", "", html)).split("\n") if line.strip()]
    shown = list(map(str, _marked([escape(line, quote=False) for line in lines], query)))
    return Markup(" … ".join([line for line in shown if "<mark>" in line][:_MOST_LINES] or shown[:1]))


def _marked(body: Iterable[str | SeenAct | Whisper], query: str) -> tuple[str | SeenAct | Whisper, ...]:
    phrases = phrases_in(query)
    stems = {each for phrase in phrases for each in phrase.stems}
    beginnings = tuple(phrase.beginning for phrase in phrases if phrase.beginning)

    def mark(found: re.Match[str]) -> str:
        word = "".join(words(found[1] or ""))
        return f"<mark>{found[0]}</mark>" if stem(word) in stems or word.startswith(beginnings) else found[0]

    def whisper(aside: Whisper) -> Whisper:
        return replace(aside, body=tuple(_TEXT.sub(mark, p) if isinstance(p, str) else p for p in aside.body))

    pieces = (
        _TEXT.sub(mark, p) if isinstance(p, str) else whisper(p) if isinstance(p, Whisper) else p
        for p in body
    )
    return tuple(pieces)
