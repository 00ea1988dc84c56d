"""The spellings of rolls and rule tags, and the mistakes that must not pass as text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import compress

from events.markup.brackets import (
    BBCODE_TABLE,
    BODY,
    DICE,
    DIE,
    FORMULA,
    GAP,
    LINK_TAIL,
    Bracket,
    TagBracket,
    escaped,
    typed_body,
)
from events.markup.links import LINK, is_plainly_a_link
from events.markup.polls import poll
from events.markup.rolls import END, roll, roll_after, spelt
from events.markup.secrecy import (
    BLIND_COMMANDS,
    SECRET_COMMANDS,
    asked_after,
    asked_in_rule,
    secrecy_of,
    without,
)
from rules.scene import Tag

_ROLLS = ("roll", "rollv", "dice")
_SECRECY = rf"(?:(?P<secrecy>secret|blind){GAP}[:=-]?{GAP})?"
_COMMAND = rf"(?:(?P<hidden>{SECRET_COMMANDS}|{BLIND_COMMANDS})|r|roll|pr|publicroll)"

_START = re.compile(r"[\[/!](?:(?<=\[)|(?<![^\s\]*_].)(?=[A-Za-z]))")
_DOUBLE = re.compile(rf"\[\[{GAP}{_SECRECY}(?:/?{_COMMAND}[^\S\n]++)?(?P<body>{BODY})(?P<shut>\]\])?", re.I)
_CHAT = re.compile(rf"[/!]{_COMMAND}(?:[^\S\n]++|(?={DIE}))(?P<body>[^\[\]\n`]{{1,300}}+)", re.I)
_STRAY_END = re.compile(rf"{END}\b(?:{GAP}\])?", re.I)
_SEALED = re.compile(rf"\[{GAP}(?P<secrecy>secret|blind)(?:ly)?\b(?P<body>{BODY})(?P<shut>\])?", re.I)
_ANOTHER = re.compile(rf"{GAP}\[")
_HIDDEN_ROLL = re.compile(
    rf"\[{GAP}/?(?P<hidden>{SECRET_COMMANDS}|{BLIND_COMMANDS}|(?:gm|dm|self|hidden|private|whisper)[ -]roll"
    rf"|(?:gm|hidden)(?={GAP}{DIE}))\b{GAP}[:=]?(?P<body>{BODY})(?P<shut>\])?",
    re.I,
)
_NEAR_ROLL = re.compile(
    rf"\[{GAP}(?:(?P<typo>/?r\b|/roll|ro+l+[es]?|die\b)|[a-z]{{1,12}}{GAP}roll){GAP}[:=]?{GAP}"
    rf"(?P<body>(?:{DIE}|(?<=\s)[^\[\]\n`+]{{1,80}}+\+){BODY})(?P<shut>\])?",
    re.I,
)
_AS_TEXT = "If it is only text, put a backslash before the bracket."
_IN_THE_OPEN = "Everyone would see this. To hide a tag, “{}” comes first."
NOT_HIDDEN = "Everyone could read this. Only a whisper hides text."
_BEGINS = "A roll begins with [roll, [secret roll or [blind roll."


def find_tags(text: str, folded: str, verbs: frozenset[str], taken: list[Bracket]) -> Iterator[TagBracket]:
    """All that is a tag or plainly meant as one, in order. None overlaps another, or any of `taken`."""
    for bracket in taken:
        folded = folded[: bracket.start] + "\n" * (bracket.end - bracket.start) + folded[bracket.end :]
    opening, position = _opening(verbs), 0
    while sign := _START.search(folded, position):
        start, found = sign.start(), None
        if (link := LINK.match(text, start)) and is_plainly_a_link(link):
            start = link.end() - 1
        elif sign[0] != "[":
            found = _chat_command(text, folded, start)
        elif not escaped(text, start):
            head = opening.match(folded, start)
            found = _worded(text, head, verbs) if head else _wordless(text, folded, start, verbs)
        if found:
            yield _with_request(folded, found)
        position = found.end if found else start + 1


@lru_cache(maxsize=32)
def _opening(verbs: frozenset[str]) -> re.Pattern[str]:
    """Its first group is the secrecy, and one for each verb follows."""
    words = "|".join(f"({GAP.join(map(re.escape, verb.split()))})" for verb in _longest_first(verbs))
    word_ends = rf"(?:(?![^\W\d]|['’-][^\W\d])|(?={DIE}))"
    return re.compile(rf"\[{GAP}{_SECRECY}(?:{words}){word_ends}(?P<body>{BODY})(?P<shut>\])?", re.I)


@lru_cache(maxsize=32)
def _longest_first(verbs: frozenset[str]) -> list[str]:
    return sorted(verbs.union(_ROLLS), key=lambda verb: (-len(verb), verb))


def _worded(text: str, head: re.Match[str], verbs: frozenset[str]) -> TagBracket | None:
    start, end = head.span()
    verb = next(compress(_longest_first(verbs), head.groups()[1:]))
    if BBCODE_TABLE.match(head.string, start):
        return None
    if head["shut"] and LINK_TAIL.match(text, end):
        if not DICE.search(head["body"]):
            return None
        problem = "This could be a tag or a link. For a tag, put a space after it; for a link, reword it."
        return TagBracket(start, end, problem)
    secrecy, typed = _secrecy(head), typed_body(text, head)
    if verb in _ROLLS or not head["shut"]:
        return (roll_after(text, head, secrecy) if verb in _ROLLS else None) or _unshut(head, "]")
    if verb == "poll":
        return poll(text, head, secrecy)
    # A choice may hold any words, and it is for the poll to say whether a vote is hidden.
    if not secrecy and verb != "vote" and (asked := asked_in_rule(head["body"].strip())):
        secrecy = secrecy_of(asked[0])
        fix = f"[{secrecy} {verb} {without(typed, asked)}".rstrip() + "]"
        return TagBracket(start, end, _IN_THE_OPEN.format(secrecy), (fix,), Tag(verb, typed))
    return TagBracket(start, end, tag=Tag(verb, typed), secrecy=secrecy)


def _wordless(text: str, folded: str, start: int, verbs: frozenset[str]) -> TagBracket | None:
    double = _DOUBLE.match(folded, start)
    if double and (FORMULA.search(double["body"]) or (double["hidden"] and "/" in double[0])):
        if not double["shut"]:
            return _unshut(double, "]]")
        return roll(*double.span(), typed_body(text, double), double["body"].strip(), _secrecy(double))
    if (stray := _STRAY_END.match(folded, start)) and not _NEAR_ROLL.match(folded, start):
        return TagBracket(*stray.span(), "This ends a roll, but no [roll] or [roll=Label] begins one.")
    sealed = _SEALED.match(folded, start)
    if sealed and not LINK_TAIL.match(text, sealed.end()) and (found := _sealed(text, sealed, verbs)):
        return found
    fixes: tuple[str, ...]
    hidden = _HIDDEN_ROLL.match(folded, start)
    if hidden and _names_a_roll(hidden) and not LINK_TAIL.match(text, hidden.end()):
        fixes = (spelt(_secrecy(hidden), typed_body(text, hidden)),) if hidden["shut"] else ()
        return TagBracket(*hidden.span(), f"{_BEGINS} {_AS_TEXT}", fixes if hidden["body"].strip() else ())
    if (near := _NEAR_ROLL.match(folded, start)) and not LINK_TAIL.match(text, near.end()):
        # `[stealthy roll …]` gets no fix, since the obvious one would roll in the open.
        fixes = _meant(text, near, "") if near["typo"] and near["shut"] else ()
        return TagBracket(*near.span(), f"{_BEGINS} {_AS_TEXT}", fixes)
    return None


def _with_request(folded: str, tag: TagBracket) -> TagBracket:
    if tag.problem or tag.secrecy or not (asked := asked_after(folded, tag.end)):
        return tag
    secrecy = secrecy_of(asked[0])
    fix = spelt(secrecy, tag.tag.text, tag.tag.label).replace("roll", tag.tag.verb, 1)
    return replace(tag, problem=_IN_THE_OPEN.format(secrecy), fixes=(fix,))


def _chat_command(text: str, folded: str, start: int) -> TagBracket | None:
    """`/roll 1d20` has no end that could be told from the sentence around it."""
    command = _CHAT.match(folded, start)
    if not command:
        return None
    begins_line = not folded[max(start - 20, 0) : start].rpartition("\n")[2].strip(" \t*_")
    if not (DICE.match(command["body"]) or (begins_line and _names_a_roll(command))):
        return None
    problem = "A roll goes in square brackets here. If it is only text, put a backslash before it."
    end = start + len(command[0].rstrip())
    return TagBracket(start, end, problem, _meant(text, command, _secrecy(command)))


def _names_a_roll(match: re.Match[str]) -> bool:
    """`[/hr]` and `[Sr Alvarez]` don't."""
    command = match.string[match.start() : match.start("body")].lower()
    return "roll" in command or bool(
        match["body"].strip() if "/" in command else FORMULA.search(match["body"])
    )


def _meant(text: str, match: re.Match[str], secrecy: str) -> tuple[str, ...]:
    typed = typed_body(text, match)
    return roll(*match.span(), typed, match["body"].strip(), secrecy).fixes or (spelt(secrecy, typed),)


def _sealed(text: str, sealed: re.Match[str], verbs: frozenset[str]) -> TagBracket | None:
    """`[secret door]` is prose. Dice, a colon, a misspelt verb or a tag straight after it are not."""
    secrecy, words = _secrecy(sealed), sealed["body"].lower().strip(":=- ").split()
    known = [verb.split()[0] for verb in verbs] + [*_ROLLS, "secret", "blind"]
    if words:
        is_tag = bool(FORMULA.search(sealed["body"]) or get_close_matches(words[0][:30], known, cutoff=0.8))
    else:
        is_tag = bool(_ANOTHER.match(sealed.string, sealed.end()))
    if is_tag:
        dice = DICE.search(sealed["body"])
        problem = f"“{secrecy}” goes inside a tag, just before its verb, as in [{secrecy} roll 1d20]."
        fixes = (spelt(secrecy, typed_body(text, sealed, skip=dice.start())),) if dice else ()
        return TagBracket(*sealed.span(), problem, fixes)
    if words and secrecy == "secret" and sealed["body"].lstrip().startswith(":"):
        said = typed_body(text, sealed, skip=sealed["body"].index(":") + 1)
        fixes = (f"[whisper GM]{said}[/whisper]",) if sealed["shut"] else ()
        return TagBracket(*sealed.span(), NOT_HIDDEN, fixes)
    return None


def _unshut(head: re.Match[str], closer: str) -> TagBracket:
    start, end = head.span()
    problem = {
        "[": f"This tag has no {closer} before the next [. A tag can't hold square brackets.",
        "`": "A tag can't hold a backtick (`).",
    }.get(head.string[end : end + 1], f"This tag needs {closer} to close it, on the same line.")
    return TagBracket(start, end, f"{problem} {_AS_TEXT}")


def _secrecy(match: re.Match[str]) -> str:
    named = match.groupdict()
    asked = named.get("secrecy") or named.get("hidden")
    return secrecy_of(asked) if asked else ""
