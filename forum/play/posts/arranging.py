"""Sets a post out for reading: rolls that stand together make a table, and bookkeeping leaves the prose."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from msgspec.structs import replace

from events.reading.acts import Note, SeenAct
from events.reading.posts import Whisper

BodyPiece = str | SeenAct | Whisper

SHORT_NOTE = 44

# These read the renderer's own HTML: well nested, and with every other angle bracket escaped.
_BREAKS = re.compile(r"(?:\s|<br>|</p>\s*<p>)*+")
_NESTING = re.compile(r"<(/?)(?:details|span)\b([^>]*)>")
_LINE_START = re.compile(r"<(?:p|br|li|td|th)\b[^>]*>$")
_STOPS = (".", "!", "?", "…", "”", '"')


class RollGroup(NamedTuple):
    acts: list[SeenAct]
    kind: str = "rolls"


class Bookkeeping(NamedTuple):
    entries: list[tuple[SeenAct, list[Note]]]
    kind: str = "bookkeeping"

    @property
    def opens(self) -> bool:
        """One short note needs no opening."""
        (_, notes), *others = self.entries
        return bool(others) or len(notes) != 1 or len(notes[0].text) > SHORT_NOTE

    @property
    def overruled(self) -> bool:
        return any(note.override for _, notes in self.entries for note in notes)


class ArrangedWhisper(NamedTuple):
    whisper: Whisper
    kind: str = "whisper"


Arranged = list[str | RollGroup | Bookkeeping | ArrangedWhisper]


def arrange(body: Sequence[BodyPiece]) -> Arranged:
    """A spoiler keeps its own bookkeeping, and so does a whisper, whose body is arranged by itself."""
    out: Arranged = []
    books: list[tuple[SeenAct, list[Note]]] = []
    spoilers: list[bool] = []
    html = ""
    for piece in body:
        if isinstance(piece, str):
            for closes, attributes in _NESTING.findall(piece):
                spoilers = spoilers[:-1] if closes else [*spoilers, "spoiler" in attributes]
            html = _closed_up(html, piece) if html else piece
        elif isinstance(piece, Whisper):
            out, html = [*out, html, ArrangedWhisper(piece)], ""
        else:
            notes, folds_whole = piece.bookkeeping, piece.is_bookkeeping
            if not folds_whole:
                _add_roll(out, html, piece)
                html = ""
            if (notes or folds_whole) and any(spoilers):
                out, html = [*out, html, Bookkeeping([(piece, notes)])], ""
            elif notes or folds_whole:
                books.append((piece, notes))
    out.append(html)
    return _without_strays(out) + ([Bookkeeping(books)] if books else [])


def _add_roll(out: Arranged, before: str, act: SeenAct) -> None:
    if out and isinstance(last := out[-1], RollGroup) and _BREAKS.fullmatch(before):
        last.acts.append(act)
    else:
        out += [before, RollGroup([act])]


def _without_strays(out: Arranged) -> Arranged:
    """A table is a line of its own, so it needs no break after it, and the sentence's stop goes before it."""
    for at in range(1, len(out), 2):
        before, after = out[at - 1], out[at + 1]
        if isinstance(before, str) and isinstance(after, str) and not isinstance(out[at], ArrangedWhisper):
            before, after = before.rstrip(), after.lstrip()
            stop = _stop_of(after) if before[-1:].isalnum() else ""
            out[at - 1], out[at + 1] = before + stop, after.removeprefix(stop).removeprefix("<br>")
    return out


def _stop_of(html: str) -> str:
    """The punctuation that it begins with."""
    return html.removesuffix(html.lstrip(",.;:!?…"))


def prose_of(body: Sequence[BodyPiece]) -> tuple[str | Whisper, ...]:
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
    stop = _stop_of(right)
    if _LINE_START.search(left[-40:]):
        right = right.removeprefix(stop).lstrip().removeprefix("<br>")
        if left.endswith("<p>") and right.startswith("</p>"):
            return left.removesuffix("<p>") + right.removeprefix("</p>")
        return (left.removesuffix("<br>") if right.startswith("</") else left) + right
    if stop:
        return left + right.removeprefix(stop) if left.endswith(_STOPS) else left.rstrip(",;:") + right
    return f"{left} {right}" if (left, right) != (before, after) else before + after
