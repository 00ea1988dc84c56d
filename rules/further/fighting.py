"""The component of combats, and what a fighter can do now."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType

from rules.component import Component
from rules.further.attacks import read_attack
from rules.further.bout import Bout, class_name, owing_dice
from rules.further.character import EPIC, GEAR
from rules.further.combat import read_combat
from rules.further.losses import read_lose
from rules.further.sources import help_asks
from rules.offer import Ask, Offer
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.offers import ABOUT_ASK, side_asks, turn_offer
from rules.table.conflicts.state import visible_conflicts
from rules.table.resources.balance import balance_of
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import of_kind
from rules.table.tags.menu import Menu
from rules.table.tags.mob_offers import with_mobs


class Combats(Component):
    verbs = MappingProxyType({"combat": read_combat, "attack": read_attack, "lose": read_lose})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for conflict in visible_conflicts(menu.scene):
            awaited = [each for each in conflict.awaited if each in menu.controlled]
            owing = owing_dice(menu.table, conflict) if awaited else []
            yield from with_mobs(menu, (c for c in awaited if c in owing), partial(_losses, menu, conflict))
            ready = (each for each in awaited if each not in owing)
            yield from with_mobs(menu, ready, partial(_attacks, menu, conflict))
        if menu.gm and menu.controlled[1:] and not menu.owed_only:
            yield menu.offer(
                "New combat",
                "Open a combat",
                "combat",
                *side_asks(menu),
                note=ABOUT_ASK,
                does="Sets two sides against each other until one has no Class Dice.",
            )
            hint = "Such as Pirate + Cook, or no class. Left empty, all of them."
            relevant = Ask("CLASS", "Their relevant classes", optional=True, hint=hint, form="with {}")
            one, other = menu.who("One side", menu.controlled), menu.who("The other side", menu.controlled)
            label = "One against one, naming the relevant classes"
            yield menu.offer(
                "New combat",
                label,
                "combat",
                one,
                relevant,
                "vs",
                other,
                relevant,
                does="Opens a duel in which only the classes that you name count.",
            )


def _attacks(menu: Menu, conflict: Conflict, character: int) -> Iterator[Offer]:
    foes, offer = conflict.standing_opponents(character), partial(turn_offer, menu, conflict, character)
    seen = menu.in_sight(conflict.thread, character, foes)
    for foe in foes:
        yield offer(
            f"Attack {menu.table.name(foe)}",
            "attack",
            menu.name(foe),
            usual=foe in seen,
            does="Adds up your dice against theirs. The lower total loses a Class Die.",
        )
    for gear in () if foes[1:] else of_kind(sheet_of(menu.table, character), GEAR):
        yield offer(
            f"Attack with {gear.name}",
            "attack",
            "+",
            menu.typed(gear.name),
            usual=bool(seen),
            does="Attacks with one more die.",
        )
    target = [menu.who("Target", foes)] if foes[1:] else []
    if balance_of(menu.table, character, EPIC):
        yield offer(
            "Attack with an Epic Point",
            "attack",
            *target,
            "+ epic",
            boost=True,
            does="Spends the point on one more die.",
        )
    yield offer(
        "Attack with what helps or hinders",
        "attack",
        *target,
        *help_asks(menu, character, classes=False),
        does="What helps is a die for you, and what hinders a die for them.",
    )


def _losses(menu: Menu, conflict: Conflict, character: int) -> Iterator[Offer]:
    for id, dice in Bout(menu.table, conflict).left[character].items():
        if dice:
            name = class_name(menu.table, character, id)
            yield turn_offer(
                menu,
                conflict,
                character,
                f"Lose one {name} die",
                "lose",
                menu.typed(name),
                usual=True,
                does="You lost the last exchange, so pick the class that pays for it.",
            )
