"""The components of Firan's sheets, and of what a character does to advance."""

from collections.abc import Iterable, Iterator
from functools import partial
from types import MappingProxyType

from rules.component import Component
from rules.firan.characters import catalogues, limits
from rules.firan.characters.builder import FOCUS, sheet_layout
from rules.firan.characters.catalogues import on_offer
from rules.firan.characters.levels import (
    Improve,
    LevelUp,
    improvable,
    needs_approval,
    read_improve,
    read_level,
)
from rules.firan.characters.limits import STARTING_LEVEL, unspent
from rules.firan.characters.ready_made import characters
from rules.firan.characters.sheet import completed
from rules.firan.characters.status import StepDown, read_step_down
from rules.firan.glossary import ATTRIBUTES, CLASS, FEAT, SCORES, SKILL
from rules.firan.harm.injuries import INJURY_TABLE
from rules.firan.harm.rulings import keep_dead
from rules.firan.harm.scores import is_dead, score
from rules.firan.rolls.bonus import SKILL_LIKE, d20_plus
from rules.moves import Source
from rules.offer import TITLE, Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.component import Characters
from rules.table.characters.revising import SheetChanged
from rules.table.sheets.comparing import Named, SheetRoll, paired
from rules.table.sheets.layout import Breach, Fieldset
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import Traits, of_kind
from rules.table.tags.menu import Menu
from rules.views import ReadyMade, Sheet


class FiranCharacters(Characters):
    # Listed before conflicts, so that no contest sees the dead come back for a moment.
    reactions = (*Characters.reactions, (SheetChanged, keep_dead))

    def layout(self, table: Table, traits: Traits) -> Iterable[Fieldset]:
        return sheet_layout(table, traits)

    def ready_made(self, scene: Scene) -> Iterable[ReadyMade]:
        return characters(scene.table)

    def breaches(self, table: Table, traits: Traits) -> Iterable[Breach]:
        return limits.breaches(table, traits)

    def needs_approval(self, table: Table, old: Traits, new: Traits) -> bool:
        return needs_approval(table, old, new)

    def rolls_named(self, scene: Scene, character: int, named: Named) -> Iterable[SheetRoll]:
        table = scene.table
        own = [Source(each.name, each.value) for each in of_kind(sheet_of(table, character), *SKILL_LIKE)]
        attributes = [Source(name, score(table, character, name)) for name in ATTRIBUTES]
        for name, bonus, or_less in paired(own, attributes, named):
            yield SheetRoll(name, d20_plus(bonus), or_less=or_less)

    def values(self, table: Table, character: int) -> Iterable[Source]:
        now = {name: Source(name, score(table, character, name)) for name in SCORES}
        return ({each.name: each for each in super().values(table, character)} | now).values()

    def house_rules(self, table: Table) -> Iterable[Fieldset]:
        return Fieldset("The group", (FOCUS, STARTING_LEVEL)), *catalogues.layout(table), INJURY_TABLE

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        return completed(scene.table, character, super().on_sheet(scene, character, sheet))


class Advancement(Component):
    verbs = MappingProxyType({"level": read_level, "improve": read_improve, "step": read_step_down})
    reasons = MappingProxyType(
        {
            "levelled-up": "levelled up",
            "improved": "improved",
            "stepping-down": "stepping down to {name}, with Reputation {number}",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.controlled:
            name = menu.table.name(character)
            standing = f"{name}'s status"
            if character in menu.own and menu.allows(StepDown(character)):
                yield menu.act(
                    character,
                    standing,
                    "Step down in status for Reputation",
                    "step",
                    "down",
                    button=True,
                    does="Gives up one rung of status to win Reputation back.",
                )
            if menu.allows(LevelUp(character)):
                group, label = ("Levels", f"Level up {name}") if menu.gm else (standing, "Ask for a level")
                yield menu.offer(
                    group,
                    label,
                    "level",
                    "up",
                    menu.name(character),
                    character=character,
                    button=True,
                    does="Adds a level, with points to place, on the GM's word.",
                )
            if character in menu.own and not is_dead(menu.table, character):
                yield from _improvements(menu, character)


def _improvements(menu: Menu, character: int) -> Iterator[Offer]:
    table = menu.table
    for kind, left in unspent(table, character).items():
        group = f"{left.name} for {table.name(character)} to place"
        offer, free = (
            partial(menu.act, character, group, button=True, does="Places a point that a level gave you."),
            kind in (CLASS, SKILL, FEAT),
        )
        for trait, name in improvable(table, sheet_of(table, character), kind).items():
            if menu.allows(Improve(character, kind, trait)):
                yield offer(name if kind == FEAT else f"{name} +1", "improve", kind * free, menu.typed(name))
        if (
            free
            and (kind == CLASS or not on_offer(table, kind))
            and menu.allows(Improve(character, kind, ""))
        ):
            yield offer(f"A new {kind}", "improve", kind, TITLE.but(form='"{}"'))
