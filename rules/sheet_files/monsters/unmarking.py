"""A stat block's bare lines, whether it was copied from a PDF, a web page, a wiki or Markdown."""

import html
import re
import unicodedata

from rules.names import plain

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"</?(?:br|p|div|tr|li|h[1-6r])\b[^<>]{0,300}>", "\n"),
        (r"</?t[dh]\b[^<>]{0,300}>", " "),
        (r"</?[a-z][^<>]{0,300}>", ""),
        (r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,500}\)", ""),
        (r"\[([^\[\]\n]{1,200})\]\([^()\n]{0,500}\)", r"\1"),
        (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{1,200})\]\]", r"\1"),
        (r"\{\{[\w,:-]{0,80}|\}\}|\\(?:page|column)\b|::|\|", " "),
        (r"'{2,5}|[*_`\\]", ""),
    )
]
_RULE = re.compile(r"[-:=+ ]*")


def bare_lines(text: str) -> list[str]:
    """A blank line is kept, since it ends a paragraph."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return [_bare(line) for line in unicodedata.normalize("NFKC", html.unescape(text)).splitlines()]


def _bare(line: str) -> str:
    line = " ".join("".join(filter(str.isprintable, plain(line).replace("\t", " "))).split())
    if _RULE.fullmatch(line):
        return ""
    # A PDF often gives one hyphen as two or three of different kinds.
    return re.sub(r"^(?:[>#=• ]|- (?!\d))+", "", re.sub("--+", "-", line)).rstrip("= ")
