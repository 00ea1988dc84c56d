"""The start of a post as plain text, for one reader and with no spoilers."""

from collections.abc import Iterable
from html import escape
from html.parser import HTMLParser

from events.reading.acts import SeenAct
from events.reading.posts import SeenPost, Whisper

LONGEST_EXCERPT = 280

_PHRASES = {"a", "em", "strong", "s", "code", "span"}


def excerpt(post: SeenPost) -> str:
    words = _Words()
    words.feed(as_html(post.body))
    words.close()
    return shortened("".join(words.found))


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_EXCERPT else f"{text[: LONGEST_EXCERPT - 1].rstrip()}…"


def as_html(body: Iterable[str | SeenAct | Whisper]) -> str:
    """Tags and whispers go in their places first, since a spoiler may hold them."""
    return "".join(
        piece
        if isinstance(piece, str)
        else f" (whispered: {as_html(piece.body).strip()}) "
        if isinstance(piece, Whisper)
        else escape(_act(piece))
        for piece in body
    )


def _act(act: SeenAct) -> str:
    if act.sealed and act.numbers:
        return "[a sealed roll]"
    rolls = [f"{roll.label} {roll.formula}: {roll.outcome or roll.value}".strip() for roll in act.rolls]
    return f"[{'; '.join(rolls)}]" if rolls else act.source


class _Words(HTMLParser):
    """Leaves out spoilers and quotations."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._hiding, self._depth = "", 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        spoiler = "spoiler" in (dict(attrs).get("class") or "")
        if self._depth:
            self._depth += tag == self._hiding
        elif spoiler or tag == "blockquote":
            self.found.append("[spoiler]" if spoiler else "")
            self._hiding, self._depth = tag, 1
        elif tag == "img":
            self.found.append("[picture]")
        elif tag not in _PHRASES:
            self.found.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._hiding
        elif tag not in _PHRASES and tag != "p":
            self.found.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.found.append(data)
