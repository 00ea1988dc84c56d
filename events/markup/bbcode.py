"""Reading BBCode's formatting tags. One that has no partner stays text, as the brackets of `[s]he` must."""

import re

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from events.markup.addresses import address_in
from events.markup.brackets import GAP, LINK_TAIL, QUOTES, TITLE
from events.markup.links import link_around

_EMPHASES = {"b": "strong", "i": "em", "u": "u", "s": "s", "strike": "s", "sub": "sub", "sup": "sup"}
_STYLES = ("color", "size", "font")
_BLOCKS = ("quote", "list", "table", "center", "left", "right", "align")
_PARTS = ("*", "tr", "td", "th", "hr")
_ALIASES = {"colour": "color", "centre": "center", "ul": "list", "ol": "list", "li": "*"}

_NAMES = "|".join(map(re.escape, [*_EMPHASES, *_STYLES, *_BLOCKS, *_PARTS, *_ALIASES, "url"]))
_TAG = re.compile(
    rf"\[{GAP}(?P<closes>/)?{GAP}(?P<name>{_NAMES})"
    rf"(?::[a-z0-9]{{8}})?(?:(?:{GAP}=|(?= ++\w++=))(?P<value>{TITLE}))?{GAP}\]",
    re.I | re.A,
)
_ENDS_A_BLOCK = re.compile(
    rf"\[(?:/(?:{'|'.join(_BLOCKS)}|[ou]l|spoiler|ooc)|/?(?:\*|li|t[rdh]))\]", re.I | re.A
)


def doubled_ends(markdown: str) -> set[str]:
    """The tags that are closed as in `[[b]]bold[[/b]]`. Any other, as in `[[List]]`, is a page's title."""
    return {name.lower() for name in re.findall(r"\[\[/(\w+)\]", markdown)}


def bbcode_tag(state: StateInline, silent: bool) -> bool:
    # To the silent search for the end of a link's label, these are just brackets that balance.
    tag = None if silent else _TAG.match(state.src, state.pos, state.posMax)
    if not tag or (not tag["closes"] and LINK_TAIL.match(state.src, tag.end())):
        return False
    name = tag["name"].lower()
    if link_around(state.src, state.pos) and name not in state.env["doubled_ends"]:
        return False
    if tag["value"] and (tag["closes"] or name in _EMPHASES):
        return False
    token = state.push("bbcode", _ALIASES.get(name, name), 0)
    token.content, token.nesting = tag[0], -1 if tag["closes"] else 1
    token.info = "1" if name == "ol" else (tag["value"] or "").strip()
    state.env["bbcode"] = True
    state.pos = tag.end()
    return True


def ends_lazy_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`[/quote]` on the line below a Markdown list, quotation or table is no part of that."""
    is_lazy = state.sCount[line] < state.blkIndent or state.parentType in ("blockquote", "table")
    start = state.bMarks[line] + state.tShift[line]
    return silent and is_lazy and bool(_ENDS_A_BLOCK.match(state.src, start))


def pair_tags(paragraphs: list[list[Token]]) -> None:
    """Gives each tag that has a partner the type by which it is written."""
    unclosed: dict[str, list[Token]] = {}
    for tokens in paragraphs:
        unclosed.pop("url", None)
        for token in tokens:
            if token.type != "bbcode":
                continue
            if token.tag in _PARTS:
                token.type, token.block = "bbcode_part", True
            elif token.nesting > 0:
                unclosed.setdefault(token.tag, []).append(token)
            elif unclosed.get(token.tag):
                _pair(unclosed[token.tag].pop(), token)


def _pair(opening: Token, closing: Token) -> None:
    name = opening.tag
    if name == "url":
        if not (address := address_in(opening.info)):
            return
        opening.attrs = {"href": normalizeLink(address)}
        opening.type, closing.type = "link_open", "link_close"
        opening.tag = closing.tag = "a"
    elif name in _EMPHASES:
        opening.type = closing.type = "emphasis"
        opening.tag = closing.tag = _EMPHASES[name]
    elif name in _STYLES:
        opening.type = closing.type = "bbcode_style"
        opening.info = opening.info.strip(QUOTES)
    else:
        opening.type = closing.type = "bbcode_block"
        opening.block = closing.block = True
