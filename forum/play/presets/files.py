"""Presets as files: those that come with Rollbook, a game's own, and one that is uploaded."""

from functools import cache

from events.view import GameView
from events.writing.presets import preset_is_withheld, takes_presets
from rules.freeform.presets.catalogue import SHIPPED, shipped_file
from rules.freeform.presets.choosing import source_of
from rules.freeform.presets.file import PresetFile, read_preset
from rules.freeform.presets.preset import preset_of
from rules.refusal import Refused


@cache
def shipped_presets() -> dict[str, PresetFile]:
    return {name: read_preset(shipped_file(name)) for name in SHIPPED}


def current_preset(view: GameView) -> PresetFile | None:
    if not takes_presets(view.system) or preset_is_withheld(view):
        return None
    source = source_of(view.scene())
    try:
        return read_preset(source) if source else None
    except Refused:  # The game plays by what was logged, whatever has become of the file.
        return PresetFile(title=view.phrase(preset_of(view.state.table).title))


def uploaded_text(upload: bytes) -> str:
    try:
        return upload.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise Refused(
            f"Line {line}: This isn't text in UTF-8. Save the file as that, and try again."
        ) from None
