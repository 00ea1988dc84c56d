"""A segment's source as HTML, plain text and mentions."""

from dataclasses import dataclass

from events.markup.page import Page, lay_out
from events.markup.source import INLINE, SLOT


@dataclass(frozen=True, slots=True)
class Rendered:
    pieces: tuple[str | int, ...]
    """Safe HTML between slots: n is tag n of the post, and -n is whisper segment n."""
    inline: bool
    """True for a whisper that is part of a sentence: it has no <p>, and goes in a <span>, not a <div>."""
    text: str
    ooc: bool
    """All of it is out of character."""


def page_of(source: str) -> Page:
    return lay_out(source.removeprefix(INLINE).strip() if source.startswith(INLINE) else source)


def render(source: str) -> Rendered:
    page = page_of(source)
    pieces = list(page.pieces)
    inline = source.startswith(INLINE) and page.is_one_paragraph
    if inline:
        # The spaces just inside a whisper's tags part its words from those around it.
        pieces[0] = " " * source[len(INLINE)].isspace() + str(pieces[0]).removeprefix("<p>")
        pieces[-1] = str(pieces[-1]).removesuffix("</p>\n") + " " * source[-1].isspace()
    # `read` has seen every slot land in prose, but a later markdown-it may parse a stored source differently.
    pieces += [number for marker in SLOT.finditer(source) if (number := int(marker[1])) not in page.pieces]
    return Rendered(tuple(piece for piece in pieces if piece != ""), inline, page.text, page.ooc)


def mentions(source: str) -> tuple[str, ...]:
    """Each `@name` outside code, links and quotations, once, as first typed."""
    return page_of(source).mentions
