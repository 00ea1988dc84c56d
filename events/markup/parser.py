"""markdown-it, set up for posts."""

import re
from functools import cache
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock, make_fence_rule, reference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from events.markup import fiction
from events.markup.addresses import bare_address, enclosed_address, text_before_address
from events.markup.asides import aside_tag, bars, pair_bars, pair_reddit_ends, quotation, reddit_end
from events.markup.bbcode import bbcode_tag, doubled_ends, ends_lazy_line, pair_tags
from events.markup.bounds import DEEPEST, bounded_table, within_bounds
from events.markup.brackets import ADDRESS, GAP, OPENERS
from events.markup.code import code_marker
from events.markup.labels import label_end
from events.markup.links import plain_link
from events.markup.mentions import mention
from events.markup.source import MARK, SLOT

_ADDRESS = re.compile(ADDRESS, re.I)
_DEFINITION = re.compile(rf"\[[^\[\]\n{MARK}]++\]:{GAP}<?{ADDRESS}[^\n{MARK}]*+$", re.I | re.M)
_WIDE_ESCAPE = re.compile(rf"\\([{OPENERS}／！（＜｛：])")
_INTERRUPTS: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}


class _Inline(ParserInline):
    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = (StateInline if src.isascii() else fiction.InlineState)(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return tokens


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Only addresses link, so `[nods](slowly)` keeps all its words."""
        return bool(_ADDRESS.match(url))

    def normalizeLinkText(self, link: str) -> str:
        return link


def parse(markdown: str, env: dict[str, Any]) -> list[Token]:
    """`markdown` has its [code] set aside, in `env["codes"]`."""
    env["doubled_ends"] = doubled_ends(markdown)
    tokens = parser().parse(markdown, env)
    paragraphs = [token for token in tokens if token.children]
    if "bbcode" in env:
        pair_tags([paragraph.children or [] for paragraph in paragraphs])
    if "bars" in env:
        pair_bars(paragraphs)
    for paragraph in paragraphs if "reddit" in env else ():
        pair_reddit_ends(paragraph)
    return tokens


@cache
def parser() -> MarkdownIt:
    # markdown-it drops what lies deeper than maxNesting, so `within_bounds` must refuse first.
    markdown = _Parser("js-default", {"html": False, "maxNesting": 2 * DEEPEST + 4})
    markdown.inline = _Inline()
    markdown.helpers = SimpleNamespace(**vars(helpers) | {"parseLinkLabel": label_end})  # type: ignore[assignment]
    markdown.disable(["normalize", "linkify", "replacements", "smartquotes", "text_join"])
    markdown.disable(["html_block", "html_inline", "code", "lheading"])

    block = markdown.block.ruler
    block.before("table", "bounds", within_bounds)
    block.at("table", bounded_table, {"alt": ["paragraph", "reference"]})
    block.at("fence", make_fence_rule(markers=("`",)), _INTERRUPTS)
    block.at("blockquote", quotation, _INTERRUPTS)
    block.at("hr", fiction.scene_break, _INTERRUPTS)
    block.at("reference", _definition)
    block.before("paragraph", "outdent", fiction.outdent_scene_breaks)
    block.before("paragraph", "lazy_line", ends_lazy_line, {"alt": ["paragraph", "blockquote"]})

    inline = markdown.inline.ruler
    inline.at("text", text_before_address)
    inline.before("escape", "wide_escape", _wide_escape)
    inline.at("backticks", fiction.backticks)
    inline.before("strikethrough", "flourish", fiction.flourish)
    for before_links in (plain_link, aside_tag, enclosed_address, bbcode_tag):
        inline.before("link", before_links.__name__, before_links)
    for rule in (_slot, code_marker, mention, bars, reddit_end, bare_address):
        inline.push(rule.__name__, rule)
    for character in f"{MARK}［＠|":
        markdown.inline.add_terminator_char(character)
    # A ruler lists its rules at first use, and another thread could meanwhile parse with half of them.
    for ruler in (markdown.core.ruler, block, inline, markdown.inline.ruler2):
        ruler.getRules("")
    return markdown


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A link definition is one line with an address. `[Mara]: Hello` is dialogue, and must not vanish."""
    if not _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line]):
        return False
    last, state.lineMax = state.lineMax, line + 1
    defined = reference(state, line, line + 1, silent)
    state.lineMax = last
    return defined


def _wide_escape(state: StateInline, silent: bool) -> bool:
    """A backslash works on other keyboards' brackets as it does on `[`."""
    escape = _WIDE_ESCAPE.match(state.src, state.pos, state.posMax)
    if not escape:
        return False
    if not silent:
        state.append_pending(escape[1])
    state.pos = escape.end()
    return True


def _slot(state: StateInline, silent: bool) -> bool:
    marker = SLOT.match(state.src, state.pos, state.posMax)
    if not marker:
        return False
    if not silent:
        token = state.push("slot", "", 0)
        token.meta, token.block = {"number": int(marker[1])}, bool(marker[2])
    state.pos = marker.end()
    return True
