"""What a square bracket may open, judged from its spelling alone. Markdown decides later if it is live."""

import re
from dataclasses import dataclass

from events.markup.errors import TagError
from rules.scene import Tag

GAP = r"[^\S\n]*+"
BODY = r"[^\[\]\n`]*+"
"""With no backtick in it, a tag lies wholly inside a code span or wholly outside."""
ADDRESS = r"(?:https?://|mailto:|www\.|[/#])"
LINK_TAIL = re.compile(rf"\({GAP}<?{ADDRESS}[^\s()\[]*+(?:[()]|\s+[\"'])", re.I)
QUOTES = "\"'“”‘’„«»"

_LOOKALIKES = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES |= dict(zip("【〔〖⟦】〕〗⟧、", "[[[[]]]],", strict=True))
_LOOKALIKES |= dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060", " ")
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")


@dataclass(frozen=True, slots=True)
class Bracket:
    start: int
    end: int
    problem: str = ""
    """Why the post is refused, should this turn out to be live."""
    fix: str = ""

    def refuse(self, message: str, *fixes: str) -> TagError:
        return TagError(message, *fixes, start=self.start, end=self.end)

    def check(self) -> None:
        if self.problem:
            raise self.refuse(self.problem, *filter(None, [self.fix]))


@dataclass(frozen=True, slots=True)
class TagBracket(Bracket):
    tag: Tag = Tag("")  # noqa: RUF009 (a tuple)
    secrecy: str = ""


@dataclass(frozen=True, slots=True)
class WhisperBracket(Bracket):
    closes: bool = False
    to: tuple[str, ...] = ()


def fold(text: str) -> str:
    """ASCII for what other keyboards type, one character for one, so that offsets hold."""
    return text if text.isascii() else _LOOKALIKE.sub(lambda char: _LOOKALIKES[char[0]], text)


def escaped(text: str, position: int) -> bool:
    start = position
    while start and text[start - 1] == "\\":
        start -= 1
    return (position - start) % 2 == 1
