"""The roll history as CSV."""

import csv
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import StringIO
from typing import IO

from flask import Response, url_for

from events.projections.record import RECORD
from events.reading.acts import SeenRoll
from events.reading.rolls import RollLine, filtered_rolls
from forum.audit.desk.filters import SIGNS, DeskQuery
from forum.web.context import absolute, view_game
from forum.web.downloads import download

COLUMNS = (
    "number",
    "time",
    "player",
    "character",
    "thread",
    "kind",
    "outcome",
    "label",
    "formula",
    "faces",
    "value",
    "result",
    "signs",
    "url",
)


def spreadsheet(game: str, asked: DeskQuery) -> Response:
    def write(file: IO[bytes]) -> None:
        with view_game(game, RECORD) as seen:
            # Without the byte-order mark, Excel misreads every accent.
            file.write(_csv([COLUMNS]).encode("utf-8-sig"))
            for line in filtered_rolls(seen, asked.filter(seen), asked.below, chunk=50):
                url = absolute(url_for("rolls.show", game=game, number=line.act.number))
                file.write(_csv(_rows(line, url)).encode())

    return download(write, "text/csv", f"rolls-{game}.csv")


def _result(roll: SeenRoll) -> str:
    now = f" ({roll.present.how}: {roll.present.outcome})" if roll.present else ""
    return roll.outcome + now + " (not used)" * roll.unused


def _rows(line: RollLine, url: str) -> Iterator[list[object]]:
    act, time = line.act, f"{datetime.fromtimestamp(line.time, UTC):%Y-%m-%d %H:%M:%S}"
    dice: list[list[object]] = [
        [r.label, r.formula, " ".join(map(str, r.faces)), r.value, _result(r)] for r in act.rolls
    ]
    for each in dice or [[""] * 5]:
        signs = "; ".join([*act.mismatches, *(SIGNS[sign] for sign in line.signs if sign != "typed")])
        yield [
            act.number,
            time,
            line.author,
            act.actor,
            line.thread,
            act.kind,
            line.outcome,
            *each,
            signs,
            url,
        ]


def _csv(rows: Iterable[Iterable[object]]) -> str:
    csv.writer(text := StringIO()).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
