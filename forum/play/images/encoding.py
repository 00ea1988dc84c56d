"""Encodes an upload afresh, so that only its pixels are kept: no location, no camera, no hidden payload."""

import threading
from io import BytesIO
from math import prod, sqrt
from typing import NamedTuple

from events.writing.pictures import LARGEST_PICTURE, Encoded

LARGEST_UPLOAD = LARGEST_PICTURE
LONGEST_SIDE = 2560
MOST_WITH_TRANSPARENCY = 4_000_000
"""Pixels. Encoding them takes up to 26 bytes each at the least effort, and 33 at the usual one."""


class Frame(NamedTuple):
    """What a picture is cropped to, and how far down it the part that is kept lies."""

    width: int
    height: int
    down: float


PORTRAIT, BANNER = Frame(256, 256, 0.3), Frame(1344, 448, 0.5)

DECODING = threading.Lock()
"""One picture can take half of the memory that a process may have."""


def encode(upload: bytes, frame: Frame | None = None) -> Encoded:
    # Pillow is large, and most web processes never meet an upload.
    from PIL import ImageOps

    from forum.play.images.pixels import read_pixels

    with DECODING:
        image = read_pixels(upload, min(frame.width * 4, LONGEST_SIDE) if frame else LONGEST_SIDE)
        if frame:
            image = ImageOps.fit(image, (frame.width, frame.height), centering=(0.5, frame.down))
        clear = image.has_transparency_data and image.getchannel("A").getextrema() != (255, 255)
        if clear and (scale := sqrt(MOST_WITH_TRANSPARENCY / prod(image.size))) < 1:
            image = ImageOps.scale(image, scale)
        image.save(output := BytesIO(), "WEBP", quality=82, method=0 if clear else 2)
    return Encoded(image.width, image.height, output.getvalue())
