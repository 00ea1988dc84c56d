"""Telling what a file is."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from events.transcripts.message import Message, Passage, Voice
from events.transcripts.transcript import Choices, Progress, Transcript
from rules.refusal import Refused


def open_transcript(path: Path, choices: Choices) -> Transcript:
    """Reads the whole file once, so that one which is cut off or unknown raises `Refused` here."""
    progress = Progress(size=path.stat().st_size)

    def messages() -> Iterator[Message]:
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                progress.done = file.buffer.tell()
                at = datetime.fromisoformat(row["date"]).astimezone(UTC)
                text = re.sub(r"[\[@]", r"\\\g<0>", row["text"])
                id = sha256(repr(row).encode()).hexdigest()[:20]
                yield Message(id, Voice(row["author"], row["author"]), at, (Passage(text),))

    try:
        first = next(messages())
        voices = Counter(message.voice for message in messages())
    except (KeyError, ValueError, StopIteration):
        raise Refused("This isn't a CSV file of author, date and text.") from None
    return Transcript("csv", f"csv:{first.id}", "", voices, messages, progress)
