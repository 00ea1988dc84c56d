"""BBCode's colours and sizes, as the nearest of a few classes.

The content security policy allows no inline style, and a class can have a readable shade in each theme.
"""

import re
from bisect import bisect
from colorsys import rgb_to_hsv

_HUES = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "red")
_HUE_ENDS = (15, 42, 70, 160, 195, 255, 305, 352)
_SIZE = re.compile(r"([+-]?[0-9]{1,4}(?:\.[0-9]{1,4})?) ?(px|pt|%|r?em|)")
_NORMAL = {"px": 15, "pt": 11, "%": 100, "em": 1, "rem": 1}
_NAMED_SIZES = {"xx-small": 1, "x-small": 1, "small": 2, "smaller": 2, "medium": 3, "normal": 3}
_NAMED_SIZES |= {"large": 4, "larger": 4, "big": 4, "x-large": 6, "xx-large": 7}


def colour_class(typed: str) -> str:
    """Black and white are each some site's ordinary text, and so is a colour that can't be read."""
    from PIL import ImageColor  # It brings in all of Pillow, which few processes need.

    typed = typed.lower().replace(" ", "")
    try:
        red, green, blue, *_ = ImageColor.getrgb(re.sub("^(?=[0-9a-f]{6}$)", "#", typed))
    except ValueError:
        return "ink-plain"
    hue, saturation, value = rgb_to_hsv(red, green, blue)
    if saturation < 0.15 or value < 40:
        return "ink-grey" if 70 < value < 215 else "ink-plain"
    name = _HUES[bisect(_HUE_ENDS, hue * 360)]
    if name == "red" and saturation < 0.35:
        return "ink-pink"
    return "ink-brown" if name == "orange" and value < 190 else f"ink-{name}"


def size_class(typed: str) -> str:
    """A bare number is a step from 1 to 7, then pixels, and from 41 a percentage, as on other forums."""
    typed = typed.lower()
    size = _SIZE.fullmatch(str(_NAMED_SIZES.get(typed, typed)))
    if not size:
        return "size-normal"
    number, unit = float(size[1]), size[2]
    if unit or number > 7:
        scale = number / _NORMAL[unit or ("px" if number <= 40 else "%")]
    else:
        scale = 1.2 ** (number if size[1][0] in "+-" else number - 3)
    return ("size-small", "size-normal", "size-large", "size-huge")[bisect((0.9, 1.12, 1.55), scale)]
