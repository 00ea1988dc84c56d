"""The builder and the house rules, which tie saved rolls to their numbers and characters to the template."""

from msgspec.structs import replace

from rules.audience import TABLE
from rules.component import Answers, Filled
from rules.dice import check_saved
from rules.freeform.rolls.references import dice_of, tied, with_current_dice
from rules.freeform.rolls.roller import Roller
from rules.freeform.sheets.d20 import D20
from rules.freeform.sheets.refitting import ChangeTemplate, refits
from rules.freeform.sheets.template import ADD_D20, DICE, NUMBER, ROLL, fields, fields_of
from rules.names import fold
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.builder import character_form
from rules.table.characters.saving import CreateCharacter, EditCharacter
from rules.table.house.component import ChangeHouseRules, house_form
from rules.table.house.switches import RULE
from rules.table.sheets.state import asked_for, house, sheet_audience, sheet_of
from rules.table.sheets.traits import GM_ONLY, SECRECIES, Traits, of_kind, secrecy, value_of


def sheet_form(
    scene: Scene, character: int, answers: Answers | None, npc: bool = False, room: Traits = ()
) -> Filled:
    """Tries a saved roll against its own sheet while the player is there to mend it."""
    table, shown = scene.table, with_current_dice(scene, character, drafted=True)
    form, command = character_form(shown, character, answers, npc, room)
    if not isinstance(command, CreateCharacter | EditCharacter):
        return Filled(form, command)
    approved = sheet_of(table, character, *SECRECIES)
    old = asked_for(table, character).applied(approved)
    new, to = command.edit.applied(approved), sheet_audience(command.character)
    numbers = [
        field for field in fields_of(table, new, NUMBER) if scene.sender.gm or secrecy(field.kind) != GM_ONLY
    ]
    saved = tied(scene, command.edit.put, old, fields_of(table, old, NUMBER), numbers, to)
    put, errors = tuple(trait for trait in saved if trait not in approved), []
    for roll in of_kind(put, ROLL):
        try:
            Roller(scene, character, new, numbers).requests(
                scene.phrase(roll.name), dice_of(scene, roll, numbers)
            )
        except Refused as refusal:
            errors.append(refusal.message)
    command = replace(command, edit=replace(command.edit, put=put))
    return Filled(replace(form, errors=tuple(errors)), None if errors else command)


def template_form(scene: Scene, _: int, answers: Answers | None) -> Filled:
    form, command = house_form(with_current_dice(scene, 0), 0, answers)
    if not isinstance(command, ChangeHouseRules):
        return Filled(form, None)
    old, rules = house(scene.table), command.rules
    if value_of(rules, RULE, ADD_D20):
        taken = {(row.kind, fold(scene.phrase(name))) for row in rules for name in (row.id, row.name)}
        added = (row for row in D20 if (row.kind, fold(row.id)) not in taken)
        rules = (*(row for row in rules if row.id != ADD_D20), *added)
    numbers = fields(rules, NUMBER)
    rules = tied(scene, rules, old, fields(old, NUMBER), numbers, TABLE)
    for dice in of_kind(rules, DICE):
        try:
            check_saved(dice_of(scene, dice, numbers))
        except Refused as refusal:
            return Filled(replace(form, errors=(f"{dice.id}: {refusal.message}",)), None)
    return Filled(form, ChangeTemplate(rules, tuple(refits(scene, rules))))
