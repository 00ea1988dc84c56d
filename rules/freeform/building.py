"""The builder, which tries a saved roll against its own sheet while the player is there to mend it."""

from msgspec.structs import replace

from rules.freeform.rolls import Roller
from rules.freeform.state import Freeform
from rules.freeform.template import ROLL
from rules.refusal import Refused
from rules.scene import Scene, Tag
from rules.system import Answers, Filled
from rules.table.characters.builder import character_form
from rules.table.characters.saving import CreateCharacter, EditCharacter
from rules.table.reader import Reader
from rules.table.sheets.traits import of_kind


def sheet_form(scene: Scene[Freeform], character: int, answers: Answers | None, npc: bool = False) -> Filled:
    form, command = character_form(scene, character, answers, npc)
    if not isinstance(command, CreateCharacter | EditCharacter):
        return Filled(form, command)
    reader, errors = Reader(scene, Tag("roll")), []
    roller = Roller(reader, character, command.revision.applied(scene.state.sheet(character)))
    for roll in of_kind(command.revision.put, ROLL):
        try:
            roller.requests(reader.spell(roll.name), reader.spell(roll.note()))
        except Refused as refusal:
            errors.append(refusal.message)
    return Filled(replace(form, errors=tuple(errors)), None if errors else command)
