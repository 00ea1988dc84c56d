"""How large a picture may be. Each limit keeps its decoding within about 150 MB."""

import re
from math import prod

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from forum.play.images.formats import TooManyPixels

MOST_IN_A_SIDE = 30_000
MOST_PIXELS = {
    # A JPEG is decoded at a smaller scale. So is a WebP, but a lossless one is held whole all the same.
    "JPEG": 52_000_000,
    "MPO": 52_000_000,
    "PNG": 25_000_000,
    "GIF": 25_000_000,
    "WEBP": 25_000_000,
    # Its decoder holds four copies. A 4K screen has 8.3 million.
    "AVIF": 8_500_000,
}
TOO_LARGE = (
    "A picture can have 52 million pixels as a JPEG, 25 million as a PNG, a WebP or a GIF, "
    "and 8.5 million as an AVIF, with 30,000 along a side. Scale it down, or save it as a JPEG."
)

_MOST_BYTES = 170_000_000
_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)(.)", re.S)


def require_few_pixels(image: Image.Image) -> None:
    if max(image.size) > MOST_IN_A_SIDE or prod(image.size) > MOST_PIXELS[str(image.format)]:
        raise TooManyPixels(TOO_LARGE)


def require_room_for_scans(image: Image.Image, whole: tuple[int, int], upload: bytes) -> None:
    """A JPEG in several scans is held at its `whole` size too, at two bytes a sample. Cameras write one."""
    if not isinstance(image, JpegImageFile):
        return
    if image.info.get("progressive") or _channels_in_first_scan(upload) < image.layers:
        shares = [across * down for _, across, down, _ in image.layer]
        samples = prod(whole) * sum(shares) / max(1, *shares)
        if 2 * samples + 4 * prod(image.size) + len(upload) > _MOST_BYTES:
            raise TooManyPixels(
                "That picture is too large for a progressive JPEG. Save it as a baseline one."
            )


def _channels_in_first_scan(jpeg: bytes) -> int:
    at = 0
    while (segment := _SEGMENT.search(jpeg, at)) and segment[1] != b"\xda":
        at = segment.start(2) + int.from_bytes(segment[2])
    return segment[3][0] if segment else 0
