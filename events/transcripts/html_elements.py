"""What each element of a forum's HTML comes to, by its tag and by the classes that forums give it."""

import re

from events.transcripts.media import link, remote
from events.transcripts.plain import as_typed
from events.transcripts.private import has_private

_PHRASES = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "ins": "u", "s": "s", "del": "s"}
_PHRASES |= {"strike": "s", "sub": "sub", "sup": "sup"}
_CONTAINERS = {"ul": "list", "ol": "list=1", "table": "table", "center": "center"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PARAGRAPHS = (
    "p",
    "div",
    "aside",
    "section",
    "article",
    "header",
    "footer",
    "figure",
    "figcaption",
    "dl",
    "dt",
    "dd",
)
_PLAYERS = ("iframe", "video", "audio", "source")

BLOCKS = (*_PARAGRAPHS, *_CONTAINERS, *_HEADINGS, "blockquote", "pre", "details")
VOID = ("br", "hr", "img", "source", "input", "wbr", "col")
KNOWN = (
    *(*BLOCKS, *VOID, *_PHRASES, *_PLAYERS, "a", "span", "font", "code", "kbd", "tt", "li", "tr", "td", "th"),
    *(
        "thead",
        "tbody",
        "tfoot",
        "colgroup",
        "caption",
        "summary",
        "small",
        "big",
        "mark",
        "abbr",
        "cite",
        "q",
    ),
    *("svg", "use", "path", "button", "label", "time", "picture", "ruby", "rt", "rp", "html", "body"),
)

_PRIVATE = re.compile(
    r"private|whisper|secret|(?<![a-z])(?:note|hide|hidden|[gd]m-?only)(?![a-z])|hide.?block", re.I
)
_UNSHOWN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_SPOILER = re.compile(r"spoil(?:er|ed)(?![\w-]*(?:button|title|head|toggle))", re.I)
_STYLES = {
    re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"): "b",
    re.compile(r"font-style\s*:\s*italic"): "i",
    re.compile(r"text-decoration[\w-]*\s*:\s*underline"): "u",
    re.compile(r"text-decoration[\w-]*\s*:\s*line-through"): "s",
    re.compile(r"text-align\s*:\s*center"): "center",
}
_COLOUR = re.compile(r"(?<![\w-])color\s*:\s*([#\w(), ]{1,40})")
_FURNITURE = {"avatar", "site-icon", "quote-controls", "anchor", "poll-info", "badge-category__wrapper"}


class HtmlElement:
    __slots__ = (
        "attributes",
        "classes",
        "in_code",
        "in_spoiler",
        "is_spoiler",
        "parent",
        "pieces",
        "tag",
        "title",
    )

    def __init__(self, tag: str, attributes: dict[str, str], parent: "HtmlElement | None" = None) -> None:
        self.tag, self.attributes, self.parent = tag, attributes, parent
        self.classes = attributes.get("class", "")
        self.pieces: list[str] = []
        self.title = attributes.get("data-username") or attributes.get("data-quote", "")
        self.in_code: bool = tag in ("code", "pre", "kbd", "tt") or bool(parent and parent.in_code)
        # Forums wrap a spoiler in several elements that each say so.
        within = bool(parent and parent.in_spoiler)
        self.is_spoiler = tag == "details" or (not within and bool(_SPOILER.search(self.classes)))
        self.in_spoiler: bool = within or self.is_spoiler

    def is_a(self, name: str) -> bool:
        return name in self.classes.split()


def markup_of(element: HtmlElement) -> str:
    inner, attributes = "".join(element.pieces), element.attributes
    if attributes and _is_furniture(element):
        return ""
    if element.parent and element.parent.in_code:
        markup = "\n" if element.tag == "br" else inner
    else:
        markup = _by_tag(element, _styled(element, inner) if inner.strip() else inner)
    return f"[hidden]{markup}[/hidden]" if attributes and markup.strip() and _is_private(element) else markup


def _styled(element: HtmlElement, inner: str) -> str:
    if element.attributes:
        style = element.attributes.get("style", "").lower()
        for name in (name for pattern, name in _STYLES.items() if pattern.search(style)):
            inner = f"[{name}]{inner}[/{name}]"
        if colour := _COLOUR.search(f"{style};color:{element.attributes.get('color', '')}"):
            inner = f"[color={colour[1].strip()}]{inner}[/color]"
    return _titled("spoiler", element.title, inner.strip()) if element.is_spoiler else inner


def _is_private(element: HtmlElement) -> bool:
    """A spoiler's words are unshown too, but anyone may open it."""
    unshown = "hidden" in element.attributes or _UNSHOWN.search(element.attributes.get("style", ""))
    return bool((unshown and not element.in_spoiler) or _PRIVATE.search(element.classes))


def _is_furniture(element: HtmlElement) -> bool:
    """What the forum added: an avatar, or the caption over a picture."""
    parent = element.parent
    return not _FURNITURE.isdisjoint(element.classes.split()) or bool(
        parent and element.is_a("meta") and parent.is_a("lightbox")
    )


def _by_tag(element: HtmlElement, inner: str) -> str:
    tag, attributes, parent = element.tag, element.attributes, element.parent
    if tag in ("br", "hr"):
        return "\n" if tag == "br" else "\n\n---\n\n"
    if tag == "img":
        return _image(element)
    if address := attributes.get("data-onebox-src") or (tag in _PLAYERS and attributes.get("src")):
        return f"\n\n{link(address, '')}\n\n"
    if tag == "a":
        # A link round a picture leads to the same picture.
        return inner if "[img" in inner else link(attributes.get("href", ""), inner)
    if not inner.strip() and tag not in ("td", "th"):
        return "\n\n" if tag in BLOCKS else inner
    if tag in _PHRASES:
        return f"[{_PHRASES[tag]}]{inner}[/{_PHRASES[tag]}]"
    if element.in_code:
        return f"\n\n[code]\n{inner.strip(chr(10))}\n[/code]\n\n" if tag == "pre" else f"[code]{inner}[/code]"
    if parent and _is_title(element, parent) and not (_is_private(element) or has_private(inner)):
        parent.title = parent.title or inner.replace("\\", "").strip().removesuffix(":")
        return ""
    if tag == "blockquote":
        who = element.title or (parent.title if parent and parent.tag == "aside" else "")
        return f"\n\n{_titled('quote', who, f'{chr(10)}{inner.strip()}{chr(10)}')}\n\n"
    if tag in _CONTAINERS:
        return f"\n\n[{_CONTAINERS[tag]}]{inner.strip()}[/{_CONTAINERS[tag].partition('=')[0]}]\n\n"
    if tag in ("li", "tr", "td", "th"):
        return f"[*]{inner.strip()}\n" if tag == "li" else f"[{tag}]{inner.strip()}[/{tag}]"
    if tag in _HEADINGS:
        return f"\n\n{'#' * int(tag[1])} {inner.strip()}\n\n"
    return f"\n\n{inner.strip()}\n\n" if tag in BLOCKS else inner


def _is_title(element: HtmlElement, parent: HtmlElement) -> bool:
    if parent.tag == "details":
        return element.tag == "summary"
    return parent.tag == "aside" and parent.is_a("quote") and element.is_a("title")


def _image(element: HtmlElement) -> str:
    source, alt = element.attributes.get("src", ""), element.attributes.get("alt", "")
    if re.search("emoji|smil|emoticon", element.classes) or source.startswith("data:") or not source:
        return as_typed(alt)
    if element.parent and element.parent.is_a("lightbox"):
        source = element.parent.attributes.get("href", source)
    words = " ".join(re.sub(r'["\[\]]', " ", alt).split())[:150]
    return f'[img alt="{words}"]{remote(source) or source}[/img]'


def _titled(name: str, title: str, inner: str) -> str:
    title = " ".join(re.sub(r"\[[^\[\]]*+\]|[\[\]]", " ", title).split())
    return f"[{name}={title}]{inner}[/{name}]" if title else f"[{name}]{inner}[/{name}]"
