"""Tints what a character says, in a passage's HTML."""

import re

from events.game.state import Colour

# The renderer's own HTML: well nested, and with every other angle bracket escaped.
TOKEN = re.compile(r"<(/?)(\w+)[^>]*>|[^<]+")
EMPTY = ("br", "hr", "img", "input")
BLOCKS = ("p", "li", "td", "th", "div", "summary", "h1", "h2", "h3", "h4", "h5", "h6")

_NOT_SPOKEN = re.compile(r'<(?:code|pre|blockquote|label)\b|<[^>]* class="ooc"')
_OWN_COLOUR = re.compile(r'<a |<[^>]* class="(?:ink-|mention)')
_CLOSERS = {
    '"': ('"', "”"),
    "“": ("”", '"'),
    "”": ("”",),
    "„": ("“", "”", '"'),
    "\u2018": ("’",),
    "«": ("»",),
    "»": ("«", "»"),
    "「": ("」",),
    "『": ("』",),
}
_CLOSE_TOO = ('"', "”", "»")
# An apostrophe inside a word closes nothing.
_MARK = re.compile(r'["“”„\u2018«»「」『』]|’(?!\w)')


class Speech:
    """Takes one passage's pieces in order. A quotation that is never closed ends with its paragraph."""

    def __init__(self, colour: Colour) -> None:
        self._colour = colour
        self._inside: list[str] = []
        self._unspoken = self._coloured = 0
        self._closers: tuple[str, ...] = ()
        self._last = " "

    def tinted(self, html: str) -> str:
        return TOKEN.sub(self._token, html) if self._colour else html

    def _token(self, token: re.Match[str]) -> str:
        whole, closes, name = token[0], token[1], token[2]
        if not name:
            return whole if self._unspoken else self._text(whole)
        if name in BLOCKS:
            self._closers, self._last = (), " "
        if name not in EMPTY:
            if not closes:
                self._inside.append(whole)
            tag, step = (self._inside.pop(), -1) if closes else (whole, 1)
            self._unspoken += step * bool(_NOT_SPOKEN.match(tag))
            self._coloured += step * bool(_OWN_COLOUR.match(tag))
        return whole

    def _text(self, text: str) -> str:
        runs, start = [], 0
        for mark in _MARK.finditer(text):
            before = text[mark.start() - 1] if mark.start() else self._last
            if mark[0] in self._closers:
                runs.append(self._spoken(text[start : mark.end()]))
                start, self._closers = mark.end(), ()
            elif not self._closers and _opens(mark[0], before, text[mark.end() : mark.end() + 1]):
                runs.append(text[start : mark.start()])
                start, self._closers = mark.start(), _CLOSERS[mark[0]]
        self._last = text[-1]
        return "".join(runs) + (self._spoken(text[start:]) if self._closers else text[start:])

    def _spoken(self, text: str) -> str:
        if self._coloured or not text.strip():
            return text
        return f'<span class="speech" data-colour="{self._colour}">{text}</span>'


def _opens(mark: str, before: str, after: str) -> bool:
    """Not the inches of 6", nor a closing mark that has lost its partner."""
    if mark in _CLOSE_TOO:
        return not (before.isascii() and before.isalnum()) and before not in ".!?" and not after.isspace()
    return mark in _CLOSERS
