"""Leaves only the story of a post, or only what is out of character."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from events.reading.posts import SeenPost, Whisper
from events.reading.speech import TOKEN
from forum.play.posts.arranging import prose_of

Show = Literal["all", "story", "ooc"]

_CONTENT, _SPACING = ("img", "hr"), ("br", "input")
_CAPTIONS, _CELLS = ("summary", "label"), ("td", "th")


@dataclass
class _Element:
    name: str
    start: int
    ooc: bool
    filled: bool = False


def sift(posts: Iterable[SeenPost], show: Show) -> list[SeenPost]:
    """A post with nothing left is left out. The story is prose alone: no rolls, bookkeeping or stubs."""
    if show == "all":
        return list(posts)
    kept = []
    for post in posts:
        if show == "story":
            body = _sifted(prose_of(post.body), wanted=False, ooc=False)
            left = replace(
                post, body=body, loose=(), imported=post.imported and replace(post.imported, rolls=())
            )
        else:
            body = _sifted(post.body, wanted=True, ooc=False)
            left = replace(post, body=body, loose=post.loose if post.ooc else ())
        if left.body or left.loose:
            kept.append(left)
    return kept


def _sifted(body: Sequence[Any], *, wanted: bool, ooc: bool) -> tuple[Any, ...]:
    out: list[Any] = []
    inside = [_Element("", 0, ooc)]
    for piece, closes, name in _tokens(body):
        element = inside[-1]
        if closes:
            inside.pop()
            out.append(piece)
            inside[-1].filled |= element.filled
            if not element.filled and name not in _CAPTIONS + _CELLS:
                del out[element.start :]
        elif name and name not in _CONTENT + _SPACING:
            inside.append(_Element(name, len(out), element.ooc or piece.endswith('class="ooc">')))
            out.append(piece)
        elif isinstance(piece, Whisper):
            if inner := _sifted(piece.body, wanted=wanted, ooc=element.ooc):
                out.append(replace(piece, body=inner))
                element.filled = True
        elif name in _SPACING or element.name in _CAPTIONS or (isinstance(piece, str) and piece.isspace()):
            out.append(piece)
        elif element.ooc == wanted:
            out.append(piece)
            element.filled = True
        else:
            out.append(" ")
    return tuple(out) if inside[0].filled else ()


def _tokens(body: Sequence[Any]) -> Iterator[tuple[Any, bool, str]]:
    """Each text, tag, act and whisper, whether it closes an element, and the element's name."""
    for piece in body:
        if isinstance(piece, str):
            yield from ((token[0], bool(token[1]), token[2] or "") for token in TOKEN.finditer(piece))
        else:
            yield piece, False, ""
