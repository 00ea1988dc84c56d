"""A segment's source as HTML, plain text and mentions."""

import re
from dataclasses import dataclass

from events.markup.page import Page, lay_out
from events.markup.source import INLINE, MARK, SLOT

_TAG_SLOT = re.compile(f"{MARK}[0-9]+{MARK}")
_IN_A_WORD = r"[^\s!-/:-@\[-`{-~]"
# Links, entities, code, tables, whispers, a list's numbers, and emphasis that begins or ends inside a word.
_MAY_CHANGE_WORDS = re.compile(
    rf"[\[［<&`|{MARK}]|~~~|[.)](?<=[0-9].)|[*_~](?<={_IN_A_WORD}.)[*_~]*+{_IN_A_WORD}"
)


@dataclass(frozen=True, slots=True)
class Rendered:
    pieces: tuple[str | int, ...]
    """Safe HTML between slots: n is tag n of the post, and -n is whisper segment n."""
    inline: bool
    """True for a whisper that is part of a sentence: it has no <p>, and goes in a <span>, not a <div>."""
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
    return Rendered(tuple(piece for piece in pieces if piece != ""), inline, page.ooc)


def wording(source: str) -> str:
    """The page's words in order, perhaps with other punctuation. Plain prose needs no parsing for that."""
    prose = _TAG_SLOT.sub(" ", source)
    return page_of(source).text if _MAY_CHANGE_WORDS.search(prose) else prose


def mentions(source: str) -> tuple[str, ...]:
    """Each `@name` outside code, links and quotations, once, as first typed."""
    return page_of(source).mentions
