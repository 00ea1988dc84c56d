"""A CSV file of author, date and text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple, TextIO

from events.markup.brackets import names_in
from events.transcripts.columns import Columns, headed_by, unheaded
from events.transcripts.dates import DAY_FIRST, MONTH_FIRST, moment, order_of
from events.transcripts.hypertext import looks_like_html
from events.transcripts.media import attached
from events.transcripts.message import OldVoice
from events.transcripts.survey import LONGEST_MESSAGE, RawMessage, Survey, one_line
from events.transcripts.transcript import Choices, Question, unreadable
from rules.refusal import Refused

MOST_TITLE_ROWS = 30

_ORDERS = {DAY_FIRST: "The day, then the month", MONTH_FIRST: "The month, then the day"}
_OPEN = {"", "-", "all", "everyone", "public", "open", "visible"}
_OPEN |= {"0", "0.0", "no", "n", "false", "f", "none", "null", "nan", "n/a", "[]"}
_CLOSED = {"1", "1.0", "yes", "y", "x", "true", "t", "private", "whisper", "secret", "hidden"}
_REPLY = re.compile(r"^(?:re: ?)+", re.I)
_CLOCK = re.compile(r"\d:\d\d")

csv.field_size_limit(LONGEST_MESSAGE)


class _Layout(NamedTuple):
    delimiter: str
    columns: Columns
    skipped: int
    """The rows above the first message."""


def read(file: TextIO, survey: Survey, choices: Choices) -> None:
    if choices.date_order not in ("", *_ORDERS):
        raise Refused(f"The order of a date can be {DAY_FIRST} or {MONTH_FIRST}.")
    layout = _layout(file)
    order, doubtful = order_of(cells["date"] for _, cells in _records(file, layout))
    if doubtful and not choices.date_order:
        text = f"Dates such as {doubtful} can be read two ways. Which comes first?"
        survey.questions.append(Question("date_order", text, tuple(_ORDERS.items())))
    if unread := layout.columns.unread:
        survey.warnings.append(f"These columns aren't read: {one_line(', '.join(unread))}.")
    twins: Counter[str] = Counter()
    in_utc = layout.columns.in_utc
    for line, cells in _records(file, layout):
        chat = (_REPLY.sub("", one_line(cells["thread"])) or "Untitled") if "thread" in cells else ""
        survey.titles[chat] = chat
        if not (cells["text"].strip() or cells.get("files", "").strip()):
            survey.left_out[chat, "rows with no text"] += 1
            continue
        at = _time(line, cells, order or choices.date_order)
        at = at.replace(tzinfo=UTC) if in_utc and not at.tzinfo else at
        voice = _voice(cells)
        # Neither the zone that is chosen nor the way that the file was saved may change an id.
        said = (voice.key, at.timestamp() if at.tzinfo else at, " ".join(cells["text"].split()))
        id = blake2b(repr((*said, cells.get("files", "").strip())).encode(), digest_size=10).hexdigest()
        twins[chat + id] += 1
        survey.add(chat, _entry(f"{id}-{twins[chat + id]}", voice, at, cells))


def _rows(file: TextIO, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Those that hold anything, each with the line that it begins on."""
    file.seek(0)
    lines = iter(lambda: file.readline(2 * LONGEST_MESSAGE), "")
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise Refused(
                f"A cell can have {LONGEST_MESSAGE:,} characters at most. See line {line:,}."
            ) from None
        if "end of data" in str(error):
            raise unreadable(
                f"The quoted cell on line {line:,} never ends, so this file was cut off."
            ) from None
        raise Refused(
            f"The row on line {line:,} has a quotation mark out of place. "
            "A cell that holds one is put between two more, and its own are doubled."
        ) from None


def _layout(file: TextIO) -> _Layout:
    for delimiter in ",;\t|":
        with suppress(Refused):  # Quotation marks make no sense with the wrong delimiter.
            for number, (_, row) in enumerate(islice(_rows(file, delimiter), MOST_TITLE_ROWS + 1)):
                if columns := headed_by(row):
                    return _Layout(delimiter, columns, number + 1)
                if not number and (columns := unheaded(row)):
                    return _Layout(delimiter, columns, 0)
    raise unreadable("This file has no row of headings for author, date and text.")


def _records(file: TextIO, layout: _Layout) -> Iterator[tuple[int, dict[str, str]]]:
    columns = layout.columns
    for line, row in islice(_rows(file, layout.delimiter), layout.skipped, None):
        if any(map(str.strip, row[columns.width :])):
            raise Refused(
                f"The row on line {line:,} has {len(row)} cells, and there are {columns.width} columns. "
                f"A cell that holds “{layout.delimiter}” needs quotation marks round it."
            )
        if row != columns.heading:
            yield line, columns.cells(row)


def _time(line: int, cells: dict[str, str], order: str) -> datetime:
    typed, clock = cells["date"].strip(), cells.get("time", "").strip()
    typed = f"{typed} {clock}" if clock and not _CLOCK.search(typed) else typed
    if at := moment(typed, order):
        return at
    if not typed:
        raise Refused(f"The row on line {line:,} has no date.")
    raise Refused(
        f"“{one_line(typed)}” on line {line:,} isn't a whole date{f', read {order}' if order else ''}. "
        "Write it as 2024-03-31 18:05."
    )


def _voice(cells: dict[str, str]) -> OldVoice:
    author, character = one_line(cells["author"]), one_line(cells.get("character", ""))
    if character and character != author:
        return OldVoice(f"{author}\n{character}", character, "proxy")
    return OldVoice(author, author)


def _entry(id: str, voice: OldVoice, at: datetime, cells: dict[str, str]) -> RawMessage:
    typed = (cells.get(role, "").strip() for role in ("readers", "private"))
    marks = [mark for mark in typed if mark.lower() not in _OPEN]
    readers = names_in(",".join(mark for mark in marks if mark.lower() not in _CLOSED)) if marks else None
    files = [(address.strip(), "", False) for address in re.split("[,;\n]", cells.get("files", ""))]
    links, pictures = attached(file for file in files if file[0])
    text = "\n\n".join((cells["text"], *links))
    return RawMessage(id, voice, at, text, looks_like_html(cells["text"]), pictures, readers=readers)
