"""`[[Page]]` and `[[Page|words]]`. The HTML only marks each, since where it leads depends on its reader."""

import re
from collections.abc import Callable
from html import escape, unescape

from events.markup.brackets import DIE, FORMULA, GAP, fold

PAGE_LINK = '<span class="page-link">'
LONGEST_TITLE = 150
_LONGEST_HALF = 2 * LONGEST_TITLE

LINK = re.compile(
    rf"\[\[(?P<title>[^\[\]|\n`]{{1,{_LONGEST_HALF}}}+)"
    rf"(?:\|(?P<words>[^\[\]\n`]{{0,{_LONGEST_HALF}}}+))?\]\]"
)
_ROLL_START = re.compile(rf"{GAP}(?:(?:secret|blind)\W*+)?(?:(?:roll)?{GAP}{DIE}|[/@(])", re.I)
_MARKED = re.compile(rf"{PAGE_LINK}(\[\[([^<|]*)\|?([^<]*)\]\])</span>")


def is_plainly_a_link(link: re.Match[str]) -> bool:
    """No tag or whisper has a bar in double brackets, so one settles what `[[Room D4]]` leaves open."""
    return link["words"] is not None and not _ROLL_START.match(fold(link["title"]))


def names_a_page(link: re.Match[str]) -> bool:
    """Dice in double brackets are a roll, and `[[/b]]` ends something."""
    title = fold(link["title"]).strip()
    return title[:1] not in ("", "/") and (is_plainly_a_link(link) or not FORMULA.search(title))


def link_around(text: str, position: int) -> re.Match[str] | None:
    """The link, escaped or not, whose title, words or inner bracket is at `position`."""
    start = text.rfind("[[", max(position - 2 * _LONGEST_HALF - 3, 0), position + 1)
    link = LINK.match(text, start) if start >= 0 else None
    return link if link and position < link.end() and names_a_page(link) else None


def with_links_marked(text: str) -> str:
    """`text` as HTML."""

    def mark(link: re.Match[str]) -> str:
        return f"{PAGE_LINK}{link[0]}</span>" if names_a_page(link) else link[0]

    html = escape(text, quote=False)
    return LINK.sub(mark, html) if "[[" in html else html


def linked_titles(html: str) -> list[str]:
    return [unescape(title).strip() for _, title, _ in _MARKED.findall(html)]


def fill_links(html: str, draw: Callable[[str, str], str]) -> str:
    """`draw` is given each title as text, and its words as HTML."""
    return _MARKED.sub(lambda link: draw(unescape(link[2]).strip(), link[3].strip() or link[2].strip()), html)


def without_links(html: str) -> str:
    """Each is the text that it was typed as."""
    return _MARKED.sub(r"\1", html) if PAGE_LINK in html else html
