"""Fills in the builder from a file, so that its checks and the GM's approval apply as they always do."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from rules.freeform.counters.arriving import ArriveSpent, SpentCounts
from rules.freeform.importing.fighting import enter_actions, enter_resistances
from rules.freeform.importing.file_sheet import FEATURES, SAVES, FileSheet
from rules.freeform.importing.filled_sheet import FilledSheet, ImportChoice, template_fields
from rules.freeform.importing.numbers import differences, enter_counters, enter_numbers
from rules.freeform.importing.texts import enter_texts, remind_gms
from rules.freeform.presets.preset import has_preset, preset_of
from rules.freeform.presets.values import FIXED, PresetValues
from rules.freeform.sheets.forms import sheet_form
from rules.freeform.sheets.template import COUNTER, NUMBER, TEXT
from rules.names import fold, quoted
from rules.refusal import Refused
from rules.scene import Scene
from rules.sheet_files.sheet import Edition
from rules.table.characters.saving import CreateCharacter, EditCharacter
from rules.table.sheets.state import has_sheet, sheet_of
from rules.table.sheets.traits import Trait, Traits

_GAMES = {"5e": "D&D's fifth edition", "pf2e": "Pathfinder's second edition"}


class Fitted(Struct, frozen=True):
    command: CreateCharacter | EditCharacter
    notes: list[str]
    """What couldn't be carried over."""
    choices: list[ImportChoice]
    arrival: ArriveSpent | None
    """For a new sheet."""


def reads_files(scene: Scene) -> bool:
    return any(_is_for(scene, game) for game in SAVES)


def _is_for(scene: Scene, game: Edition) -> bool:
    """A preset that has most of a game's saves is for that game, whatever else the GM has changed."""
    fields = template_fields(scene) if has_preset(scene.table) else {}
    return 2 * sum((NUMBER, fold(save)) in fields for save in SAVES[game]) > len(SAVES[game])


def require_matching_preset(scene: Scene, file: FileSheet) -> None:
    if _is_for(scene, file.game):
        return
    title = scene.phrase(preset_of(scene.table).title)
    has = (
        f"this game's preset, {quoted(title)}, has other saves"
        if has_preset(scene.table)
        else "this game has none"
    )
    raise Refused(
        f"This is for {_GAMES[file.game]}. It needs the {file.game} preset or one made from it, and {has}. "
        "A GM chooses the preset in House rules."
    )


def fit(
    scene: Scene, file: FileSheet, character: int, name: str, chosen: Collection[str], *, npc: bool
) -> Fitted:
    """`character` is 0 for a new one, which takes `name`. `chosen` has the keys of the choices taken."""
    require_matching_preset(scene, file)
    preset, room = preset_of(scene.table), tuple(_room(scene, file))
    sheet = FilledSheet(scene, sheet_form(scene, character, None, npc, room).form, chosen)
    if not character:
        sheet.answers["name"] = name
    elif fold(sheet.answers["name"]) != fold(file.name):
        sheet.notes.append(f"The file is of {quoted(file.name)}. The sheet keeps its own name.")
    # Until a sheet is approved, play has done nothing to it that a file should leave alone.
    new = not (character and has_sheet(scene.table, character))
    enter_numbers(sheet, preset, file, npc=npc)
    enter_counters(sheet, preset, file, new=new)
    enter_actions(sheet, preset, file)
    enter_resistances(sheet, preset, file)
    enter_texts(sheet, file)
    remind_gms(sheet, file)
    form, command = sheet_form(scene, character, sheet.answers, npc, room)
    if not isinstance(command, CreateCharacter | EditCharacter):
        raise Refused(" ".join(form.errors))
    traits = command.edit.applied(sheet_of(scene.table, character))
    notes = [*differences(PresetValues.on(scene.table, traits), sheet, file), *file.notes, *sheet.notes]
    arrival = ArriveSpent(command.character, _spent(scene, file, traits)) if new else None
    return Fitted(command, notes, sheet.choices, arrival)


def _spent(scene: Scene, file: FileSheet, traits: Traits) -> SpentCounts:
    ids = {fold(scene.phrase(each.name)): each.id for each in traits if each.kind == COUNTER}
    ids |= {name: field.id for (sort, name), field in template_fields(scene).items() if sort == COUNTER}
    spent = ((ids.get(fold(each.name)), each.spent) for each in file.counters)
    return tuple((counter, count) for counter, count in spent if counter and count)


def _room(scene: Scene, file: FileSheet) -> Iterator[Trait]:
    """An NPC's short form has only the fields that it uses."""
    fields = template_fields(scene)
    texts = (FEATURES, "Feats", *file.titles, *(line.field for line in file.lines))
    zeros = (fields.get((NUMBER, fold(each.name))) for each in file.numbers if not each.total)
    yield from (Trait(FIXED, field.id) for field in zeros if field)
    for sort, names in (
        (NUMBER, [each.name for each in file.numbers]),
        (COUNTER, [each.name for each in file.counters]),
        (TEXT, [name for name in texts if (TEXT, fold(name)) in fields]),
    ):
        for name in names:
            yield Trait(*field.key) if (field := fields.get((sort, fold(name)))) else Trait(sort, name)
