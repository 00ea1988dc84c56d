"""Cuts the fog out of a map's picture. The upload itself is only ever for its uploader and the GMs."""

from collections.abc import Hashable
from hashlib import sha256
from io import BytesIO

from flask import Response, request

from events.errors import Missing
from events.reading.maps import SeenMap
from events.reading.pictures import stored_picture
from events.store.memory import Memory
from events.view import GameView
from forum.play.images.encoding import DECODING, LONGEST_SIDE
from forum.play.maps.outlines import outlines
from forum.web.limits.turns import move_to
from rules.table.maps.fog import Fog, is_fogged
from rules.table.maps.grid import Grid
from rules.table.maps.state import Backdrop

FOG_COLOUR = (43, 40, 46)
MARGIN = 4
"""Scaling and compression smear a pixel into its neighbours, so this many beside the fog go with it."""

_blanked: Memory[Hashable, bytes] = Memory(8_000_000, len)


def picture_version(view: GameView, seen: SeenMap) -> str:
    """Changes with the reader's picture, and with any erasure."""
    made_of = view.id, view.head.epoch, seen.backdrop, seen.shown.grid, seen.blanked
    return sha256(repr(made_of).encode()).hexdigest()[:24]


def picture_response(view: GameView, seen: SeenMap) -> Response:
    if (backdrop := seen.backdrop) is None:
        raise Missing
    version = picture_version(view, seen)

    def blank() -> bytes:
        if (picture := stored_picture(view, backdrop.picture)) is None:
            raise Missing
        if not seen.blanked:
            return picture.webp
        move_to("views")
        with DECODING:  # The whole table asks at once when the fog moves.
            return _blanked.recall(
                version, lambda: _cut(picture.webp, backdrop, seen.shown.grid, seen.blanked)
            )

    known = version in request.if_none_match
    response = Response(b"" if known else _blanked.get(version) or blank(), mimetype="image/webp")
    response.set_etag(version)
    response.make_conditional(request)
    return response


def _cut(webp: bytes, backdrop: Backdrop, grid: Grid, fog: Fog) -> bytes:
    """Only the clear squares are copied, so whatever lies beyond the grid is left out too."""
    from PIL import Image, ImageDraw, ImageFilter

    size = backdrop.width, backdrop.height
    if max(size) > LONGEST_SIDE:
        raise Missing
    clear = Image.new("L", size)
    pen, (step, left, top) = (
        ImageDraw.Draw(clear),
        (n / 100 for n in (backdrop.step, backdrop.left, backdrop.top)),
    )
    for outline in outlines(grid, lambda square: not is_fogged(grid, fog, square)):
        pen.polygon([(left + x * step, top + y * step) for x, y in outline], fill=255)
    clear = clear.filter(ImageFilter.BoxBlur(MARGIN)).point(lambda value: 255 * (value == 255))
    cut = Image.new("RGB", size, FOG_COLOUR)
    try:
        source = Image.open(BytesIO(webp), formats=["WEBP"])
        if source.size != size:
            raise Missing
        pixels = source.convert("RGBA")
    except (OSError, Image.DecompressionBombError):  # An imported archive can hold anything.
        raise Missing from None
    cut.paste(pixels, mask=Image.composite(pixels.getchannel("A"), clear, clear))
    cut.save(output := BytesIO(), "WEBP", quality=85, method=0)
    return output.getvalue()
