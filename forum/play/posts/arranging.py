"""Sets a post out for reading: rolls that stand together make a table, and bookkeeping leaves the prose."""

import re
from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple

from msgspec.structs import replace

from events.reading.acts import SeenAct
from events.reading.posts import Whisper

Piece = str | SeenAct | Whisper

# These read the renderer's own HTML: well nested, and with every other angle bracket escaped.
_BREAKS = re.compile(r"(?:\s|<br>|</p>\s*<p>)*+")
_NESTING = re.compile(r"<(/?)(?:details|span)\b([^>]*)>")
_LINE_START = re.compile(r"<(?:p|br|li|td|th)\b[^>]*>$")
_STOPS = (".", "!", "?", "…", "”", '"')


class Group(NamedTuple):
    shows: Literal["rolls", "bookkeeping"]
    acts: list[SeenAct]


def arrange(body: Sequence[Piece]) -> list[str | Whisper | Group]:
    """A spoiler keeps its own bookkeeping, and so does a whisper, whose body is arranged by itself."""
    out: list[str | Whisper | Group] = []
    books: list[SeenAct] = []
    spoilers: list[bool] = []
    html = ""
    for piece in body:
        if isinstance(piece, str):
            for closes, attributes in _NESTING.findall(piece):
                spoilers = spoilers[:-1] if closes else [*spoilers, "spoiler" in attributes]
            html = _closed_up(html, piece)
            continue
        if isinstance(piece, Whisper):
            out += [html, piece]
        elif piece.is_bookkeeping and not any(spoilers):
            books.append(piece)
            continue
        else:
            if not piece.is_bookkeeping:
                _add_roll(out, html, piece)
            else:
                out.append(html)
            if piece.is_bookkeeping or piece.bookkeeping:
                if any(spoilers):
                    out.append(Group("bookkeeping", [piece]))
                else:
                    books.append(piece)
        html = ""
    out += [html, *([Group("bookkeeping", books)] if books else ())]
    return _without_strays(out)


def _add_roll(out: list[str | Whisper | Group], before: str, act: SeenAct) -> None:
    if out and isinstance(last := out[-1], Group) and last.shows == "rolls" and _BREAKS.fullmatch(before):
        last.acts.append(act)
    else:
        out += [before, Group("rolls", [act])]


def _without_strays(out: list[str | Whisper | Group]) -> list[str | Whisper | Group]:
    """A table is a line of its own, so it needs no break after it, and the sentence's stop goes before it."""
    for at, (before, group, after) in enumerate(zip(out, out[1:], out[2:], strict=False)):
        if isinstance(before, str) and isinstance(group, Group) and isinstance(after, str):
            rest = (after := after.lstrip()).lstrip(",.;:!?…") if before.rstrip()[-1:].isalnum() else after
            out[at] = before.rstrip() + after.removesuffix(rest)
            out[at + 2] = rest.removeprefix("<br>")
    return out


def prose_of(body: Sequence[Piece]) -> tuple[str | Whisper, ...]:
    """Without its acts. Where a sentence leans on what a roll came to, that stays, in brackets."""
    out: list[str | Whisper] = [""]
    for piece, following in zip(body, [*body[1:], ""], strict=False):
        html = out.pop()
        assert isinstance(html, str)
        if isinstance(piece, Whisper):
            out += [html, replace(piece, body=prose_of(piece.body)), ""]
        elif isinstance(piece, str):
            out.append(_closed_up(html, piece))
        else:
            leans = isinstance(following, str) and _is_mid_sentence(html.rstrip(), following.lstrip())
            out.append(html + (_amount(piece) if leans else ""))
    return tuple(out)


def _is_mid_sentence(before: str, after: str) -> bool:
    begun = not (_LINE_START.search(before[-40:]) or before.endswith(_STOPS))
    return after[:1].islower() or (begun and after[:1] not in ("", "<") and not after[0].isupper())


def _amount(act: SeenAct) -> str:
    """A roll that passes or fails is no amount, and the prose goes on to tell of it."""
    if len(act.rolls) != 1 or act.strikes or (roll := act.rolls[0]).passed is not None or roll.ruled_void:
        return ""
    return f"({escape((roll.present or roll).outcome)})"


def _closed_up(before: str, after: str) -> str:
    """Joins the HTML on either side of a tag that has been taken out."""
    left, right = before.rstrip(), after.lstrip()
    if not left:
        return before + after
    if left.endswith("(") and right.startswith(")"):
        return _closed_up(left[:-1], right[1:])
    stop = right[: len(right) - len(right.lstrip(",.;:!?…"))]
    if _LINE_START.search(left[-40:]):
        right = right.removeprefix(stop).lstrip().removeprefix("<br>")
        if left.endswith("<p>") and right.startswith("</p>"):
            return left.removesuffix("<p>") + right.removeprefix("</p>")
        return (left.removesuffix("<br>") if right.startswith("</") else left) + right
    if stop:
        return left + right.removeprefix(stop) if left.endswith(_STOPS) else left.rstrip(",;:") + right
    return f"{left} {right}" if (left, right) != (before, after) else before + after
