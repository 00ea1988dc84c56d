"""The components of the template and of its characters."""

from collections.abc import Iterable
from functools import partial
from types import MappingProxyType

from rules.freeform.desk.extras import typed_extras
from rules.freeform.desk.gains import bettered
from rules.freeform.desk.labels import rolls_named
from rules.freeform.presets.errors import sheet_errors
from rules.freeform.presets.layout import character_layout, monster_layout
from rules.freeform.presets.preset import has_preset
from rules.freeform.presets.ready_made import preset_characters
from rules.freeform.rolls.references import with_current_dice
from rules.freeform.sheets.d20 import D20
from rules.freeform.sheets.forms import sheet_form, template_form
from rules.freeform.sheets.layout import sheet_layout
from rules.freeform.sheets.template import D20_OFFER, FOLLOWING, FREE_EDITS, LAYOUT
from rules.moves import Command
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.component import Characters
from rules.table.house.component import HouseRules
from rules.table.house.switches import in_force
from rules.table.sheets.comparing import Mismatch, Named, SheetRoll
from rules.table.sheets.layout import Fieldset
from rules.table.sheets.state import house
from rules.table.sheets.traits import TraitEdit, Traits
from rules.views import ReadyMade


class Template(HouseRules):
    forms = MappingProxyType({"rules": template_form})
    reasons = MappingProxyType({FOLLOWING.term: "following the template"})

    def house_rules(self, table: Table) -> Iterable[Fieldset]:
        if has_preset(table):
            return (Fieldset("The game", LAYOUT[0].items[:1]),)
        added = {row.key for row in D20} & {row.key for row in house(table)}
        return LAYOUT if added else (D20_OFFER, *LAYOUT)


class TemplatedCharacters(Characters):
    forms = MappingProxyType(
        {**Characters.forms, "character": sheet_form, "npc": partial(sheet_form, npc=True)}
    )

    def layout(self, table: Table, traits: Traits) -> Iterable[Fieldset]:
        return (character_layout if has_preset(table) else sheet_layout)(table, traits)

    def npc_layout(self, table: Table, traits: Traits) -> Iterable[Fieldset]:
        return (monster_layout if has_preset(table) else sheet_layout)(table, traits)

    def ready_made(self, scene: Scene) -> Iterable[ReadyMade]:
        return preset_characters(scene)

    def errors(self, scene: Scene, character: int, traits: Traits, edit: TraitEdit) -> Iterable[str]:
        return sheet_errors(scene, character, traits, edit) if has_preset(scene.table) else ()

    def needs_approval(self, table: Table, old: Traits, new: Traits) -> bool:
        return not in_force(table, FREE_EDITS)

    def rolls_named(self, scene: Scene, character: int, named: Named) -> Iterable[SheetRoll]:
        return rolls_named(scene, character, named)

    def typed_extras(self, scene: Scene, command: Command) -> Iterable[tuple[int, Mismatch]]:
        return typed_extras(scene, command)

    def bettered(self, table: Table, command: Command) -> Iterable[int]:
        return bettered(table, command)

    def spelling(self, scene: Scene, character: int) -> Scene:
        return with_current_dice(scene, character)
