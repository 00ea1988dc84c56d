"""The character builder, and what saving it does."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.audience import TABLE, key
from rules.moves import Call, Command, Plan
from rules.refusal import Refused
from rules.scene import Scene
from rules.system import Answers, Filled
from rules.table.authority import controlled, gm_only, sheet_audience
from rules.table.chain import Chain
from rules.table.characters.approval import approve
from rules.table.characters.facts import CharacterChanged, DraftChanged
from rules.table.characters.revising import newly_broken, request, revise
from rules.table.characters.roster import free_name, introduce, next_id, rename
from rules.table.rulebook import book_of
from rules.table.sheets.drawing import answers_for, sections
from rules.table.sheets.filling import Filling
from rules.table.sheets.layout import starting
from rules.table.sheets.secrets import (
    GM_ONLY,
    OPEN,
    PRIVATE,
    kinds_in,
    part_of,
    readers,
    secrecy,
    shown_parts,
    shown_traits,
)
from rules.table.sheets.traits import Revision, revision
from rules.table.state import Character, Table
from rules.views import Field, Form, Section
from rules.words import Word, say, spell_out


class CreateCharacter(Command[Table], frozen=True, tag="create-character/1"):
    character: int
    name: Word
    revision: Revision
    npc: bool = False

    def plan(self, state: Table, call: Call) -> Plan:
        chain = Chain(state, call)
        if self.npc:
            gm_only(call, "make an NPC")
            introduce(chain, self.character, self.name, self.revision)
        else:
            made = Character(self.character, self.name, call.member, "waiting", shown=False)
            chain.add(CharacterChanged(made, f"{say(self.name)} is a new character."))
            request(chain, self.character, self.revision)
            if call.gm:
                approve(chain, self.character)
        return chain.plan(
            f"Make {say(self.name)}.", sources=readers(self.character, *kinds_in(self.revision))
        )


class EditCharacter(Command[Table], frozen=True, tag="edit-character/1"):
    character: int
    name: Word
    revision: Revision
    """From the approved sheet, if there is one."""

    def plan(self, state: Table, call: Call) -> Plan:
        character, chain = controlled(state, call, self.character), Chain(state, call)
        if character.status == "retired":
            raise Refused(f"{say(character.name)} is retired.")
        if self.name != character.name:
            rename(chain, character.id, self.name)
        old, draft = state.sheet(character.id), state.drafts.get(character.id)
        unchanged = (
            draft
            and not draft.rejected
            and all(
                part_of(state.asked(character.id), level) == part_of(self.revision, level)
                for level in (OPEN, PRIVATE, GM_ONLY)
            )
        )
        waiting = character.status == "waiting"
        if draft and not unchanged and (waiting or not call.gm):
            chain.add(DraftChanged(character.id))
        if (self.revision or waiting) and not unchanged:
            broken = newly_broken(state, character.id, self.revision)
            asks = book_of(state).needs_approval(state, old, self.revision.applied(old)) or broken
            if waiting or (asks and not call.gm):
                request(chain, character.id, self.revision)
            else:
                why = "edited by the GM" if call.gm else "edited"
                why += f" outside the limits ({' '.join(broken)})" if broken else ""
                revise(chain, character.id, self.revision, why, override=call.gm and bool(character.player))
        return chain.plan(f"Save {say(self.name)}.", sources=readers(character.id, *kinds_in(self.revision)))


def character_form(scene: Scene[Any], character: int, answers: Answers | None, npc: bool = False) -> Filled:
    state, book, spell = scene.state, book_of(scene.state), partial(spell_out, spell=scene.spell)

    def shows(kind: str) -> bool:
        return scene.call.gm or secrecy(kind) != GM_ONLY

    name, approved = 0, shown_traits(state.sheet(character), shows)
    traits = approved
    if character:
        try:
            found = controlled(state, scene.call, character)
        except Refused as refusal:
            raise Refused(spell(refusal.message)) from None
        name, npc = found.name, not found.player
        # A GM edits an approved sheet as it stands, so that saving never approves a request unawares.
        if character in state.drafts and not (scene.call.gm and character in state.sheets):
            traits = state.asked(character).applied(approved)
    parts = shown_parts(book.sheet_layout(state, traits), shows)
    title = f"Edit {scene.spell(name)}" if character else "New NPC" if npc else "New character"
    errors: list[str] = []
    command: Command[Any] | None = None
    if answers is None:
        answers = {
            "name": scene.spell(name) if name else "",
            **answers_for(parts, traits, spell, not character),
        }
        broken = tuple(book.broken(state, traits)) if character else ()
        traits = traits if character else starting(parts)
    else:
        made = character or next_id(state)
        try:
            text = free_name(scene, answers.get("name", ""), character)
            name = name if name and text == scene.spell(name) else scene.word(text, TABLE)
        except Refused as refusal:
            errors.append(refusal.message)
        filling = Filling(scene, answers, traits, sheet_audience(made), key("character", made))
        traits = filling.traits(parts)
        errors += filling.errors
        broken, change = tuple(book.broken(state, traits)), revision(approved, traits)
        command = EditCharacter(made, name, change) if character else CreateCharacter(made, name, change, npc)
    naming = Section("Name", ((Field("name", "Name", "text", answers.get("name", "")),),))
    drawn = [replace(s, budgets=()) if npc else s for s in sections(parts, traits, answers, spell)]
    form = Form(title, (naming, *drawn), tuple(errors), () if npc else tuple(map(spell, broken)))
    return Filled(form, None if errors else command)
