"""Keeps a post's HTML without its prose, which is most of it and comes with its row."""

from collections.abc import Sequence

from events.projections.posts import Post

Packed = tuple[bytes | int, ...]
"""HTML in UTF-8. A number stands for that piece of the post's prose, less its edges."""

_EDGE = 16
"""Setting a post out may change its prose this near to a roll or a whisper."""


def pack(html: str, post: Post) -> Packed:
    parts: list[bytes | int] = []
    for index, piece in enumerate(_prose(post)):
        if isinstance(piece, str) and len(piece) > 8 * _EDGE:
            before, found, after = html.partition(piece[_EDGE:-_EDGE])
            if found:
                parts += before.encode(), index
                html = after
    return (*parts, html.encode())


def unpack(packed: Packed, post: Post) -> bytes:
    """`post` is equal to the one that it was packed with."""
    prose = _prose(post)
    return b"".join([p if isinstance(p, bytes) else str(prose[p])[_EDGE:-_EDGE].encode() for p in packed])


def size_of(packed: Packed) -> int:
    return sum([len(part) + 40 for part in packed if isinstance(part, bytes)])


def _prose(post: Post) -> Sequence[str | int]:
    opening = post.revision.passages.get(0)
    return opening.pieces if opening else ()
