import csv
import io
import json
from html import unescape

import pytest

from events import markup
from events.transcripts import Choices, open_transcript
from rules.refusal import Refused

VERBS = frozenset({"roll", "damage", "spend", "poll", "table"})


@pytest.fixture
def opened(tmp_path):
    """Takes bytes, text, or what JSON is made of."""

    def opened(content, **choices):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return open_transcript(path, Choices(**choices))

    return opened


@pytest.fixture
def refusal(opened):
    def refusal(content, **choices):
        with pytest.raises(Refused) as raised:
            opened(content, **choices)
        return raised.value.message

    return refusal


@pytest.fixture
def cells(opened):
    """The messages of a spreadsheet that has these texts."""

    def cells(*texts):
        file = io.StringIO()
        rows = (("Mira", "2024-03-01T10:00Z", text) for text in texts)
        csv.writer(file).writerows([("author", "date", "text"), *rows])
        return list(opened(file.getvalue()).messages())

    return cells


@pytest.fixture(scope="session")
def shown():
    """What everyone sees of messages that are made one post. It fails if any of the post is live."""

    def shown(*messages):
        text = "\n\n".join(
            "".join(
                f"[whisper GM]{each.text}[/whisper]" if each.private else each.text for each in m.passages
            )
            for m in messages
        )
        draft = markup.read(text, VERBS)
        assert draft.tags == ()
        assert len(draft.segments) == 1 + sum(each.private for m in messages for each in m.passages)
        pages = [
            "".join(piece if isinstance(piece, str) else "…" for piece in markup.render(each.source).pieces)
            for each in draft.segments
        ]
        assert not any(markup.MENTION in page or "<img" in page for page in pages)
        return unescape(pages[0].replace(">\n", ">").replace(' rel="nofollow ugc noopener"', ""))

    return shown
