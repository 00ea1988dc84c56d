"""The character builder: a sheet as a form, and the command that saves its answers."""

from msgspec.structs import replace

from rules.audience import key
from rules.component import Answers, Filled
from rules.moves import Command
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.appearing import store_character_name
from rules.table.characters.authority import controlled
from rules.table.characters.roster import free_name
from rules.table.characters.saving import CreateCharacter, EditCharacter
from rules.table.sheets.drawing import answers_for, sections
from rules.table.sheets.filling import Filling
from rules.table.sheets.layout import SheetRules, only_kinds, starting
from rules.table.sheets.state import asked_for, draft_of, has_sheet, named, sheet_audience, sheet_of
from rules.table.sheets.traits import OPEN, PRIVATE, SECRECIES, Trait, Traits, edit_between, secrecy, trait_of
from rules.texts import NO_TEXT, say
from rules.views import Field, Form, Section


def character_form(
    scene: Scene, character: int, answers: Answers | None, npc: bool = False, room: Traits = ()
) -> Filled:
    """The layout has places for `room` too, as if the sheet had those traits already."""
    table, gm, rules = scene.table, scene.sender.gm, scene.table.component(SheetRules)
    name, made = NO_TEXT, character or len(table.characters) + 1
    secrecies = SECRECIES if gm else (OPEN, PRIVATE)
    traits = approved = sheet_of(table, character, *secrecies)
    unlisted = npc
    if character:
        try:
            found = controlled(table, scene.sender, character)
        except Refused as refusal:
            raise Refused(scene.phrase(refusal.message)) from None
        name, npc, unlisted = found.name, not found.player, found.unlisted
        # A GM edits an approved sheet as it stands, so that saving never approves a request unawares.
        if not (gm and has_sheet(table, character)):
            traits = named(table, asked_for(table, character).applied(approved))
    layout = only_kinds(
        (rules.npc_layout if npc else rules.layout)(table, (*traits, *room)),
        lambda kind: secrecy(kind) in secrecies,
    )
    title = f"Edit {scene.spell(name)}" if character else "New NPC" if npc else "New character"
    errors: list[str] = []
    command: Command | None = None
    checked = bool(character) or answers is not None
    if answers is None:
        answers = {
            "name": scene.spell(name) if name else "",
            **answers_for(scene, layout, traits, not character),
        }
        traits = traits if character else starting(layout)
    else:
        try:
            text = free_name(scene, answers.get("name", ""), character)
            if not name or text != scene.spell(name):
                name = store_character_name(scene, text, unlisted=unlisted)
        except Refused as refusal:
            errors.append(refusal.message)
        filling = Filling(scene, answers, traits, sheet_audience(made), key("character", made))
        traits = named(table, (_unbought(trait, approved) for trait in filling.traits(layout)))
        edit = edit_between(approved, traits)
        errors += filling.errors or rules.errors(scene, character, traits, edit)
        command = (
            EditCharacter(made, name, edit) if character else CreateCharacter(made, name, edit, npc, unlisted)
        )
    naming = Section("Name", ((Field("name", "Name", "text", answers.get("name", "")),),))
    drawn = sections(scene, layout, traits, answers, npc)
    broken = (
        [scene.phrase(each.text) for each in rules.breaches(table, traits)] if checked and not npc else []
    )
    form = Form(title, (naming, *drawn), tuple(errors), tuple(broken), _sent_back(scene, character))
    return Filled(form, None if errors else command)


def _sent_back(scene: Scene, character: int) -> str | None:
    draft = draft_of(scene.table, character) if character else None
    return scene.phrase(say(draft.reason)) if draft and draft.rejected else None


def _unbought(trait: Trait, approved: Traits) -> Trait:
    """A purchase that was waiting, and is typed back to what it was, leaves nothing earned."""
    was = trait_of(approved, *trait.key)
    return replace(trait, earned=was.earned) if trait.value == was.value else trait
