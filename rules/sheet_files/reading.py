"""Tells which program saved a file, and has it read."""

import re

import msgspec

from rules.refusal import Refused
from rules.sheet_files.dndbeyond.reading import DND_BEYOND
from rules.sheet_files.format import JsonFormat, TextFormat
from rules.sheet_files.foundry.reading import FOUNDRY
from rules.sheet_files.monsters.database import DATABASE
from rules.sheet_files.monsters.stat_block import STAT_BLOCK
from rules.sheet_files.node import Node
from rules.sheet_files.pathbuilder.reading import PATHBUILDER
from rules.sheet_files.sheet import OutsideSheet
from rules.wording import listed

LARGEST_FILE = 10 * 2**20

JSON_FORMATS: list[JsonFormat] = [DND_BEYOND, FOUNDRY, PATHBUILDER, DATABASE]
TEXT_FORMATS: list[TextFormat] = [STAT_BLOCK]

# A stat block may begin with Homebrewery's `{{monster`, or with a link.
_JSON = re.compile(r"\s*(?:\{(?!\{)|\[(?!\[?[^\W\d]))")


def read_sheet(file: bytes) -> OutsideSheet:
    if len(file) > LARGEST_FILE:
        raise Refused(f"A character's file can be at most {LARGEST_FILE // 2**20} MiB.")
    try:
        text = file.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _unknown("This file isn't UTF-8 text.") from None
    if _JSON.match(text):
        return _read_json(text)
    for format in TEXT_FORMATS:
        if format.matches(text):
            return format.read(text)
    raise _unknown()


def _read_json(text: str) -> OutsideSheet:
    try:
        top = Node(msgspec.json.decode(text))
    except msgspec.DecodeError as error:
        raise _unknown(f"This file's JSON is damaged or cut short ({error}).") from None
    except RecursionError:
        raise _unknown("This file's JSON is nested too deeply.") from None
    for format in JSON_FORMATS:
        if format.matches(top):
            return format.read(top)
    raise _unknown()


def _unknown(cause: str = "This isn't a file that a sheet can be made from.") -> Refused:
    titles = [format.title for format in JSON_FORMATS] + [format.title for format in TEXT_FORMATS]
    return Refused(f"{cause} Rollbook reads {listed(titles)}.")
