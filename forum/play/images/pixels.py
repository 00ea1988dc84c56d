"""Gets a picture's pixels as they are meant to be seen. What its metadata gets wrong is ignored."""

import re
from contextlib import suppress
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image, ImageCms, ImageOps

from forum.play.images.formats import READABLE, TooManyPixels, why_unreadable
from rules.refusal import Refused

MOST_PIXELS, MOST_IN_A_SIDE = 25_000_000, 30_000
MOST_JPEG_PIXELS = 52_000_000
"""Only a JPEG can be decoded at a smaller scale."""

_TOO_LARGE = "A picture can have 25 million pixels at most, or 52 million as a JPEG, and 30,000 along a side."
_JPEG_EXIF = re.compile(rb"\xff\xd8.*?\xff\xe1(..)(?=Exif\0\0)", re.S)


def read_pixels(upload: bytes, side: int) -> Image.Image:
    """Upright, in sRGB and no longer than `side`."""
    try:
        image = _opened(upload)
        most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS
        if max(image.size) > MOST_IN_A_SIDE or image.width * image.height > most:
            raise TooManyPixels(_TOO_LARGE)
        # Asked for a square, a JPEG is decoded at full size unless its shorter side is twice that.
        longer = max(image.size)
        image.draft(None, (ceil(side * image.width / longer), ceil(side * image.height / longer)))
        image.load()
        orientation, profile = _orientation(image), image.info.get("icc_profile")
        if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
            image = image.point(lambda value: value / 256)
        # A profile describes the picture's own channels, so they are kept until it has been applied.
        channels = "CMYK" if image.mode == "CMYK" else "L" if Image.getmodebase(image.mode) == "L" else "RGB"
        if image.mode != (mode := channels + "A" * image.has_transparency_data):
            image = image.convert(mode)
        image.thumbnail((side, side))
    except Image.DecompressionBombError:
        raise TooManyPixels(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise Refused(why_unreadable(upload)) from None
    image = _in_srgb(image, channels, profile)
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)


def _opened(upload: bytes) -> Image.Image:
    """Pillow reads a JPEG's EXIF as it opens it, and can fail on it, so it gets the EXIF afterwards."""
    if not (exif := _JPEG_EXIF.match(upload, 0, 2**18)):
        return Image.open(BytesIO(upload), formats=READABLE)
    file, start = BytesIO(upload), exif.end()
    file.getbuffer()[start] = 0
    image = Image.open(file, formats=READABLE)
    image.info["exif"] = upload[start : start + int.from_bytes(exif[1]) - 2]
    return image


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # Cameras and editors write broken EXIF, on which Pillow raises anything.
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _in_srgb(image: Image.Image, channels: str, profile: bytes | None) -> Image.Image:
    """Phones use wider colours than the web assumes, and print uses inks."""
    colours = image.convert(channels)
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if "A" in image.getbands():
        colours.putalpha(image.getchannel("A"))
    return colours
