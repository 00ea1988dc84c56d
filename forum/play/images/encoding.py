"""Encodes an upload afresh, so that only its pixels are kept: no location, no camera, no hidden payload."""

import threading
from io import BytesIO

from events.writing.pictures import LARGEST_PICTURE, Encoded

LARGEST_UPLOAD = LARGEST_PICTURE
LONGEST_SIDE = 2560
PORTRAIT_SIDE = 256

_ONE_AT_A_TIME = threading.Lock()


def encode(upload: bytes, *, portrait: bool = False) -> Encoded:
    # Pillow is large, and most web processes never meet an upload.
    from PIL import ImageOps

    from forum.play.images.pixels import read_pixels

    with _ONE_AT_A_TIME:  # Decoding one can take hundreds of megabytes.
        image = read_pixels(upload, PORTRAIT_SIDE * 4 if portrait else LONGEST_SIDE)
        if portrait:
            image = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.3))
        image.save(output := BytesIO(), "WEBP", quality=82, method=2)
    return Encoded(image.width, image.height, output.getvalue())
