"""Where Discord's Markdown differs from a post's."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from events.transcripts.inert import CODE_SPAN
from events.transcripts.plain import URL, as_typed

_SIGN = re.compile(
    rf"\\.|{CODE_SPAN}|\|\||\*\*++|_{{4,}}+|__|(?P<url>{URL})"
    r"|<a?(?P<emoji>:\w++:)\d++>|<@!?(?P<user>\d++)>|<t:(?P<time>-?\d{1,10})(?::[a-zA-Z])?>"
    r"|<(?P<command>/[\w -]++):\d++>"
    r"|^(?P<small>-# )|^(?P<rest>>>> )|^(?P<prose>>(?! |$))|(?P<end>\n)",
    re.M,
)
_ANY_SIGN = re.compile(r"[|_<>]|\s\*\*|-#|^(?:[-*]|\d+\.) ", re.M)
_LAZY_LINE = re.compile(r"(?:> [^\n]*+\n(?![>\n])|(?:[-*]|\d{1,9}\.) [^\n]*+\n(?![\s*-]|\d++\. ))")
_PAIRS = {"||": "spoiler", "__": "u"}


def converted(text: str, names: Mapping[str, str]) -> str:
    """`names` has the people who are mentioned, by id."""
    if not _ANY_SIGN.search(text):
        return text.strip()
    pieces: list[str] = []
    opened: dict[str, int] = {}
    stars_pair = "***" not in text and "://" not in text
    position, line, line_end, text_end = 0, 0, "", ""
    for sign in _SIGN.finditer(text):
        pieces.append(text[position : sign.start()])
        piece, position = sign[0], sign.end()
        if piece in _PAIRS:
            if (opening := opened.pop(piece, None)) is None:
                opened[piece] = len(pieces)
            else:
                pieces[opening], piece = f"[{_PAIRS[piece]}]", f"[/{_PAIRS[piece]}]"
        elif piece == "**" and (opening := opened.pop(piece, None)) is not None:
            # Markdown takes no bold that has a space just inside its stars.
            if pieces[opening + 1][:1].isspace() or pieces[-1][-1:].isspace():
                pieces[opening], piece = "[b]", "[/b]"
        elif piece == "**" and stars_pair:
            opened[piece] = len(pieces)
        elif sign["url"] and "__" in opened and piece.endswith("__"):
            pieces[opened.pop("__")], piece = "[u]", f"{piece[:-2]}[/u]"
        elif sign["end"]:
            # A quotation or a list ends with its line there, but would take in the next one here.
            piece, line_end, line = line_end + "\n" * (1 + bool(_LAZY_LINE.match(text, line))), "", position
        elif sign["small"]:
            piece, line_end = "[size=small]", "[/size]"
        elif sign["rest"] and not text_end:
            piece, text_end = "[quote]", "[/quote]"
        else:
            piece = _replaced(sign, names)
        pieces.append(piece)
    return "".join((*pieces, text[position:], line_end, text_end)).strip()


def _replaced(sign: re.Match[str], names: Mapping[str, str]) -> str:
    if sign["time"]:
        return f"{datetime.fromtimestamp(int(sign['time']), UTC):%Y-%m-%d %H:%M} UTC"
    if sign["user"] in names:
        return f"@{as_typed(names[sign['user']])}"
    if sign["prose"]:
        return "\\>"
    return as_typed(sign["emoji"] or sign["command"] or "") or sign[0]
