"""`[[Page]]` and `[[Page|words]]`. The HTML only marks each, since where it leads depends on its reader."""

import re
from collections.abc import Callable
from html import escape, unescape

from events.markup.brackets import FORMULA, fold

PAGE_LINK = '<span class="page-link">'
LONGEST_TITLE = 150

LINK = re.compile(
    rf"\[\[(?P<title>[^\[\]|\n`]{{1,{2 * LONGEST_TITLE}}}+)(?:\|(?P<words>[^\[\]\n`]{{0,300}}+))?\]\]"
)
_MARKED = re.compile(rf"{PAGE_LINK}(\[\[([^<|]*)\|?([^<]*)\]\])</span>")


def with_links_marked(text: str) -> str:
    """`text` as HTML. Dice in double brackets are a roll, and so never a link."""

    def mark(link: re.Match[str]) -> str:
        names_a_page = link["title"].strip() and not FORMULA.search(fold(link["title"]))
        return f"{PAGE_LINK}{link[0]}</span>" if names_a_page else link[0]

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
