"""Reads a preset's file. A refusal gives the line and the cause."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from typing import Any

from msgspec import convert, field

from rules.freeform.presets.checking import check_preset
from rules.freeform.presets.preset import Preset, PresetCharacter
from rules.freeform.presets.shapes import FileFault, shaped
from rules.names import plain, quoted
from rules.refusal import Refused

LONGEST_FILE = 40_000
_MARK = "\N{REPLACEMENT CHARACTER}here"


class PresetFile(Preset, frozen=True):
    """With what only people read, which a game keeps in the file's text alone."""

    about: str = ""
    notice: str = ""
    renamed: dict[str, str] = field(default_factory=dict)
    """Each new name, with the name that it had."""
    character: tuple[PresetCharacter, ...] = ()

    @property
    def full_title(self) -> str:
        """With the games that it is for, which `about` begins by naming."""
        return f"{self.title}: {self.about.partition(':')[0]}"


@lru_cache(maxsize=16)
def read_preset(text: str) -> PresetFile:
    if len(text) > LONGEST_FILE:
        raise Refused(f"A preset can be {LONGEST_FILE:,} characters long at most.")
    try:
        preset = convert(shaped(tomllib.loads(text), PresetFile), PresetFile)
        check_preset(preset, preset.character)
    except RecursionError:
        raise Refused("This preset's lists are nested too deeply.") from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        line, column = [*map(int, re.findall(r"\d+", place)), text.rstrip().count("\n") + 1, 0][:2]
        cause = _stray(text.split("\n")[line - 1][column - 1 : column]) or cause.partition(": value has")[0]
        raise Refused(f"Line {line}: This can't be read as TOML. {cause}.") from None
    except FileFault as fault:
        raise Refused(f"Line {_line_of(text, fault)}: {fault.message}") from None
    return preset


def _stray(character: str) -> str:
    """What a word processor or a chat left where the reading stopped, if it did. It may be invisible."""
    if character == "`":
        return "Leave out the ``` around it"
    if character.isascii():
        return ""
    name, meant = unicodedata.name(character, "unknown character").lower(), plain(character)
    if meant == character:
        return f"A name with {quoted(character)} in it goes in quotation marks"
    fix = {"": "Delete it", " ": "Type a plain space instead"}.get(meant, f"Type {meant} instead")
    return f"It has a stray character, the {name}. {fix}"


def _line_of(text: str, fault: FileFault) -> int:
    """Writes the file out again with a mark in the place of what is wrong."""
    import tomlkit  # Only refusals pay for this import.

    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.ParseError as error:  # It nests less deeply than tomllib does.
        return error.line
    holder: Any = None
    key: Any = None
    found: Any = document
    for step in fault.path:
        if step == 0 and isinstance(found, dict):  # A lone table stands for a list of one.
            continue
        keys = range(len(found)) if isinstance(found, list) else found if isinstance(found, dict) else ()
        if (at := next((each for each in keys if fault.means(each, step)), None)) is None:
            break
        holder, key, found = found, at, found[at]
    while isinstance(found, dict | list) and found:
        holder, key = found, next(iter(found)) if isinstance(found, dict) else 0
        found = holder[key]
    if holder is None:
        return 1
    if isinstance(found, tomlkit.items.Table):
        found.comment(_MARK)
    else:
        holder[key] = _MARK
    return document.as_string().partition(_MARK)[0].count("\n") + 1
