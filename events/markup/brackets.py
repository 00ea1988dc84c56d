"""What a square bracket may open, judged from its spelling alone. Markdown decides later if it is live."""

import re
from dataclasses import dataclass

from events.markup.errors import TagError
from events.markup.scripts import LETTER
from events.markup.source import MARK
from rules.dice import FOREIGN_DICE
from rules.scene import Tag

GAP = r"[^\S\n]*+"
BODY = r"[^\[\]\n`]*+"
"""With no backtick in it, a tag lies wholly inside a code span or wholly outside."""
TITLE = rf"(?:[^\[\]］\n{MARK}]|\[[^\[\]\n{MARK}]{{0,80}}+\]){{0,2000}}+"
"""What follows the `=` of a BBCode tag, which may hold brackets of its own."""
DIE = rf"(?:\d*+d(?:\d|%|f\b)|\d++d\b|{FOREIGN_DICE})"
DICE = re.compile(rf"(?<!\w){DIE}", re.I)
FORMULA = re.compile(rf"(?<!\w){DIE}|[\w)]{GAP}\+{GAP}[\w(@]|^{GAP}@\w", re.I)
ADDRESS = r"(?:https?://|mailto:|www\.|[/#])"
LINK_TAIL = re.compile(rf"\({GAP}<?{ADDRESS}[^\s()\[]*+(?:[()]|\s+[\"'])", re.I)
BBCODE_TABLE = re.compile(rf"\[{GAP}table(?::[a-z0-9]{{8}})?(?:{GAP}[\]=]| ++\w++=)", re.I)
"""It names no random table."""
FORMATTING_ENDS = r"(?:\*|\[/(?i:[bius]|colou?r|size|font)\])*+"
QUOTES = "\"'“”‘’„«»"
OPENERS = "［【〔〖⟦"

_LOOKALIKES = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES |= dict(zip(f"{OPENERS}】〕〗⟧、", "[[[[[]]]],", strict=True))
_LOOKALIKES |= dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060", " ")
_LOOKALIKES |= dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_APOSTROPHE = re.compile(f"(?<={LETTER})`(?={LETTER})")
_FORMATTING = re.compile(r"\[/?(?:[bius]|colou?r|size|font)(?:=[^\[\]]*+)?\]", re.I)
_ESCAPABLE = re.compile(rf"\\.|[\[{OPENERS}]|^[/!<({{／！＜（｛]|(?<=[\w*])[:：]$", re.S)


@dataclass(frozen=True, slots=True)
class Bracket:
    start: int
    end: int
    problem: str = ""
    """Why the post is refused, should this turn out to be live."""
    fixes: tuple[str, ...] = ()

    def refuse(self, text: str, message: str, *fixes: str) -> TagError:
        typed = text[self.start : self.end]
        return TagError(message, *fixes, start=self.start, end=self.end, as_text=as_text(typed))

    def check(self, text: str) -> None:
        if self.problem:
            raise self.refuse(text, self.problem, *self.fixes)


@dataclass(frozen=True, slots=True)
class TagBracket(Bracket):
    tag: Tag = Tag("")  # noqa: RUF009 (a tuple)
    secrecy: str = ""


@dataclass(frozen=True, slots=True)
class WhisperBracket(Bracket):
    closes: bool = False
    to: tuple[str, ...] = ()
    note: bool = False
    """Spelt `[note=…]` or `[/note]`. The second ends only the first."""
    foreign: bool = False
    """Another site's way to begin something private, which hides nothing here."""
    says: str = ""
    """The private words, where they are inside the bracket itself."""


def fold(text: str) -> str:
    """ASCII for what other keyboards type, one character for one, so that offsets hold."""
    text = _APOSTROPHE.sub("'", text) if "`" in text else text
    return text if text.isascii() else _LOOKALIKE.sub(lambda char: _LOOKALIKES[char[0]], text)


def typed_body(text: str, match: re.Match[str], skip: int = 0) -> str:
    """A match's `body` as it was typed, though it was matched and is trimmed in its folded form."""
    body = match["body"][skip:]
    start = match.end("body") - len(body.lstrip())
    return text[start : start + len(body.strip())]


def as_text(typed: str) -> str:
    """A tag or a command, with the backslashes that make it plain text."""
    return _ESCAPABLE.sub(lambda found: found[0] if len(found[0]) > 1 else f"\\{found[0]}", typed)


def unformatted(title: str) -> str:
    """A label or a title is plain text, so it drops the BBCode that other forums allow there."""
    return _FORMATTING.sub("", title).strip()


def names_in(typed: str) -> tuple[str, ...]:
    names = (name.strip().strip(QUOTES).strip() for name in re.split("[,;，；、]", typed))
    return tuple(filter(None, names))


def escaped(text: str, position: int) -> bool:
    start = position
    while start and text[start - 1] == "\\":
        start -= 1
    return (position - start) % 2 == 1
