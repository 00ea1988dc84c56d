"""Reads an upload. It is kept nowhere: a preview's form carries the sheet that was read from it."""

import msgspec

from events.view import GameView
from rules.freeform.importing.file_sheet import FileSheet
from rules.freeform.importing.translating import translate
from rules.names import fold
from rules.refusal import Refused
from rules.sheet_files.monsters.monster import Several, picked
from rules.sheet_files.reading import LARGEST_FILE, read_sheet

LARGEST_UPLOAD = LARGEST_FILE + 2**20
"""Leaves room for a form's other fields, and for the reader to say what its own limit is."""


def sheets_in(upload: bytes, pick: str = "") -> list[FileSheet]:
    if not upload.strip():
        raise Refused("Choose a file, or paste a stat block.")
    try:
        return [translate(read_sheet(upload))]
    except Several as several:
        return [translate(each) for each in ([picked(several.monsters, pick)] if pick else several.monsters)]


def packed(file: FileSheet) -> str:
    return msgspec.json.encode(file).decode()


def unpacked(text: str) -> FileSheet:
    try:
        return msgspec.json.decode(text, type=FileSheet)
    except (msgspec.DecodeError, RecursionError):
        raise Refused("This preview is damaged. Upload the file again.") from None


def namesake(view: GameView, name: str) -> int:
    """The character of that name whom the reader could update instead, or 0."""
    own = (each for each in view.characters.values() if view.reader.gm or each.player == view.reader.member)
    playing = (each.id for each in own if each.status != "retired")
    return next((each for each in playing if fold(view.character_name(each)) == fold(name)), 0)
