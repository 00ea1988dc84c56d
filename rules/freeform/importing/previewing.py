"""A sheet as a file would leave it, and how that differs from what it is."""

import dataclasses

from msgspec import Struct

from rules.audience import key
from rules.decision import Decision
from rules.freeform.counters.arriving import ArrivalNoted, ArriveSpent
from rules.freeform.importing.file_sheet import FileSheet
from rules.freeform.importing.fitting import Fitted
from rules.moves import Why
from rules.scene import Scene
from rules.state import Character
from rules.table.characters.revising import keep_draft, revise
from rules.table.characters.roster import add_character, change_character
from rules.table.characters.saving import CreateCharacter, EditCharacter
from rules.table.items.stocking import stock_pack
from rules.table.sheets.state import asked_for, has_sheet, sheet_audience
from rules.table.sheets.traits import PRIVATE, TraitEdit
from rules.views import Sheet


class LineChange(Struct, frozen=True):
    """`old` is empty for what is added, and `new` for what is removed."""

    name: str
    old: str
    new: str


def preview(scene: Scene, fitted: Fitted, file: FileSheet) -> tuple[Sheet, list[LineChange]]:
    """As it will be once approved. A new character has no changes."""
    table, command, who = scene.table, fitted.command, fitted.command.character
    after = _tried(scene, command, command.edit, file, fitted.arrival)
    if isinstance(command, CreateCharacter):
        return after, []
    so_far = TraitEdit() if has_sheet(table, who) else asked_for(table, who)
    old, new = _lines(_tried(scene, command, so_far)), _lines(after)
    changed = (line for line in {**new, **old} if old.get(line) != new.get(line))
    return after, [LineChange(line[1], old.get(line, ""), new.get(line, "")) for line in changed]


def _tried(
    scene: Scene,
    command: CreateCharacter | EditCharacter,
    edit: TraitEdit,
    file: FileSheet | None = None,
    arrival: ArriveSpent | None = None,
) -> Sheet:
    decision, who = Decision(scene.table, scene.sender), command.character
    if arrival:
        decision.add(sheet_audience(who), ArrivalNoted(who, arrival.spent))
    if isinstance(command, CreateCharacter):
        player = 0 if command.npc else scene.sender.member
        add_character(decision, Character(who, command.name, player, "active", shown=False))
    else:
        keep_draft(decision, who, None)
        change_character(decision, who, "approved", status="active")
    revise(decision, who, edit, Why("edited"))
    decision.react()
    own = (sheet_audience(who), sheet_audience(who, PRIVATE), key("character", who))
    scene = scene.trial(table=decision.table, sees=lambda to, sees=scene.sees: to in own or sees(to))
    if file:
        stock_pack(scene, who, file.gear).plan(decision)
    return scene.table.system.sheet(dataclasses.replace(scene, table=decision.table), who)


def _lines(sheet: Sheet) -> dict[tuple[str, str], str]:
    """By block and name. A long text is compared line by line."""
    lines = {("", m.name): str(m.now) if m.most is None else f"{m.now} of {m.most}" for m in sheet.meters}
    for block in sheet.blocks:
        for line in block.lines:
            text = " ".join(filter(None, (line.value, line.note)))
            if "\n" not in text and ": " not in line.value:
                lines.setdefault((block.title, line.name), text)
                continue
            for label, colon, rest in (each.partition(": ") for each in text.splitlines()):
                lines[(line.name, label) if colon else (label, line.name)] = rest if colon else label
    return lines
