"""Making or updating a character from a file. Only the sheet is logged, and never the file."""

import dataclasses

import msgspec
from msgspec import Struct

from events import markup
from events.errors import Missing
from events.view import GameView
from events.writing.actions import require_editable, take_action
from events.writing.commanding import log_command
from events.writing.planning import Planner
from events.writing.presets import takes_presets
from events.writing.writer import Actor, Writer, command
from rules.freeform.counters.arriving import spent_on_arrival
from rules.freeform.importing.file_sheet import FileSheet
from rules.freeform.importing.filled_sheet import ImportChoice
from rules.freeform.importing.fitting import Fitted, fit
from rules.freeform.importing.previewing import LineChange, preview
from rules.moves import Command
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.mobs import LARGEST_MOB
from rules.table.items.pack import awaited_by
from rules.table.items.stocking import stock_pack
from rules.table.sheets.naming import clean_name
from rules.views import Sheet


class SheetImport(Struct, frozen=True):
    file: FileSheet
    character: int = 0
    """The one to update, or 0 to make one, which the next three describe."""
    name: str = ""
    npc: bool = False
    copies: int = 0
    chosen: tuple[str, ...] = ()
    """The keys of the preview's choices that are taken."""


class ImportPreview(Struct, frozen=True):
    sheet: Sheet
    not_carried: list[str]
    changes: list[LineChange]
    choices: list[ImportChoice]


def require_importable(view: GameView, character: int, *, npc: bool = False) -> bool:
    """Gives whether it is an NPC."""
    if character and character not in view.characters:
        raise Missing
    npc = not view.characters[character].player if character else npc
    require_editable(view, "npc" if npc else "character", character)
    if not takes_presets(view.system):
        raise Refused(
            f"{view.system.name} has sheets of its own. Files are read only in a Freeform game with the "
            "5e or pf2e preset."
        )
    return npc


def preview_import(view: GameView, asked: SheetImport) -> ImportPreview:
    """It is planned as saving would plan it, so it is refused for the same reasons."""
    previews, asked = [], _cleaned(asked)

    def read(scene: Scene) -> Command:
        fitted = _fitted(view, scene, asked)
        sheet, changes = preview(scene, fitted, asked.file)
        previews.append(ImportPreview(sheet, fitted.notes, changes, fitted.choices))
        return fitted.command

    Planner(view).add(0, "character form", view.sender(), read)
    return previews[0]


def import_sheet(actor: Actor, asked: SheetImport) -> int:
    """Gives the position of the event that saved the sheet."""
    position = _save(actor, asked := _cleaned(asked))
    if asked.copies:
        again = dataclasses.replace(actor, key=actor.key and f"{actor.key} mob")
        take_action(again, f'[mob "{clean_name(asked.name)}" {asked.copies}]')
    return position


@command
def _save(writer: Writer, asked: SheetImport) -> None:
    who = asked.character or len(writer.state.table.characters) + 1
    source = "npc form" if asked.npc else "character form"
    fitted: list[Fitted] = []

    def read(scene: Scene) -> Command:
        fitted.append(_fitted(writer, scene, asked))
        return fitted[-1].command

    log_command(writer, source, read)
    if stock_pack(writer.scene(), who, asked.file.gear).stock or awaited_by(writer.state.table, who):
        log_command(writer, source, lambda scene: stock_pack(scene, who, asked.file.gear))
    if (arrival := fitted[-1].arrival) and arrival.spent != spent_on_arrival(writer.state.table, who):
        log_command(writer, source, lambda _: arrival)


def _fitted(view: GameView, scene: Scene, asked: SheetImport) -> Fitted:
    npc = require_importable(view, asked.character, npc=asked.npc)
    if asked.copies and (asked.character or not npc or not 0 < asked.copies <= LARGEST_MOB):
        raise Refused(f"A mob is 1 to {LARGEST_MOB} copies of a new NPC.")
    if asked.copies:
        clean_name(f"{asked.name} {LARGEST_MOB}")
    return fit(scene, asked.file, asked.character, asked.name, asked.chosen, npc=npc)


def _cleaned(asked: SheetImport) -> SheetImport:
    def cleaned(value: object) -> object:
        if isinstance(value, dict):
            return {name: cleaned(each) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [cleaned(each) for each in value]
        return markup.clean(value) if isinstance(value, str) else value

    return msgspec.convert(cleaned(msgspec.to_builtins(asked)), SheetImport)
