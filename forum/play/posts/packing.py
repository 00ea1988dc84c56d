"""Keeps a post's HTML small. Its prose comes with its row, and most of a roll is like any other roll."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from events.projections.posts import Post

T = TypeVar("T", bound=Hashable)

_EDGE = 24
"""Setting a post out may change its prose this near to a roll or a whisper."""
_LONGEST_SHARED = 300
_SEAMS = re.compile(rb'(?=<span class="(?:act-r|die|says))|(?<=</strong>)')


class Packed(NamedTuple):
    runs: tuple[tuple[bytes, ...] | int, ...] = ()
    """HTML in UTF-8. A number stands for that piece of the post's prose, less its edges."""
    size: int = 0
    """About how many bytes it added to memory."""


def pack(html: str, post: Post) -> Packed:
    runs: list[tuple[bytes, ...] | int] = []
    size = 0
    for run in _without_prose(html, post):
        if isinstance(run, int):
            runs.append(run)
            continue
        parts = _SEAMS.split(run.encode())
        kept = [shared(part) if len(part) < _LONGEST_SHARED else part for part in parts]
        size += sum([len(part) + 56 if part is own else 8 for part, own in zip(kept, parts, strict=True)])
        runs.append(tuple(kept))
    return Packed(tuple(runs), size)


def unpack(packed: Packed, post: Post) -> bytes:
    """`post` is equal to the one that it was packed with."""
    parts: list[bytes] = []
    for run in packed.runs:
        parts += [str(_prose(post)[run])[_EDGE:-_EDGE].encode()] if isinstance(run, int) else run
    return b"".join(parts)


@lru_cache(maxsize=512, typed=True)
def shared(value: T) -> T:
    """One copy of something small that many posts have."""
    return value


def _without_prose(html: str, post: Post) -> Iterator[str | int]:
    for index, piece in enumerate(_prose(post)):
        if isinstance(piece, str) and len(piece) > 4 * _EDGE:
            before, found, after = html.partition(piece[_EDGE:-_EDGE])
            if found:
                yield from (before, index)
                html = after
    yield html


def _prose(post: Post) -> Sequence[str | int]:
    opening = post.revision.passages.get(0)
    return opening.pieces if opening else ()
