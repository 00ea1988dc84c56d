"""One walk over parsed Markdown, which writes its HTML and notes where each marker landed."""

from collections import Counter
from enum import Enum, auto
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from markdown_it.token import Token

from events.markup.asides import MOST_ASIDES, aside_html, mark_phrases
from events.markup.elements import address_of, block_html, code_of, image_html, link_html, words_of
from events.markup.errors import Flaw
from events.markup.parser import parser
from events.markup.source import SLOT
from events.markup.writer import Writer


class Place(Enum):
    PROSE = auto()
    QUOTATION = auto()
    EXAMPLE = auto()
    """In a closed fence, or at the start of a code span."""
    AFTER_EXAMPLE = auto()
    """Later in a code span that starts with a marker."""
    CODE = auto()
    """In any other code, which may be an accident."""


class Page(NamedTuple):
    pieces: tuple[str | int, ...]
    places: dict[int, Place]
    """A marker that is not here can't be shown where it stands."""
    text: str
    mentions: tuple[str, ...]
    ooc: bool
    is_one_paragraph: bool
    flaw: tuple[str, str] | None
    """What `read` refuses the post with, if this proves to be the segment's final source."""


@lru_cache(maxsize=64)
def lay_out(markdown: str) -> Page:
    env: dict[str, Any] = {}
    tokens = parser().parse(markdown, env)
    walk = _Walk(markdown)
    for token in tokens:
        walk.block(token)
    return Page(
        walk.out.finish(),
        walk.places,
        "\n".join(filter(None, (" ".join(line.split()) for line in "".join(walk.text).split("\n")))),
        tuple(walk.mentions.values()),
        walk.voices == {"ooc"},
        len(tokens) == 3 and tokens[0].tag == "p" and bool(walk.voices) and not walk.has_blocks,
        env.get("flaw") or walk.flaw,
    )


class _Walk:
    def __init__(self, markdown: str) -> None:
        self.lines = markdown.split("\n")
        self.out = Writer()
        self.places: dict[int, Place] = {}
        self.text: list[str] = []
        self.mentions: dict[str, str] = {}
        self.voices: set[str] = set()
        self.depth: Counter[str] = Counter()
        self.asides = 0
        self.has_blocks = False
        self.flaw: tuple[str, str] | None = None

    def block(self, token: Token) -> None:
        if token.type == "inline":
            self.inline(token.children or [])
        elif token.type.startswith(("paragraph", "heading")):
            if token.nesting < 0:
                self.out.end_line()
                self.text.append("\n")
            elif not token.hidden:
                self.out.open_phrase(token.tag, *block_html(token))
        elif token.nesting > 0:
            self.depth[token.tag] += 1
            self.out.open_block(token.tag, *block_html(token))
        elif token.nesting < 0:
            self.depth[token.tag] -= 1
            self.out.close_block(token.tag)
            self.text.append("\n")
        elif token.type == "hr":
            self.out.block("<hr>\n")
        else:
            self.code_block(token)

    def inline(self, tokens: list[Token]) -> None:
        mark_phrases(tokens)
        for index, token in enumerate(tokens):
            match token.type:
                case "text" | "text_special":
                    self.words(token.content)
                case "softbreak" | "hardbreak":
                    self.out.space("<br>\n")
                    self.text.append("\n")
                case "slot":
                    self.slot(**token.meta)
                case "mention":
                    self.mention(token.content)
                case "code_inline":
                    self.code_span(token.content)
                case "image":
                    self.say(image_html(token, in_link=bool(self.depth["a"])), words_of(token))
                case "aside_open":
                    self.open_aside(token)
                case "aside_close":
                    self.close_aside(token)
                case _:
                    self.emphasis_or_link(token)
                    if token.type == "link_open" and tokens[index + 1].type == "link_close":
                        self.words(address_of(token))

    def emphasis_or_link(self, token: Token) -> None:
        """Emphasis inside the same emphasis adds no element, which keeps the HTML shallow."""
        name = token.tag
        self.depth[name] += token.nesting
        if token.nesting > 0 and self.depth[name] == 1:
            self.out.open_phrase(name, link_html(token) if name == "a" else f"<{name}>", f"</{name}>")
        elif token.nesting < 0 and self.depth[name] == 0:
            self.out.close_phrase(name)

    def words(self, text: str) -> None:
        if text.strip():
            self.say(escape(text, quote=False), text)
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

    def slot(self, number: int, block: bool) -> None:
        if self.depth["a"]:
            return
        self.places[number] = Place.QUOTATION if self.depth["blockquote"] else Place.PROSE
        if number >= 0:
            self.say(number, " ")
        elif block:
            self.out.block(number)
            self.text.append("\n")
        else:
            self.out.phrase(number)

    def mention(self, typed: str) -> None:
        if self.depth["a"] or self.depth["blockquote"]:
            self.words(typed)
        else:
            self.mentions.setdefault(typed.casefold(), typed[1:])
            self.say(f'<span class="mention">{typed}</span>', typed)

    def code_span(self, code: str) -> None:
        first = SLOT.match(code.lstrip())
        self.place_all(code, Place.AFTER_EXAMPLE if first else Place.CODE)
        if first:
            self.places[int(first[1])] = Place.EXAMPLE
        self.say(f"<code>{escape(code, quote=False)}</code>", code)

    def code_block(self, token: Token) -> None:
        first, last = token.map or (0, 0)
        closed = (
            token.type == "fence"
            and last - first == token.content.count("\n") + 2
            and token.content[-1:] in ("", "\n")
            and self.lines[last - 1].rstrip().endswith(token.markup)
        )
        self.place_all(token.info, Place.CODE)
        self.place_all(token.content, Place.EXAMPLE if closed else Place.CODE)
        code = code_of(token)
        self.out.block(f"<pre><code>{escape(code, quote=False)}</code></pre>\n")
        self.note(f"{code}\n")

    def place_all(self, code: str, place: Place) -> None:
        self.places.update((int(marker[1]), place) for marker in SLOT.finditer(code))

    def open_aside(self, token: Token) -> None:
        self.asides += 1
        if self.asides > MOST_ASIDES:
            raise Flaw(f"A post can hold {MOST_ASIDES} spoilers and [ooc] passages at most.", token.content)
        if token.meta.get("phrase"):
            self.out.open_phrase(token.tag, *aside_html(token))
        else:
            self.has_blocks = True
            self.out.open_block(token.tag, *aside_html(token))
            self.text.append("\n")

    def close_aside(self, token: Token) -> None:
        if token.meta.get("phrase"):
            self.out.close_phrase(token.tag)
        elif self.out.end_block(token.tag):
            self.text.append("\n")
        else:
            self.words(token.content)
            if not self.depth["blockquote"] and not self.flaw:
                message = (
                    f"No [{token.tag}] is open here. One that begins in a list item, table cell, "
                    "quotation or whisper must end there too."
                )
                self.flaw = message, token.content
