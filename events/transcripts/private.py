"""Finding the private passages of an old message. Nobody is there to ask, so every doubt hides more."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from events.markup.brackets import GAP, LINK_TAIL, fold, names_in
from events.markup.habits import find_habits
from events.transcripts.message import OldPassage

DEEPEST = 20

HINT = re.compile(
    r"priv|pvt|secret|hid[de]|wh?isp|[gdp]m|only|note|msg|tell|blind|/mod|/staff|language"
    r"|<!--|[\[/!\\] ?wh?\b|\[[wp][a-z]{3}"
)
"""Lower-case text that has none of these needs no closer look."""

_ALWAYS = "private|whisper|note|hide|hidden|secret|gmnote|dmnote|gmonly"
_IF_CLOSED = "gm|dm|pm|w|priv|pvt|tell|msg|blind|mod|staff|language"
_VALUE = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,80}+\]){0,400}+"
_OPENING = re.compile(
    rf"\[{GAP}(?:(?P<word>{_ALWAYS}|{_IF_CLOSED}|hide-?(?:reply|thanks|posts?))(?![^\W_]))"
    r"(?::[a-z0-9]{8}(?=[\]=]))?"
    rf"(?P<sign>{GAP}[=:]?){GAP}(?:to(?=[\s:=\]]){GAP}[:=]?)?(?P<names>{_VALUE})(?P<shut>\])?",
    re.I,
)
_CLOSING = re.compile(rf"[\[<({{]{GAP}/{GAP}([a-z-]{{1,12}}+)(?::[a-z0-9]{{8}})?{GAP}[\]>)}}]|-->", re.I)
_LINE = re.compile(
    r"(?:(?<![^\n])(?:[ \t*_>#-]|\[[^\[\]\n]{1,40}+\]){0,20}+(?i:private|secret|whisper(?:ed)?)"
    r"|(?<![\w\[(<{])Private)"
    r"(?i:(?: (?:line|note|message))?(?: (?:to|for) (?P<names>[^:\n]{1,300}+)|(?:[*_ ]|\[/\w++\])*+)):"
)
_is_private = re.compile(rf"{_ALWAYS}|{_IF_CLOSED}|hide.*").fullmatch
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_WORD = re.compile(r"[^\W\d_][\w-]*")
_FORMATTING = re.compile(r"\[[^\[\]]*+\]|[*@]")
_SHUTS = {"[": "]", "(": ")", "<": ">", "{": "}"}


class _Mark(NamedTuple):
    start: int
    end: int
    kind: str
    """`tag` lasts to its closing, `line` to the next line of its kind, and `whole` holds its own words."""
    word: str = ""
    readers: tuple[str, ...] = ()


def cut_private(text: str) -> list[OldPassage]:
    """Their text is still live. A tag that has its partner is dropped, and any other mark stays as typed."""
    # Escapes are this package's own as often as the author's, and either way they make nothing public.
    seen = _ESCAPE.sub(" ", fold(text)) if "\\" in text else fold(text)
    if not HINT.search(seen.lower()):
        return [OldPassage(text)]
    marks = list(_marks(seen))
    paired = _paired(marks)
    passages: list[OldPassage] = []
    within: list[_Mark] = []
    position = 0

    def take(end: int, *also: _Mark) -> None:
        nonlocal position
        if end > position:
            around = [*within[:DEEPEST], *also]
            readers = (
                (name for name in around[-1].readers if all(name in m.readers for m in around))
                if around
                else ()
            )
            passages.append(
                OldPassage(text[position:end], bool(around), () if len(within) > DEEPEST else tuple(readers))
            )
            position = end

    for mark in marks:
        start = mark.start - text.endswith("\\", 0, mark.start)
        if mark in paired:
            take(start)
            position = start if mark.kind == "whole" else mark.end
            if mark.kind == "closing":
                inner = []
                while (last := within.pop()) != paired[mark]:
                    inner.append(last)
                # A tag that began inside and never ended still hides what follows.
                within += [each for each in inner if each.kind == "tag" and _is_private(each.word)][-1:]
            else:
                within.append(mark)
        elif mark.kind == "closing":
            # What it ends began at some mark that isn't known.
            take(mark.end, *([] if within else [mark]))
        elif mark.kind == "whole":
            take(start)
            take(mark.end, mark)
        elif mark.kind != "prose":
            take(start if _introduces(seen, mark) else seen.rfind("\n", position, start) + 1)
            if mark.kind == "line" and within and within[-1].kind == "line":
                within.pop()
            within.append(mark)
    take(len(text))
    return passages


def has_private(text: str) -> bool:
    return any(passage.private for passage in cut_private(text))


def _marks(seen: str) -> Iterator[_Mark]:
    """In order, with no overlap."""
    lines = (_Mark(*line.span(), "line", "", _readers(line["names"] or "")) for line in _LINE.finditer(seen))
    position = 0
    for mark in sorted(
        (*_tags(seen), *_habits(seen), *lines, *_closings(seen)), key=lambda m: (m.start, m.kind == "prose")
    ):
        if mark.start >= position:
            yield mark
            position = mark.end


def _tags(seen: str) -> Iterator[_Mark]:
    for tag in _OPENING.finditer(seen):
        word, names, sign = tag["word"].lower(), tag["names"], tag["sign"].strip()
        is_example = seen.endswith("`", 0, tag.start()) and seen.startswith("`", tag.end())
        if is_example or LINK_TAIL.match(seen, tag.end()) or (not sign and re.match(r"roll\b", names, re.I)):
            continue
        # `[secret door]`, `[Note: brb]` and `[GM] Night falls` are prose, unless something closes them.
        is_sure = word in ("private", "whisper") or (
            word not in _IF_CLOSED.split("|")
            and (sign == "=" or not names or (sign == ":" and word != "note"))
        )
        # RPoL scrambles `[Language Elvish: …]` for all who don't know it.
        if not (is_sure or (word == "language" and not sign and ":" in names)):
            yield from [_Mark(*tag.span(), "prose", word, _readers(names))] if tag["shut"] else ()
        elif not tag["shut"]:
            yield _Mark(tag.start(), tag.start("names"), "tag", "", ())
        elif ":" in names or sign == ":":
            yield _holding(
                seen, _Mark(*tag.span(), "whole", word, _readers(names.rpartition(":")[0].partition(":")[0]))
            )
        else:
            yield _Mark(*tag.span(), "tag", word, _readers(names))


def _habits(seen: str) -> Iterator[_Mark]:
    for habit in find_habits(seen, seen):
        readers, word = _readers(",".join(habit.to)), _WORD.search(seen, habit.start, habit.end)
        if seen.startswith("<!--", habit.start):
            yield _Mark(habit.start, habit.end, "tag", "-->")
        elif seen[habit.start] not in _SHUTS:
            yield _Mark(habit.start, habit.end, "line", "", readers)
        else:
            mark = _Mark(habit.start, habit.end, "tag", word[0].lower() if word else "", readers)
            yield _holding(seen, mark._replace(kind="whole")) if habit.says else mark


def _holding(seen: str, mark: _Mark) -> _Mark:
    """A bracket that holds its words ends where it shuts, unless that may be a smiley or an inner bracket."""
    opener = seen[mark.start]
    after = seen[mark.end : mark.end + 2000].partition(opener)[0]
    is_shut = seen[mark.end - 1] == _SHUTS[opener] and _SHUTS[opener] not in after
    return mark if is_shut else mark._replace(kind="tag", word="")


def _closings(seen: str) -> Iterator[_Mark]:
    for closing in _CLOSING.finditer(seen):
        if not (seen.endswith("`", 0, closing.start()) and seen.startswith("`", closing.end())):
            yield _Mark(*closing.span(), "closing", (closing[1] or closing[0]).lower())


def _paired(marks: list[_Mark]) -> dict[_Mark, _Mark]:
    """Each mark's partner. Takes out of `marks` the closings that have nothing to do with privacy."""
    unclosed: list[_Mark] = []
    counts: dict[str, int] = {}
    partners: dict[_Mark, _Mark] = {}
    for mark in marks:
        if mark.kind != "closing":
            unclosed.append(mark)
            counts[mark.word] = counts.get(mark.word, 0) + 1
        elif counts.get(mark.word):
            while (opening := unclosed.pop()).word != mark.word:
                counts[opening.word] -= 1
            counts[mark.word] -= 1
            partners |= {mark: opening, opening: mark}
    marks[:] = (m for m in marks if m.kind != "closing" or m in partners or _is_private(m.word))
    return partners


def _readers(typed: str) -> tuple[str, ...]:
    return names_in(re.sub(r" (?:and|&) ", ",", _FORMATTING.sub("", typed)))


def _introduces(seen: str, mark: _Mark) -> bool:
    """False where it may be about the words before it, as in `I palm the ring (GM only).`"""
    return seen[mark.start] != "(" and (
        mark.kind == "line" or bool(_WORD.search(seen[mark.end : mark.end + 200].partition("\n")[0]))
    )
