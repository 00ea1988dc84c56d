"""Telling what a file is, and having its reader survey it."""

import codecs
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from msgspec.structs import replace

from events.transcripts import discord, discourse, spreadsheet, telegram
from events.transcripts.composing import messages_of
from events.transcripts.json_parts import parts
from events.transcripts.message import Message
from events.transcripts.survey import Survey, one_line
from events.transcripts.transcript import Choices, ExportKind, Question, Transcript, unreadable
from rules.names import fold
from rules.refusal import Refused

_ENCODINGS = {
    "cp1252": "Western European, as Excel saves it on Windows",
    "mac-roman": "Western European, as Excel saves it on a Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
}
_BINARY = {
    b"PK\x03\x04": "This is a zip file or a workbook, such as an .xlsx. Save a workbook as CSV.",
    b"\xd0\xcf\x11\xe0": "This is an .xls workbook or another Office file. Save it as CSV.",
    b"\x1f\x8b": "This file is compressed. Unpack it first.",
    b"%PDF": "This is a PDF.",
}
_JSON_READERS: dict[ExportKind, Callable[[TextIO, Survey], None]] = {
    "discord": discord.read,
    "telegram": telegram.read,
    "discourse": discourse.read,
}
_SIGNS: dict[str, ExportKind] = {
    "guild.id": "discord",
    "messages.*.timestamp": "discord",
    "messages.*.date": "telegram",
    "chats.list.*.type": "telegram",
    "left_chats.list.*.type": "telegram",
    "post_stream.posts.*.id": "discourse",
    "latest_posts.*.id": "discourse",
}
_CHARACTER = "This is a character's or a monster's file, and not a thread."
_OTHER_SIGNS = {
    **dict.fromkeys(
        ("data.stats", "stats", "build.abilities", "system.abilities", "data.abilities"), _CHARACTER
    ),
    **dict.fromkeys(("hit_points", "*.hit_points"), _CHARACTER),
    "archive": "This is a Rollbook archive, which is brought in as a whole game.",
}


def open_transcript(path: Path, choices: Choices) -> Transcript:
    """Reads the whole file, so that one which is cut off or unknown raises `Refused` here and not later."""
    survey = Survey(choices)
    source: ExportKind = "csv"
    try:
        with _open(path, choices) as file:
            source = _source_of(file)
            file.seek(0)
            if source == "csv":
                spreadsheet.read(file, survey, choices)
            else:
                _JSON_READERS[source](file, survey)
        named = [chat for chat in survey.sizes if fold(survey.titles.get(chat, "")) == fold(choices.chat)]
        if choices.chat and not survey and len(named) == 1 and named[0]:
            return open_transcript(path, replace(choices, chat=named[0]))
        questions = (*_about_chats(survey, choices), *survey.questions, *_about_zone(survey))
    except UnicodeError:
        questions = (_about_encoding(choices),)

    def messages() -> Iterator[Message]:
        if questions:
            raise Refused(questions[0].text)
        for entry in survey.entries():
            yield from messages_of(entry)

    chat = survey.chat or ""
    scope = source if source == "csv" else f"{source}:{chat}"
    # Nothing in a spreadsheet names its thread for good, but a longer one begins as the shorter did.
    is_named = chat and source != "csv"
    slug = survey.slugs.get(chat, "") if is_named else next((entry.id for entry in survey.entries()), "")
    left_out = (
        f"Some messages are left out: {kind} ({count:,})."
        for (of, kind), count in survey.left_out.items()
        if of == chat
    )
    title, warnings = one_line(survey.titles.get(chat, "")), (*survey.warnings, *left_out)
    return Transcript(
        source,
        f"{scope}/{slug}",
        scope,
        title,
        survey.voices,
        messages,
        questions,
        warnings,
        survey.was_private,
    )


def _open(path: Path, choices: Choices) -> TextIO:
    with path.open("rb") as file:
        head = file.read(4)
    if cause := next((cause for sign, cause in _BINARY.items() if head.startswith(sign)), None):
        raise unreadable(cause)
    return path.open(encoding=_codec(choices.encoding) or json.detect_encoding(head), errors="strict")


def _codec(typed: str) -> str:
    """Takes any of its names, such as `Windows-1252`. Empty for Unicode, which a file's first bytes tell."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(typed.strip() or "utf-8").name
        if name.startswith("utf-"):
            return ""
        if name in _ENCODINGS or name.startswith("iso8859"):
            return name
    raise Refused(f"The encoding can be {', '.join(_ENCODINGS)}.")


def _source_of(file: TextIO) -> ExportKind:
    head = file.read(4096).lstrip()
    file.seek(0)
    if not head:
        raise unreadable("This file is empty.")
    if head.count("\0") > 3:
        raise unreadable("This file isn't text.")
    if head.startswith("<"):
        raise unreadable("This is a web page, such as an HTML export. Export the thread again as JSON.")
    if not (head[0] == "{" or (head[0] == "[" and head[1:].lstrip().startswith(("{", "]")))):
        return "csv"
    for path, _ in parts(file, {*_SIGNS, *_OTHER_SIGNS}):
        if path in _OTHER_SIGNS:
            raise unreadable(_OTHER_SIGNS[path])
        return _SIGNS[path]
    raise unreadable("This JSON holds no messages in a form that is known.")


def _about_chats(survey: Survey, choices: Choices) -> Iterator[Question]:
    if not survey.sizes:
        raise Refused("This file has no messages that anyone wrote.")
    if not survey or (len(survey.sizes) > 1 and not choices.chat):
        options = tuple(
            (chat, f"{one_line(survey.titles.get(chat, '')) or 'Untitled'} ({size:,})")
            for chat, size in survey.sizes.most_common()
        )
        lead = f"This file has no chat “{choices.chat}”." if choices.chat else "This file has several chats."
        yield Question("chat", f"{lead} Which one is the thread?", options)


def _about_zone(survey: Survey) -> Iterator[Question]:
    if survey.zoneless and not survey.zone:
        yield Question(
            "zone", f"Times such as {survey.zoneless:%Y-%m-%d %H:%M} have no zone. Which are they in?"
        )


def _about_encoding(choices: Choices) -> Question:
    tried = choices.encoding or "UTF-8"
    return Question(
        "encoding", f"This file isn't in {tried}. Which alphabet is it in?", tuple(_ENCODINGS.items())
    )
