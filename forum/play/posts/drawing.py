"""Draws a thread's posts, and each part of one only once for all who see the same of it.

The macros, and those they call, must read nothing but their arguments.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from flask import get_template_attribute

from events.projections.posts import Post
from events.reading.likeness import Clearance, NotingView, fingerprint, further_stamp
from events.reading.maps import first_mapped_post
from events.reading.posts import preload, see_post
from events.reading.stamps import setting_stamp
from events.store.memory import FifoMemory, Memory
from events.view import GameView
from forum.play.posts.outline import PostOutline, outline_of, version_of_post
from forum.play.posts.packing import Packed, pack, size_of, unpack
from forum.play.posts.sifting import Show, sift
from forum.play.reactions.reactions import Reactions
from forum.web.stencils import hole, stencil
from forum.web.templating import when

T = TypeVar("T", bound=Hashable)

_MACROS = "play/posts/_post.html"


class _Rights(NamedTuple):
    member: int
    """0 but for whoever wrote or imported the post, so that the rest share a drawing."""
    gm: bool


class _Drawing(NamedTuple):
    clearance: Clearance
    outline: PostOutline | None = None
    """None where the filter leaves nothing."""
    time: bytes = b""
    version: bytes = b""
    body: Packed = ()


_drawings: FifoMemory[Hashable, _Drawing] = FifoMemory(4_000_000, lambda each: 550 + size_of(each.body))
_frames: Memory[Hashable, bytes] = Memory(200_000, len)


def draw_posts(
    view: GameView, posts: Sequence[Post], show: Show, replying: bool, reactions: Mapping[int, Reactions]
) -> dict[int, bytes]:
    """Posts of one thread, as HTML in UTF-8 by their ids, less those that `show` leaves out."""
    if not posts:
        return {}
    drawn, reader = {}, view.reader
    own, other = _Rights(reader.member, reader.gm), _Rights(0, reader.gm)
    first_mapped = first_mapped_post(view, posts[0].thread)
    for post, (_, outline, time, version, body) in zip(posts, _drawings_of(view, posts, show), strict=True):
        if outline is None:
            continue
        rights = (
            (own if reader.member in (outline.writer, outline.member) else other) if view.account else None
        )
        given = view.id, outline, rights, replying, 0 < first_mapped <= post.id, reactions.get(post.id)
        holes = {b"id": b"%d" % post.id, b"time": time, b"version": version, b"prose": unpack(body, post)}
        drawn[post.id] = (_frames.get(given) or _draw_frame(*given)) % holes
    return drawn


def _drawings_of(view: GameView, posts: Sequence[Post], show: Show) -> list[_Drawing]:
    setting, thread = setting_stamp(view), posts[0].thread
    fits = cache(lambda clearance: clearance.fits(view, thread))

    def fitting(stamp: Hashable, stored: int) -> tuple[Hashable, _Drawing | None]:
        """A post has a variant for each kind of reader who has come by, and a reveal makes a new kind."""
        variant = 0
        while (drawing := _drawings.get(key := (stamp, show, stored, variant))) is not None:
            if fits(drawing.clearance):
                break
            variant += 1
        return key, drawing

    def find(post: Post) -> tuple[Hashable, _Drawing | None]:
        key, drawing = fitting(setting, stored := fingerprint(post))
        if drawing is None and (further := further_stamp(view, post)):
            return fitting(further, stored)
        return key, drawing

    found = [find(post) for post in posts]
    new = _draw(view, [post for post, (_, drawing) in zip(posts, found, strict=True) if not drawing], show)
    drawings = []
    for key, drawing in found:
        if drawing is None:
            _drawings.put(key, drawing := next(new))
        drawings.append(drawing)
    return drawings


def _draw(view: GameView, posts: list[Post], show: Show) -> Iterator[_Drawing]:
    noting, body = NotingView(view, posts[0].thread), get_template_attribute(_MACROS, "body")
    sizes = preload(view, posts)
    for post in posts:
        left = sift([see_post(noting.view, post, post.revision, sizes)], show)
        clearance = _shared(noting.take_clearance())
        if not left:
            yield _Drawing(clearance)
            continue
        seen = left[0]
        time, version = when(seen.time).encode(), version_of_post(seen).encode()
        packed = pack(str(body(view.id, seen)), post)
        yield _Drawing(clearance, _shared(outline_of(seen)), time, version, packed)


def _draw_frame(*given: Hashable) -> bytes:
    holes = map(hole, ("id", "time", "version", "prose"))
    frame = get_template_attribute(_MACROS, "frame")
    html = frame(*holes, *given)
    _frames.put(given, drawn := stencil(html))
    return drawn


@lru_cache(maxsize=256, typed=True)
def _shared(value: T) -> T:
    """One copy of something small that many posts have."""
    return value
