"""The components of rolls from a sheet, and of calls for them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.freeform.initiative.order import FOR_INITIATIVE, initiative_here
from rules.freeform.presets.preset import preset_of
from rules.freeform.rolls.checks import takes_target
from rules.freeform.rolls.roller import Roller, read_roll
from rules.freeform.sheets.template import CHECK, NUMBER, ROLL
from rules.offer import Ask, Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.calls.component import Calls
from rules.table.rolls.component import Rolls
from rules.table.sheets.state import house
from rules.table.sheets.traits import of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.reader import typed
from rules.texts import Name
from rules.views import Block, Line, Sheet

_TARGET = Ask("NUMBER", "Target", optional=True, hint="The total that passes, such as 15.", form="vs {}")


class SheetRolls(Rolls):
    def __init__(self) -> None:
        super().__init__()
        self.verbs = {**self.verbs, "roll": read_roll}

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        lines = tuple(Line(roll.name, note=roll.text()) for roll in of_kind(house(scene.table), ROLL))
        return replace(sheet, blocks=(*sheet.blocks, Block("Saved rolls for everyone", lines)))

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.wanted(menu.controlled):
            yield from _each_roll(menu, character) if menu.voices(character) else _any_roll(menu, character)
        if menu.gm and not menu.owed_only:
            yield from _for_several(menu)
        yield from super().offers(menu)


def _for_several(menu: Menu) -> Iterator[Offer]:
    cast = menu.table.active()
    npcs = menu.mobs_among(one.id for one in cast)
    groups = ["the party"] * any(one.player for one in cast) + [
        f"mob {typed(stem)}" for stem in npcs.values()
    ]
    names = (name for name in _checks(menu.table) if not FOR_INITIATIVE.fullmatch(menu.scene.phrase(name)))
    if groups and (checks := sorted(map(menu.typed, names))):
        asks = Ask("CHECK", "Check", tuple(checks)), Ask("GROUP", "For", tuple(groups), form="for {}")
        yield menu.offer(
            "The party",
            "Roll a check for several",
            "roll",
            *asks,
            *_target(menu.table),
            does="Rolls the same check for each of them.",
        )


def _target(table: Table) -> tuple[Ask, ...]:
    return (_TARGET,) * takes_target(preset_of(table).check)


def _each_roll(menu: Menu, character: int) -> Iterator[Offer]:
    """In a fight, the initiative order offers its own roll, and the saved rolls of whoever has the turn."""
    roller, fight = Roller.of(menu.scene, character), initiative_here(menu.scene)
    saved, whose = dict(roller.saved_rolls()), menu.scene.phrase(menu.table.name(character))
    offer = partial(Offer, actor=menu.name(character), character=character)
    for title, dice in sorted(roller.named()):
        if fight and FOR_INITIATIVE.fullmatch(title):
            continue
        if title not in saved:
            yield offer(
                f"{whose}'s checks",
                title,
                "roll",
                (typed(title),),
                does="Rolls the check with the numbers on your sheet.",
            )
        elif roller.can_roll(dice) and not (fight and (character,) in fight.seats_up):
            yield offer(
                f"{whose}'s saved rolls",
                title,
                "roll",
                (typed(title),),
                does="Rolls the dice that are saved under that name.",
            )


def _any_roll(menu: Menu, character: int) -> Iterator[Offer]:
    def choices() -> list[str]:
        roller, fight = Roller.of(menu.scene, character), initiative_here(menu.scene)
        titles = (title for title, dice in roller.named() if roller.can_roll(dice))
        return sorted(typed(title) for title in titles if not (fight and FOR_INITIATIVE.fullmatch(title)))

    name, ask = menu.table.name(character), Ask("CHECK", "Check or saved roll", choices)
    if _checks(menu.table) or choices():
        yield menu.act(
            character,
            f"{name}'s checks",
            f"Roll for {name}",
            "roll",
            ask,
            does="Makes a check or a saved roll from their sheet.",
        )


def _checks(table: Table) -> list[Name]:
    rows = (row for row in house(table) if row.kind == ROLL or (row.kind, row.text()) == (NUMBER, CHECK))
    counters = (name for name, rule in preset_of(table).counters.items() if rule.rolled)
    return [*(row.name for row in rows), *counters]


class CheckCalls(Calls):
    def called_roll(self, menu: Menu) -> Offer:
        if not (checks := sorted(map(menu.typed, _checks(menu.table)))):
            return super().called_roll(menu)
        return menu.offer(
            "",
            "A check",
            "roll",
            Ask("CHECK", "Check", tuple(checks)),
            *_target(menu.table),
            does="Each rolls it with the numbers on their sheet.",
        )
