"""One walk over parsed Markdown, which writes its HTML and notes where each marker landed."""

from collections import Counter
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from markdown_it.token import Token

from events.markup.asides import MOST_ASIDES, aside_element, mark_phrases
from events.markup.code import put_back, set_aside
from events.markup.elements import address_of, block_element, code_of, image_html, link_html, words_of
from events.markup.errors import Flaw
from events.markup.formatting import Formatting, quoted_name
from events.markup.links import with_links_marked
from events.markup.mentions import MENTION
from events.markup.parser import parse
from events.markup.places import Place
from events.markup.scripts import has_right_to_left
from events.markup.source import SLOT
from events.markup.writer import Element, HtmlWriter


class RenderedPage(NamedTuple):
    pieces: tuple[str | int, ...]
    places: dict[int, Place]
    """A marker that is not here can't be shown where it stands."""
    text: str
    ooc: bool
    is_one_paragraph: bool
    flaw: Flaw | None
    """What `read` refuses the post with, if this proves to be the segment's final source."""


@lru_cache(maxsize=64)
def lay_out(markdown: str) -> RenderedPage:
    markdown, codes = set_aside(markdown)
    env: dict[str, Any] = {"codes": codes}
    tokens = parse(markdown, env)
    walk = _Walk(markdown, codes)
    for token in tokens:
        walk.block(token)
    return RenderedPage(
        walk.out.finish(),
        walk.places,
        "\n".join(filter(None, (" ".join(line.split()) for line in "".join(walk.text).split("\n")))),
        walk.voices == {"ooc"},
        len(tokens) == 3 and tokens[0].tag == "p" and bool(walk.voices) and not walk.has_blocks,
        env.get("flaw") or walk.flaw,
    )


class _Walk:
    def __init__(self, markdown: str, codes: list[str]) -> None:
        self.lines, self.codes = markdown.split("\n"), codes
        self.two_directions = has_right_to_left(markdown)
        self.out = HtmlWriter()
        self.formatting = Formatting(self.out)
        self.places: dict[int, Place] = {}
        self.text: list[str] = []
        self.voices: set[str] = set()
        self.depth: Counter[str] = Counter()
        self.asides = 0
        self.closed: Counter[str] = Counter()
        self.has_blocks = False
        self.flaw: Flaw | None = None

    @property
    def place(self) -> Place:
        if self.depth["quote"]:
            return Place.QUOTE_TAG
        if self.depth["blockquote"]:
            return Place.QUOTATION
        return Place.AFTER_UNCLOSED_QUOTE if self.depth["unclosed quote"] else Place.PROSE

    @property
    def is_quoted(self) -> bool:
        return bool(self.depth["quote"] or self.depth["blockquote"])

    def block(self, token: Token) -> None:
        if token.type == "inline":
            self.inline(token.children or [])
        elif token.type.startswith(("paragraph", "heading")):
            if token.nesting < 0:
                self.out.close_paragraph()
                self.text.append("\n")
            elif not token.hidden:
                self.out.open_paragraph(block_element(token))
        elif token.nesting > 0:
            self.depth[token.tag] += 1
            self.out.open_block(block_element(token))
        elif token.nesting < 0:
            self.depth[token.tag] -= 1
            self.out.close_block(token.tag)
            self.text.append("\n")
        elif token.type == "hr":
            self.out.block("<hr>\n")
        else:
            self.fence(token)

    def inline(self, tokens: list[Token]) -> None:
        mark_phrases(tokens)
        for index, token in enumerate(tokens):
            match token.type:
                case "text" | "text_special" | "bars" | "reddit_end":
                    self.words(token.content)
                case "softbreak" | "hardbreak":
                    self.out.space("<br>\n")
                    self.text.append("\n")
                case "slot":
                    if not self.depth["a"]:
                        self.slot(token.meta["number"], self.place, block=token.block)
                case "mention" if not (self.depth["a"] or self.is_quoted):
                    self.say(f"{MENTION}{token.content}</span>", token.content)
                case "mention" | "address":
                    self.say(escape(token.content, quote=False), token.content)
                case "code_inline":
                    self.code_span(put_back(token.content, self.codes))
                case "image":
                    self.say(image_html(token, in_link=bool(self.depth["a"])), words_of(token))
                case "aside_open":
                    self.open_aside(token)
                case "aside_close":
                    self.close_aside(token)
                case kind if kind.startswith("bbcode"):
                    self.bbcode(token)
                case _:
                    self.emphasis_or_link(token)
                    if token.type == "link_open" and tokens[index + 1].type == "link_close":
                        self.words(address_of(token))

    def emphasis_or_link(self, token: Token) -> None:
        """Emphasis inside the same emphasis adds no element, which keeps the HTML shallow."""
        name = token.tag
        self.depth[name] += token.nesting
        if token.nesting > 0 and self.depth[name] == 1:
            self.out.open_phrase(
                Element(name, link_html(token) if name == "a" else f"<{name}>", f"</{name}>")
            )
        elif token.nesting < 0 and self.depth[name] == 0:
            self.out.close_phrase(name)

    def bbcode(self, token: Token) -> None:
        if token.type == "bbcode_style":
            self.formatting.style(token)
        elif token.type == "bbcode_code":
            place = Place.CODE if token.meta["doubtful"] else Place.EXAMPLE
            self.code(token.content.strip("\n"), place, block=token.block)
        elif token.type == "bbcode_block":
            self.formatting.block(token)
            self.depth[token.tag] += token.nesting
            self.begin_block(quoted_name(token) if token.tag == "quote" else "")
        elif token.type == "bbcode_part" and self.formatting.part(token):
            self.begin_block()
        else:
            self.depth["unclosed quote"] += token.tag == "quote" and token.nesting > 0 and not self.is_quoted
            self.words(token.content)

    def begin_block(self, title: str = "") -> None:
        self.has_blocks = True
        self.text.append(f"\n{title}\n")

    def words(self, text: str) -> None:
        if text.strip():
            self.say(escape(text, quote=False) if self.depth["a"] else with_links_marked(text), text)
            if self.two_directions:
                self.out.direct(text)
        elif text:
            self.out.space(text)
            self.text.append(text)

    def say(self, piece: str | int, text: str) -> None:
        self.out.phrase(piece)
        self.note(text)

    def note(self, text: str) -> None:
        self.text.append(text)
        if "story" not in self.voices:
            self.voices.add("ooc" if self.out.inside("ooc") else "story")

    def slot(self, number: int, place: Place, *, block: bool) -> None:
        self.places[number] = place
        if number >= 0:
            self.say(number, " ")
        elif block:
            self.out.block(number)
            self.text.append("\n")
        else:
            self.out.phrase(number)

    def code_span(self, code: str) -> None:
        first = SLOT.match(code.lstrip())
        self.code(code, Place.AFTER_EXAMPLE if first else Place.CODE, block=False)
        if first:
            self.places[int(first[1])] = Place.EXAMPLE

    def fence(self, token: Token) -> None:
        first, last = token.map or (0, 0)
        closed = (
            last - first == token.content.count("\n") + 2
            and token.content[-1:] in ("", "\n")
            and self.lines[last - 1].rstrip().endswith(token.markup)
        )
        self.code(put_back(code_of(token), self.codes), Place.EXAMPLE if closed else Place.CODE, block=True)
        self.places |= {int(marker[1]): Place.CODE for marker in SLOT.finditer(token.info)}

    def code(self, code: str, place: Place, *, block: bool) -> None:
        """A stored source has a slot in code only if this wasn't code when it was posted."""
        pieces = [*SLOT.split(code), "", ""]
        for text, number, apart in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            if text and block:
                self.out.block(f"<pre><code>{escape(text, quote=False)}</code></pre>\n")
                self.begin_block()
                self.note(f"{text}\n")
            elif text:
                self.say(f"<code>{escape(text, quote=False)}</code>", text)
            if number:
                self.slot(int(number), place, block=bool(apart))

    def open_aside(self, token: Token) -> None:
        self.asides += 1
        if self.asides > MOST_ASIDES:
            raise Flaw(f"A post can hold {MOST_ASIDES} spoilers and [ooc] passages at most.", token.content)
        if token.meta.get("phrase"):
            self.out.open_phrase(aside_element(token))
        else:
            self.out.open_block(aside_element(token))
            self.begin_block()

    def close_aside(self, token: Token) -> None:
        if token.meta.get("phrase"):
            self.out.close_phrase(token.tag)
        elif self.out.end_block(token.tag):
            self.text.append("\n")
        else:
            self.words(token.content)
            if not self.is_quoted and not self.flaw:
                message = (
                    f"No [{token.tag}] is open here. One that begins in a list item, table cell, "
                    "quotation or whisper must end there too."
                )
                self.flaw = Flaw(message, token.content, self.closed[token.content])
        self.closed[token.content] += 1
