"""markdown-it, set up for posts."""

import re
from functools import cache
from types import SimpleNamespace

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline

from events.markup.bounds import DEEPEST, bounded_table, within_bounds
from events.markup.brackets import ADDRESS, GAP, LINK_TAIL, QUOTES
from events.markup.labels import label_end
from events.markup.source import MARK, SLOT

_ADDRESS = re.compile(ADDRESS, re.I)
_DEFINITION = re.compile(rf"\[[^\[\]\n{MARK}]++\]:{GAP}<?{ADDRESS}[^\n{MARK}]*+$", re.I | re.M)
_MENTION = re.compile(r"(?<![^\W_])(?<![/@])@(\w(?:[\w.-]*\w)?)")
_ASIDE = re.compile(
    rf"[\[［]{GAP}(?:/{GAP}(?P<ends>spoiler|ooc){GAP}|(?P<ooc>ooc){GAP}"
    rf"|spoiler{GAP}(?:[=:](?P<title>[^\[\]］\n{MARK}]{{0,200}}+))?)[\]］]",
    re.I | re.A,
)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Only addresses link, so `[nods](slowly)` keeps all its words."""
        return bool(_ADDRESS.match(url))

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def parser() -> MarkdownIt:
    # markdown-it drops what lies deeper than maxNesting, so `within_bounds` must refuse first.
    markdown = _Parser("js-default", {"html": False, "maxNesting": 2 * DEEPEST + 4})
    markdown.helpers = SimpleNamespace(**vars(helpers) | {"parseLinkLabel": label_end})  # type: ignore[assignment]
    markdown.disable(["normalize", "linkify", "replacements", "smartquotes", "text_join"])
    markdown.disable(["html_block", "html_inline"])
    markdown.block.ruler.before("table", "bounds", within_bounds)
    markdown.block.ruler.at("table", bounded_table, {"alt": ["paragraph", "reference"]})
    markdown.block.ruler.at("reference", _definition)
    markdown.inline.ruler.before("link", "aside", _aside)
    markdown.inline.ruler.push("slot", _slot)
    markdown.inline.ruler.push("mention", _mention)
    markdown.inline.add_terminator_char(MARK)
    markdown.inline.add_terminator_char("［")
    return markdown


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A link definition is one line with an address. `[Mara]: Hello` is dialogue, and must not vanish."""
    if not _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line]):
        return False
    last, state.lineMax = state.lineMax, line + 1
    defined = reference(state, line, line + 1, silent)
    state.lineMax = last
    return defined


def _slot(state: StateInline, silent: bool) -> bool:
    marker = SLOT.match(state.src, state.pos, state.posMax)
    if not marker:
        return False
    if not silent:
        state.push("slot", "", 0).meta = {"number": int(marker[1]), "block": bool(marker[2])}
    state.pos = marker.end()
    return True


def _mention(state: StateInline, silent: bool) -> bool:
    mention = _MENTION.match(state.src, state.pos, state.posMax)
    if not mention:
        return False
    emphasised = state.src.endswith("_", 0, state.pos)
    name = mention[1].rstrip("_.") if emphasised else mention[1]
    if not name:
        return False
    if not silent:
        state.push("mention", "", 0).content = f"@{name}"
    state.pos += 1 + len(name)
    return True


def _aside(state: StateInline, silent: bool) -> bool:
    """Either end of a spoiler or of out-of-character text."""
    aside = _ASIDE.match(state.src, state.pos, state.posMax)
    if not aside or LINK_TAIL.match(state.src, aside.end()):
        return False
    if not silent:
        kind = (aside["ends"] or aside["ooc"] or "spoiler").lower()
        token = state.push("aside_close" if aside["ends"] else "aside_open", kind, 0)
        token.content = aside[0]
        token.info = (aside["title"] or "").strip().strip(QUOTES)
    state.pos = aside.end()
    return True
