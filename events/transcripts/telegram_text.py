"""Telegram's text: a string, or a list of strings and entities, which nest in its longer articles."""

from typing import Any

from events.transcripts.media import link
from events.transcripts.plain import as_typed

_TAGS = {
    "bold": "b",
    "heading": "b",
    "italic": "i",
    "underline": "u",
    "strikethrough": "s",
    "spoiler": "spoiler",
}
_TAGS |= {
    "blockquote": "quote",
    "quote": "quote",
    "details": "spoiler",
    "subscript": "sub",
    "superscript": "sup",
}
_BLOCKS = ("blocks", "items", "rows", "cells")


def markup_of(text: Any) -> str:
    if isinstance(text, str):
        return as_typed(text)
    if isinstance(text, list):
        return "".join(map(markup_of, text))
    if not isinstance(text, dict):
        return ""
    kind, typed = str(text.get("type")), text.get("text", "")
    if kind in ("code", "pre") and isinstance(typed, str):
        return f"[code]{typed}[/code]" if kind == "code" else f"[code]\n{typed}\n[/code]"
    blocks = (block for key in _BLOCKS if isinstance(text.get(key), list) for block in text[key])
    inner = "\n\n".join(
        filter(None, map(markup_of, (text.get("title"), typed, *blocks, text.get("caption"))))
    )
    if kind == "text_link":
        return link(str(text.get("href", "")), inner)
    return f"[{_TAGS[kind]}]{inner}[/{_TAGS[kind]}]" if kind in _TAGS and inner.strip() else inner
