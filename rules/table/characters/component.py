"""The component of characters and their sheets. A system gives its `SheetRules` in a subclass."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from types import MappingProxyType

from msgspec.structs import replace

from rules.audience import key
from rules.component import Component, KeyHolder, Reaction, Setting
from rules.moves import Fact
from rules.offer import Offer
from rules.scene import Scene
from rules.state import CHARACTERS, Table
from rules.table.characters.appearing import APPEARED, knows_name
from rules.table.characters.approval import drop_draft_of_retired, read_approve, read_reject, read_withdraw
from rules.table.characters.builder import character_form
from rules.table.characters.mobs import read_mob
from rules.table.characters.offers import character_offers
from rules.table.characters.ready_made import ready_made_form
from rules.table.characters.revising import each_change
from rules.table.characters.roster import (
    CharacterChanged,
    read_hand,
    read_recall,
    read_rename,
    read_retire,
    read_show,
)
from rules.table.characters.setting import read_set, trait_settings
from rules.table.resources.balance import balance_of
from rules.table.sheets.layout import SheetRules, only_kinds
from rules.table.sheets.showing import blocks
from rules.table.sheets.state import (
    DRAFTS,
    SHEETS,
    asked_for,
    confidants,
    draft_of,
    named,
    sheet_of,
    sheet_seen,
)
from rules.table.sheets.traits import SECRECIES, names_in
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import Name, say
from rules.views import Block, Line, Sheet
from rules.wording import listed


def _plays(table: Table, character: int, holder: KeyHolder) -> bool:
    return character in table.characters and 0 < holder.member == table.characters[character].player


def _reads_sheet(table: Table, character: int, holder: KeyHolder) -> bool:
    return character in table.characters and (
        table.characters[character].shown or _plays(table, character, holder)
    )


def _knows(table: Table, character: int, holder: KeyHolder) -> bool:
    return character in table.characters and holder.sees(table.characters[character].known_to)


class Characters(Component, SheetRules):
    partitions = (CHARACTERS, APPEARED, SHEETS, DRAFTS)
    keys = MappingProxyType({"character": _plays, "sheet": _reads_sheet, "name": knows_name, "npc": _knows})
    forms = MappingProxyType(
        {"character": character_form, "npc": partial(character_form, npc=True), "ready-made": ready_made_form}
    )
    reactions: Sequence[tuple[type[Fact], Reaction]] = ((CharacterChanged, drop_draft_of_retired),)
    verbs = MappingProxyType(
        {
            "approve": read_approve,
            "reject": read_reject,
            "withdraw": read_withdraw,
            "rename": read_rename,
            "show": read_show,
            "hide": read_show,
            "hand": read_hand,
            "retire": read_retire,
            "recall": read_recall,
            "mob": read_mob,
            "set": read_set,
        }
    )
    reasons = MappingProxyType(
        {
            "written": "written by the GM",
            "edited": "edited",
            "edited-by-gm": "edited by the GM",
            "approved": "approved",
            "approved-change": "an approved change",
            "asks-sheet": "{who} asks the GM to approve a new sheet",
            "asks-change": "{who} asks the GM to approve a change",
            "draft-rejected": "The GM sends {who}'s sheet back",
            "draft-withdrawn": "{who} withdraws the change",
            "draft-overtaken": "{who}'s request is sent back, since approving it would undo this",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        return character_offers(menu)

    def settings(self, reader: TagReader, holder: int, card: int | None) -> Iterable[Setting]:
        return trait_settings(reader, holder) if holder and card is None else ()

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        table, private = scene.table, scene.sees(key("character", character))
        traits = sheet_seen(scene, character)
        lay_out = self.layout if table.characters[character].player else self.npc_layout
        layout = only_kinds(lay_out(table, traits), lambda kind: scene.sees(confidants(character, kind)))
        drawn = blocks(table, character, layout, traits, private)
        return replace(sheet, blocks=(*self._request(scene, character), *drawn))

    def _request(self, scene: Scene, character: int) -> Iterator[Block]:
        table, draft = scene.table, draft_of(scene.table, character)
        if draft is None:
            return
        new = table.characters[character].status == "waiting"
        confided = scene.sees(key("character", character))
        edit = asked_for(table, character) if confided else draft.edit
        lines = [Line("Why", note=say(draft.reason))] if draft.reason and confided else []
        changes = [] if new else each_change(table, character, edit)
        between = "\n" if len(changes) > 3 else "; "  # A new level has too many to read in one line.
        lines.append(Line("A new sheet" if new else "A change", note=between.join(changes)))
        lines += [Line("Cost", f"{cost.amount} {cost.resource}") for cost in draft.cost]
        if short := [
            cost.resource for cost in draft.cost if cost.amount > balance_of(table, character, cost.resource)
        ]:
            lines.append(
                Line("Can't be approved yet", note=f"There is too little {listed(short)} left to pay for it.")
            )
        if broken := list(self.breaches(table, named(table, edit.applied(sheet_of(table, character))))):
            lines.append(Line("Outside the limits", note="\n".join(each.text for each in broken)))
        yield Block("Sent back by the GM" if draft.rejected else "Waiting for the GM", tuple(lines))

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        for character in table.characters.values():
            if character.id not in gone:
                yield say(character.name)
                yield from names_in(
                    (*sheet_of(table, character.id, *SECRECIES), *asked_for(table, character.id).put)
                )
