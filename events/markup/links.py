"""`[[Page]]` and `[[Page|words]]`. The HTML only marks each, since where it leads depends on its reader."""

import re
from collections.abc import Callable
from html import escape, unescape

from markdown_it.rules_inline import StateInline

from events.markup.brackets import DIE, FORMULA, GAP, fold
from events.markup.source import MARK

PAGE_LINK = '<span class="page-link">'
LONGEST_TITLE = 150
_LONGEST_HALF = 2 * LONGEST_TITLE

LINK = re.compile(
    rf"\[\[(?P<title>[^\[\]|\n`]{{1,{_LONGEST_HALF}}}+)"
    rf"(?:\|(?P<words>[^\[\]\n`]{{0,{_LONGEST_HALF}}}+))?\]\]"
)
_ROLL = re.compile(
    rf"{GAP}(?:(?:secret|blind)\W*+)?(?:roll{GAP}|(?-i:(?![A-Z]))){DIE}|{GAP}/|.*[?@%][{{]", re.I
)
"""Roll20's formulas have bars too, in braces."""
_MARKED = re.compile(rf"{PAGE_LINK}(\[\[([^<|]*)\|?([^<]*)\]\])</span>")


def is_plainly_a_link(link: re.Match[str]) -> bool:
    """No tag or whisper has a bar in double brackets, so one settles what `[[Room D4]]` leaves open."""
    return link["words"] is not None and not _ROLL.match(fold(link["title"]))


def names_a_page(link: re.Match[str]) -> bool:
    """Dice in double brackets are a roll, and `[[/b]]` ends something."""
    title = fold(link["title"]).strip()
    return title[:1] not in ("", "/") and (is_plainly_a_link(link) or not FORMULA.search(title))


def can_be_linked(title: str) -> bool:
    link = LINK.fullmatch(f"[[{title}|]]")
    return link is not None and link["title"] == title and names_a_page(link)


def plain_link(state: StateInline, silent: bool) -> bool:
    """Markdown's rule for a link with a bar, in which nothing is markup: `[[M*A*S*H|the camp]]`."""
    link = None if silent else LINK.match(state.src, state.pos, state.posMax)
    if not (link and is_plainly_a_link(link)) or MARK in link[0]:
        return False
    state.append_pending(link[0])
    state.pos = link.end()
    return True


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
