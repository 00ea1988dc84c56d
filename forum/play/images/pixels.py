"""Gets a picture's pixels as they are meant to be seen. What its metadata gets wrong is ignored."""

import re
from contextlib import suppress
from io import BytesIO
from math import ceil, prod

from PIL import ExifTags, Image, ImageCms, ImageOps

from forum.play.images.formats import READABLE, TooManyPixels, why_unreadable
from forum.play.images.sizes import TOO_LARGE, require_few_pixels, require_room_for_scans
from rules.refusal import Refused

_STRIP = 500_000
"""Pixels."""
_LARGE_WEBP = 4_000_000
"""Pixels, of which Pillow would hold four copies."""

_JPEG_EXIF = re.compile(rb"\xff\xd8.*?\xff\xe1(..)(?=Exif\0\0)", re.S)


def read_pixels(upload: bytes, side: int) -> Image.Image:
    """Upright, in sRGB and no longer than `side`."""
    try:
        image = _opened(upload)
        require_few_pixels(image)
        # Asked for a square, a JPEG is decoded at full size unless its shorter side is twice that.
        whole, longer = image.size, max(image.size)
        image.draft(None, (ceil(side * image.width / longer), ceil(side * image.height / longer)))
        require_room_for_scans(image, whole, upload)
        if image.format == "WEBP" and prod(whole) > _LARGE_WEBP:
            metadata = image.info
            del image  # It holds a copy of the file.
            image = _scaled_webp(upload, min(1, side / longer))
            image.info = metadata
        image.load()
        orientation, profile = _orientation(image), image.info.get("icc_profile")
        # A profile describes the picture's own channels, so they are kept until it has been applied.
        channels = "CMYK" if image.mode == "CMYK" else "L" if Image.getmodebase(image.mode) == "L" else "RGB"
        image = _shrunk(image, channels + "A" * image.has_transparency_data, side)
    except Image.DecompressionBombError:
        raise TooManyPixels(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, RuntimeError):
        raise Refused(why_unreadable(upload)) from None
    image = _in_srgb(image, channels, profile)
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _opened(upload: bytes) -> Image.Image:
    """Pillow reads a JPEG's EXIF as it opens it, and can fail on it, so it gets the EXIF afterwards."""
    if not (exif := _JPEG_EXIF.match(upload, 0, 2**18)):
        return Image.open(BytesIO(upload), formats=READABLE)
    file, start = BytesIO(upload), exif.end()
    file.getbuffer()[start] = 0
    image = Image.open(file, formats=READABLE)
    image.info["exif"] = upload[start : start + int.from_bytes(exif[1]) - 2]
    return image


def _scaled_webp(upload: bytes, scale: float) -> Image.Image:
    """libvips scales it while decoding. It takes 20 MB to load, so it is left until it is needed."""
    import pyvips

    pyvips.cache_set_max(0)
    try:
        source = pyvips.Source.new_from_memory(upload)  # Unlike a buffer, it isn't copied.
        scaled = pyvips.Image.webpload_source(source, scale=scale, access="sequential")
        channels = "RGBA" if scaled.hasalpha() else "RGB"
        return Image.frombytes(channels, (scaled.width, scaled.height), scaled.write_to_memory())
    except pyvips.Error as error:
        raise OSError(error) from None


def _shrunk(image: Image.Image, mode: str, side: int) -> Image.Image:
    """A strip at a time, since converting and resizing would each copy the whole."""
    scale = min(1, side / max(image.size))
    small = Image.new(mode, (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    step = image.height / small.height
    rows, margin = ceil(_STRIP / image.width / step), ceil(2 * step) + 1  # The filter reaches two steps.
    for top in range(0, small.height, rows):
        bottom = min(top + rows, small.height)
        first, last = max(0, int(top * step) - margin), min(image.height, int(bottom * step) + margin)
        strip = image.crop((0, first, image.width, last))
        if strip.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
            strip = strip.point(lambda value: value / 256)
        box = 0, top * step - first, image.width, min(bottom * step, last) - first
        small.paste(strip.convert(mode).resize((small.width, bottom - top), box=box), (0, top))
    return small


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
