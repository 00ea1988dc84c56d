"""Enters a file's features and spells as labelled lines. Whatever else a text holds stays."""

import re

from rules.freeform.importing.file_sheet import FEATURES, GMS_NOTES, FileLine, FileSheet
from rules.freeform.importing.filled_sheet import FilledSheet
from rules.freeform.sheets.template import TEXT
from rules.names import fold
from rules.scene import LONGEST_TEXT
from rules.wording import listed

_COMMA = re.compile(r", (?![^()]{0,200}\))")


def enter_texts(sheet: FilledSheet, file: FileSheet) -> None:
    homeless = []
    for name, text in file.titles.items():
        if slot := text and sheet.slot(TEXT, name):
            sheet.answers[slot] = text
        elif text:
            homeless.append(name)
    for line in file.lines:
        slot = next(filter(None, (sheet.slot(TEXT, each) for each in (line.field, FEATURES, "Feats"))), "")
        if not slot or not _enter(sheet, slot, line):
            homeless.append(line.label)
    if homeless:
        sheet.notes.append(f"This game's sheet has no room for the file's {listed(homeless)}.")


def _enter(sheet: FilledSheet, slot: str, line: FileLine) -> bool:
    lines, label = sheet.answers[slot].splitlines(), f"{line.label}: "
    at = next((at for at, old in enumerate(lines) if old.startswith(label)), len(lines))
    names = list(dict.fromkeys(line.names))
    if line.is_list and lines[at:]:
        given = set(map(fold, _COMMA.split(", ".join(names))))
        others = (old for old in _COMMA.split(lines[at].removeprefix(label)) if fold(old) not in given)
        names += [old for old in others if not sheet.asks(f"{label}{old}", f"Remove {old} from {line.label}")]
    lines[at : at + 1] = [label + ", ".join(names)]
    return _write(sheet, slot, lines)


def remind_gms(sheet: FilledSheet, file: FileSheet) -> None:
    """What a monster's sheet doesn't do is needed in the fight, long after the preview."""
    if file.monster and (slot := sheet.slot(TEXT, GMS_NOTES)):
        lines = sheet.answers[slot].splitlines()
        _write(sheet, slot, lines + [note for note in file.notes if note not in lines])


def _write(sheet: FilledSheet, slot: str, lines: list[str]) -> bool:
    if fits := len(text := "\n".join(lines)) <= LONGEST_TEXT:
        sheet.answers[slot] = text
    return fits
