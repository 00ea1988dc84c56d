"""The spellings of rolls and rule tags, and the mistakes that must not pass as text."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from events.markup.brackets import BODY, GAP, LINK_TAIL, QUOTES, Bracket, TagBracket, escaped
from rules.scene import Tag

_ROLLS = ("roll", "rollv", "dice")
_SECRECY = rf"(?:(?P<secrecy>secret|blind){GAP}[:=-]?{GAP})?"
_DIE = r"(?:\d*+d(?:\d|%|f\b)|\d++d\b)"
_END = rf"\[{GAP}/{GAP}(?:(?:secret|blind){GAP})?(?:rollv?|dice)"

_DICE = re.compile(rf"(?<!\w){_DIE}", re.I)
_FORMULA = re.compile(rf"(?<!\w){_DIE}|[\w)]{GAP}\+{GAP}[\w(@]|^{GAP}@\w", re.I)
_DOUBLE = re.compile(rf"\[\[{GAP}{_SECRECY}(?:/?r(?:oll)?[^\S\n]++)?(?P<body>{BODY})(?P<shut>\]\])?", re.I)
_PAIRED = re.compile(rf"{GAP}\n?(?P<body>{BODY})\n?{GAP}{_END}{GAP}\]", re.I)
_STRAY_END = re.compile(rf"{_END}\b(?:{GAP}\])?", re.I)
_SEALED = re.compile(rf"\[{GAP}(?P<secrecy>secret|blind)(?:ly)?\b(?P<body>{BODY})(?P<shut>\])?", re.I)
_ANOTHER = re.compile(rf"{GAP}\[")
_LATE_SECRECY = re.compile(rf"(secret|blind)(?:ly)?[\s:]++(?={_DIE})", re.I)
_NEAR_ROLL = re.compile(
    rf"\[{GAP}(?:(?P<typo>/?r\b|ro+l+[es]?|die\b)|[a-z]{{1,12}}{GAP}roll){GAP}[:=]?{GAP}"
    rf"(?P<body>(?:{_DIE}|(?<=\s)[^\[\]\n`+]{{1,80}}+\+){BODY})(?P<shut>\])?",
    re.I,
)
_AS_TEXT = "If it is only text, put a backslash before the bracket."


def find_tags(text: str, folded: str, verbs: frozenset[str], taken: list[Bracket]) -> Iterator[TagBracket]:
    """All that is a tag or plainly meant as one, in order. None overlaps another, or any of `taken`."""
    for bracket in taken:
        folded = folded[: bracket.start] + "\n" * (bracket.end - bracket.start) + folded[bracket.end :]
    opening = _opening(verbs)
    start = folded.find("[")
    while start >= 0:
        found = None
        if not escaped(text, start):
            head = opening.match(folded, start)
            found = _worded(text, head, verbs) if head else _wordless(text, folded, start, verbs)
        if found:
            yield found
        start = folded.find("[", found.end if found else start + 1)


@lru_cache(maxsize=32)
def _opening(verbs: frozenset[str]) -> re.Pattern[str]:
    words = "|".join(
        f"(?P<verb{index}>{GAP.join(map(re.escape, verb.split()))})"
        for index, verb in enumerate(_longest_first(verbs))
    )
    word_ends = rf"(?:(?![^\W\d]|['’-][^\W\d])|(?={_DIE}))"
    return re.compile(rf"\[{GAP}{_SECRECY}(?:{words}){word_ends}(?P<body>{BODY})(?P<shut>\])?", re.I)


@lru_cache(maxsize=32)
def _longest_first(verbs: frozenset[str]) -> list[str]:
    return sorted(verbs.union(_ROLLS), key=lambda verb: (-len(verb), verb))


def _worded(text: str, head: re.Match[str], verbs: frozenset[str]) -> TagBracket | None:
    start, end = head.span()
    verb = next(verb for index, verb in enumerate(_longest_first(verbs)) if head[f"verb{index}"])
    if not head["shut"]:
        return _unshut(head, "]")
    if LINK_TAIL.match(text, end):
        if not _DICE.search(head["body"]):
            return None
        problem = "This could be a tag or a link. For a tag, put a space after it; for a link, reword it."
        return TagBracket(start, end, problem)
    if verb in _ROLLS:
        return _roll(text, head)
    return TagBracket(start, end, tag=Tag(verb, _typed(text, head)), secrecy=_secrecy(head))


def _roll(text: str, head: re.Match[str]) -> TagBracket:
    start, end = head.span()
    typed, plain, secrecy = _typed(text, head), head["body"].strip(), _secrecy(head)
    label = ""
    if not plain or plain[0] == "=":
        label = typed[1:].strip()
        if len(label) > 1 and label[0] in QUOTES and label[-1] in QUOTES:
            label = label[1:-1]
        paired = _PAIRED.match(head.string, end)
        if not paired:
            fix = _spelt(secrecy, label) if _DICE.match(label) else ""
            return TagBracket(start, end, "This roll needs its dice: [roll 2d6], or [roll]2d6[/roll].", fix)
        typed, plain, end = _typed(text, paired), paired["body"].strip(), paired.end()
    elif plain[0] == ":" and _DICE.search(plain):
        typed, plain = typed[1:].strip(), plain[1:].strip()
    if late := _LATE_SECRECY.match(plain):
        problem = f"To hide a roll, “{late[1]}” comes first."
        return TagBracket(start, end, problem, _spelt(late[1].lower(), typed[late.end() :]))
    return TagBracket(start, end, tag=Tag("roll", typed, label), secrecy=secrecy)


def _wordless(text: str, folded: str, start: int, verbs: frozenset[str]) -> TagBracket | None:
    if (double := _DOUBLE.match(folded, start)) and _FORMULA.search(double["body"]):
        if not double["shut"]:
            return _unshut(double, "]]")
        return TagBracket(*double.span(), tag=Tag("roll", _typed(text, double)), secrecy=_secrecy(double))
    if stray := _STRAY_END.match(folded, start):
        return TagBracket(*stray.span(), "This ends a roll, but no [roll] or [roll=Label] begins one.")
    if (sealed := _SEALED.match(folded, start)) and _meant_as_sealed(sealed, verbs):
        secrecy, dice = _secrecy(sealed), _DICE.search(sealed["body"])
        problem = f"“{secrecy}” goes inside a tag, just before its verb, as in [{secrecy} roll 1d20]."
        fix = _spelt(secrecy, _typed(text, sealed, skip=dice.start())) if dice else ""
        return TagBracket(*sealed.span(), problem, fix)
    if (near := _NEAR_ROLL.match(folded, start)) and not LINK_TAIL.match(text, near.end()):
        problem = f"A roll begins with [roll, [secret roll or [blind roll. {_AS_TEXT}"
        # `[hidden roll …]` gets no fix, since the obvious one would roll in the open.
        fix = _spelt("", _typed(text, near)) if near["typo"] and near["shut"] else ""
        return TagBracket(*near.span(), problem, fix)
    return None


def _meant_as_sealed(sealed: re.Match[str], verbs: frozenset[str]) -> bool:
    """`[secret door]` is prose. Dice, a misspelt verb or a tag straight after it are not."""
    text, words = sealed.string, sealed["body"].lower().strip(":=- ").split()
    if LINK_TAIL.match(text, sealed.end()):
        return False
    if not words:
        return bool(_ANOTHER.match(text, sealed.end()))
    known = [verb.split()[0] for verb in verbs] + [*_ROLLS, "secret", "blind"]
    return bool(_FORMULA.search(sealed["body"]) or get_close_matches(words[0][:30], known, cutoff=0.8))


def _unshut(head: re.Match[str], closer: str) -> TagBracket:
    start, end = head.span()
    problem = {
        "[": f"This tag has no {closer} before the next [. A tag can't hold square brackets.",
        "`": "A tag can't hold a backtick (`).",
    }.get(head.string[end : end + 1], f"This tag needs {closer} to close it, on the same line.")
    return TagBracket(start, end, f"{problem} {_AS_TEXT}")


def _typed(text: str, match: re.Match[str], skip: int = 0) -> str:
    """The body as it was typed, though it was matched and is trimmed in its folded form."""
    body = match["body"][skip:]
    start = match.end("body") - len(body.lstrip())
    return text[start : start + len(body.strip())]


def _secrecy(match: re.Match[str]) -> str:
    return {"": "", "b": "blind"}.get((match["secrecy"] or "")[:1].lower(), "secret")


def _spelt(secrecy: str, formula: str) -> str:
    return f"[{f'{secrecy} ' if secrecy else ''}roll {formula}]"
