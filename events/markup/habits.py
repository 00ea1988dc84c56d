"""Other sites' ways to begin something private, and typos in ours. None of them hides anything."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from events.markup.brackets import FORMATTING_ENDS, LINK_TAIL, WhisperBracket, escaped, names_in

GM = r"(?:the )?(?:gm|dm)s?\b"
GM_ONLY = rf"(?:(?:for |to )?{GM}(?:['’]s?)?[ -]?(?:eyes )?only|only (?:for |to )?{GM})"

_NAMES = r"(?P<names>(?:[^\W\d]|[@\"'“])[^:]*?)"
_PROPER_NAMES = rf"(?=(?-i:[^a-z])|{GM}){_NAMES}"
_SPOILER = r"(?:spoiler|sblock) ?[=:] ?[\"“]?"
_SAYS = r"(?: ?: ?(?P<says>.*))?"
_PRIVATE = r"(?:private|secret|hidden)(?:ly)?(?: (?:note|message|line|aside))?"

# What is private in any brackets, or before a colon at the start of a line.
_PLAINLY = [
    rf"(?:{_PRIVATE}|whisper|pm|dm) (?:to|for) {_PROPER_NAMES}",
    rf"(?:whisper(?:s|ed|ing)? to|whisper|pm) {GM}",
    rf"{GM_ONLY}|{GM}[ -]?(?:whisper|secret)",
    rf"for {_PROPER_NAMES}(?:['’]s eyes)? only",
]
_IN_ROUND = [*_PLAINLY, rf"{_PRIVATE}(?= ?:)"]
_IN_POINTED = [*_IN_ROUND, rf"(?:whisper|private|secret)(?:[ =]+(?:to[ =])?{_NAMES})?"]
_IN_SQUARE = [
    rf"(?:{_PRIVATE}|whisper(?:s|ed|ing)) (?:to|for) {_NAMES}",
    *_PLAINLY,
    rf"/?(?:w|wh|pm|msg|tell|priv|pvt)(?: ?[=:] ?| (?:to )?){_NAMES}",
    rf"(?:whisper(?!s\b|ed|ing|er)|privateto\b ?[=:]? ?){_NAMES}",
    rf"/?dm(?: ?= ?| (?:to )?)(?!(?:note|edit|roll|ruling|screen)s?\b){_NAMES}",
    rf"(?:secret|hidden|hide) ?= ?(?!roll|dice){_NAMES}",
    rf"(?:note |aside )?(?:to|for) {GM}|note {GM}|gm ?= ?{_NAMES}|secret(?: note| message)?$|hidden(?= ?:)",
    rf"{_SPOILER}(?:(?:for |to )?{GM}|{GM_ONLY}|private|{_PRIVATE} (?:to|for) {GM})[.!]?[\"”]?",
    rf"{_SPOILER}(?:for )?{_PROPER_NAMES}(?:['’]s eyes)? only[.!]?[\"”]?",
]
_FORMS = {
    opener: [re.compile(rf"(?:ooc[:,]? )?(?:{form}){_SAYS}", re.I) for form in forms]
    for opener, forms in {
        "": _PLAINLY,
        "(": _IN_ROUND,
        "<": _IN_POINTED,
        "{": _IN_POINTED,
        "[": _IN_SQUARE,
    }.items()
}
_LABEL = re.compile(r"(?P<opener>[\[(<{])(?P<inner>[^\[\](){}<>\n]++)(?P<shut>[\])>}])?")
_HEADING = re.compile(
    rf"^(?:[ \t*_>#-]|\[[^\[\]\n]{{1,40}}+\])*+([\w '’@,-]{{4,60}}+){FORMATTING_ENDS}:", re.M
)
_ADDRESSED = re.compile(
    rf"(?:(?<![\w@\\])@(?P<names>\w[\w'’.-]{{0,40}}+(?: \w{{1,20}}+)??)|^(?:to |for )?{GM})[ :,*_-]{{0,6}}+"
    rf"(?:[(\[](?:in )?(?:{_PRIVATE}|whisper|pm)[)\]]:?|(?:in )?(?:private(?:ly)?|only){FORMATTING_ENDS}:)",
    re.I | re.M,
)
_COMMAND = re.compile(
    r"[/!\\](?<![^\s\]*_].)(?P<word>w|wh|whisper|tell|msg|pm|dm|private|secret|(?:to|w)?gm)[:,]?\s++"
    r"(?:to[^\S\n]++)?(?P<names>\"[^\"\n]{1,200}+\"|\[[^\[\]\n]{1,200}+\]|[^\s,:]++(?:, ?@[^\s,:]++)*+)",
    re.I,
)
_COMMENT = re.compile(r"<!--")
_TYPO = re.compile(r"([wp][a-z]{3,9})(?: ?[=:] ?| (?:to )?|$)(?P<names>[^:]*)" + _SAYS, re.I)
_REAL_WORDS = ("whisper", "whisker", "whispy", "wiser", "primate", "privat", "pirate")


def find_habits(text: str, folded: str) -> Iterator[WhisperBracket]:
    """Not in order, and they may overlap."""
    for label in _LABEL.finditer(folded):
        start, inner = label.start(), " ".join(label["inner"].strip("*_").split())
        form = _form(label["opener"], inner)
        if label["opener"] == "[" and label["inner"][0] in "*_":  # Even our own word hides nothing there.
            form = form or _form("<", inner)
        if form and not (label["shut"] or ":" in label[0]):
            continue
        if form and not escaped(text, start) and not LINK_TAIL.match(text, label.end()):
            if inner.lower() == "secret" and folded[label.end() : label.end() + 9].lstrip().startswith("["):
                continue  # It is meant for the tag after it.
            says = _as_typed(text, label, form["says"].count(":")) if form["says"] else ""
            yield WhisperBracket(start, label.end(), to=_names(form), foreign=True, says=says)
    for heading in _HEADING.finditer(folded) if ":" in folded else ():
        if form := _form("", " ".join(heading[1].rstrip("_").split())):
            yield WhisperBracket(heading.start(1), heading.end(), to=_names(form), foreign=True)
    for addressed in _ADDRESSED.finditer(folded):
        yield WhisperBracket(*addressed.span(), to=_names(addressed), foreign=True)
    for command in _COMMAND.finditer(folded):
        if _is_command(command):
            for_gm = command["word"].lower().endswith(("gm", "secret", "private"))
            names = () if for_gm else names_in(command["names"].strip("[]"))
            end = command.end("word" if for_gm else "names")
            yield WhisperBracket(
                command.start(), end + folded.startswith((":", ","), end), to=names, foreign=True
            )
    for comment in _COMMENT.finditer(folded):
        if not escaped(text, comment.start()):
            yield WhisperBracket(*comment.span(), foreign=True)


def _names(form: re.Match[str]) -> tuple[str, ...]:
    return names_in(form.groupdict().get("names") or "")


def _as_typed(text: str, label: re.Match[str], colons: int) -> str:
    """The end of a label, which has this many colons of its own, before it was folded."""
    head, *_ = label["inner"].rsplit(":", colons + 1)
    return text[label.start("inner") + len(head) + 1 : label.end("inner")].strip()


def _form(opener: str, inner: str) -> re.Match[str] | None:
    if found := next(filter(None, (form.fullmatch(inner) for form in _FORMS[opener])), None):
        return found
    typo = _TYPO.fullmatch(inner) if opener == "[" else None
    return typo if typo and _is_typo(typo[1].lower()) else None


@lru_cache(maxsize=256)
def _is_typo(word: str) -> bool:
    if word.startswith(_REAL_WORDS) and word != "privat":
        return False
    return word == "whisp" or bool(get_close_matches(word, ("whisper", "private"), cutoff=0.76))


def _is_command(command: re.Match[str]) -> bool:
    """Within a sentence, `/w` is short for “with”, and a backslash may begin anything."""
    if command[0].startswith("\\"):
        if re.match(GM, command["names"], re.I):
            return True
    elif command["word"].lower() != "w" or re.match(rf"[@\[\"]|{GM}", command["names"], re.I):
        return True
    before = command.string[max(command.start() - 40, 0) : command.start()].rstrip(" \t*_>")
    return not before or before[-1] in '\n.!?…"”)]'
