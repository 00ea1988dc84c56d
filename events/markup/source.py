"""A segment's source: Markdown with markers. The log stores it, so this format is permanent.

A marker is a few characters between two U+FFFC, which `clean` removes from all typed text:

    3      tag 3 of the post, counted from 0
    -1     whisper segment 1, as part of the sentence around it
    -1b    whisper segment 1, as a block of its own
    i      only at the very start: this source is a whisper that is part of a sentence
"""

import re
from collections.abc import Callable

MARK = "\ufffc"
INLINE = f"{MARK}i{MARK}"
SLOT = re.compile(f"{MARK}(-?[0-9]+)(b?){MARK}")

CONTAINERS = re.compile(r"(?:[ \t]*+(?:>|(?:[-+*]|[0-9]{1,9}[.)])[ \t]))*+[ \t]*+")
"""The quotation marks, bullets and indent that begin a line."""

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def clean(text: str) -> str:
    """The text as it is read and stored. Cleaning it again changes nothing."""
    text = text.replace("\ufeff", "").replace(MARK, "")
    return _UNSTORABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def slot(number: int, *, block: bool = False) -> str:
    return f"{MARK}{number}{'b' if block else ''}{MARK}"


def refill(source: str, fill: Callable[[int], str]) -> str:
    """The Markdown again, with `fill(n)` for tag n and `fill(-n)` for whisper segment n."""
    return SLOT.sub(lambda marker: fill(int(marker[1])), source.removeprefix(INLINE))


def quote(markdown: str) -> str:
    """A quotation, ending in the blank line that keeps a reply out of it."""
    lines = markdown.rstrip().lstrip("\n").expandtabs(4).split("\n")
    return "".join(f"> {line}\n" if line else ">\n" for line in lines) + "\n"


def dedented(body: str, containers: str) -> str:
    """A passage's later lines, without the margin of the list or quotation in which it began."""
    if not containers:
        return body
    quotations = containers.count(">")
    indent = len(containers.rpartition(">")[2].expandtabs(4))
    return re.sub(rf"\n(?:[ \t]*+>){{0,{quotations}}}(?:\t| {{0,{indent}}})", "\n", body)


def margin(text: str, position: int) -> str:
    """The containers that begin the line on which `position` lies."""
    containers = CONTAINERS.match(text, text.rfind("\n", 0, position) + 1, position)
    return containers[0] if containers else ""
