"""A forum's HTML as BBCode. What only looks like a tag, such as `<sighs>`, stays text."""

import re
from html.parser import HTMLParser

from events.transcripts.html_elements import BLOCKS, KNOWN, VOID, HtmlElement, markup_of
from events.transcripts.inert import CODE_SPAN
from events.transcripts.plain import as_typed

DEEPEST = 100

_ATTRIBUTE = r"""[\w:.@-]++(?:\s*+=\s*+(?:"[^"]{0,20000}+"|'[^']{0,20000}+'|[^\s<>"']++))"""
_FLAG = r"hidden|open|controls|allowfullscreen|reversed|[a-z]++-[\w-]++"
_GAP = r"""\s*+(?<=[\s"'])"""
# With no value among them, other words make it prose, as in `<a long pause>`.
_VALUED = rf"(?=[^<>=]{{0,200}}+=)(?:{_GAP}(?:{_ATTRIBUTE}|[\w:-]++)){{1,50}}+"
_TAG = rf"</?(?:{'|'.join(KNOWN)})(?:{_VALUED}|(?:{_GAP}(?:{_FLAG})){{0,9}}+)\s*+/?>"
# The parser drops what it doesn't know, and can take quadratic time over tags that never close.
_LESS_THAN = re.compile(rf"({_TAG})|<", re.I)
_SURE_SIGN = re.compile(rf"{CODE_SPAN}|(?=<(?:/|br|hr|img|p\b|div|span))(?P<tag>{_TAG})", re.I)
_LAID_OUT = re.compile(rf"<(?:br|{'|'.join(BLOCKS)})\b", re.I)
_SPACES = re.compile(r"[ \t\n\f]+")
_IMPLIED_ENDS = {"li": ("li",), "p": ("p",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}


def looks_like_html(text: str) -> bool:
    return "<" in text and any(sign["tag"] for sign in _SURE_SIGN.finditer(text))


def from_html(html: str) -> str:
    reader = _Reader(is_markdown=not _LAID_OUT.search(html))
    reader.feed(_LESS_THAN.sub(lambda found: found[1] or "&lt;", html))
    reader.close()
    reader.end(1)
    return re.sub(r" ?\n(?: ?\n)++ ?", "\n\n", "".join(reader.open[0].pieces)).strip()


class _Reader(HTMLParser):
    """With no tag for a line or a paragraph, the text is Markdown that has a few tags in it."""

    def __init__(self, *, is_markdown: bool) -> None:
        super().__init__()
        self.is_markdown = is_markdown
        self.open = [HtmlElement("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[-1].tag in _IMPLIED_ENDS.get(tag, ()):
            self.end(len(self.open) - 1)
        element = HtmlElement(tag, {name: value or "" for name, value in attrs}, self.open[-1])
        if tag in VOID:
            self.open[-1].pieces.append(markup_of(element))
        elif len(self.open) <= DEEPEST:
            self.open.append(element)
        else:
            # It can't be told where this ends, nor whether it hides something.
            self.open[-1].pieces.append(f"[hidden]{self.get_starttag_text()}")

    def handle_endtag(self, tag: str) -> None:
        if depth := next((at for at in range(len(self.open) - 1, 0, -1) if self.open[at].tag == tag), 0):
            self.end(depth)

    def handle_data(self, data: str) -> None:
        element = self.open[-1]
        if not (self.is_markdown or element.in_code):
            data = _SPACES.sub(" ", data)
            data = as_typed(
                data.lstrip(" ") if element.pieces and element.pieces[-1].endswith("\n") else data
            )
        element.pieces.append(data)

    def end(self, depth: int) -> None:
        while len(self.open) > depth:
            element = self.open.pop()
            self.open[-1].pieces.append(markup_of(element))
