"""Levelling, and Gear that comes and goes in play."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType
from typing import NoReturn

from msgspec.structs import replace

from rules.component import Component
from rules.decision import Decision
from rules.further.character import CLASS, EDGE, GEAR, LEVELS, usable
from rules.moves import Command, Plan, Why
from rules.names import closest, quoted
from rules.offer import TITLE, Ask, Offer
from rules.refusal import Refused
from rules.table.characters.authority import acting
from rules.table.characters.revising import request, revise
from rules.table.resources.balance import ResourceAccount, balance_of
from rules.table.resources.ledger import change_balance
from rules.table.sheets.state import draft_of, sheet_audience, sheet_of
from rules.table.sheets.traits import Trait, TraitEdit, of_kind, trait_of
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.texts import Name, say


class TakeLevel(Command, frozen=True, tag="level/1"):
    """One more Class Die, or one more Edge, which needs no Flaw."""

    character: int
    kind: str
    name: Name
    """The trait's id."""

    def plan(self, decision: Decision) -> Plan:
        table, who = decision.table, self.character
        acting(decision, who)
        if not balance_of(table, who, LEVELS):
            raise Refused(
                f"{table.name(who)} has no level to take. The GM awards one when enough progress is made."
            )
        old = trait_of(sheet_of(table, who), self.kind, self.name)
        new = replace(old, value=old.value + (self.kind == CLASS), earned=old.earned + 1)
        change_balance(
            decision, ResourceAccount(who, LEVELS), "pay", 1, Why(f"level-{self.kind}", new.name, new.value)
        )
        revise(decision, who, TraitEdit((new,)), Why("levelled"))
        return Plan(sources_to=sheet_audience(who))


class ChangeGear(Command, frozen=True, tag="change-gear/1"):
    character: int
    change: TraitEdit

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        if decision.sender.gm or not self.change.put:
            revise(decision, self.character, self.change, Why("changed-in-play"))
        else:
            request(decision, self.character, self.change)
        return Plan(sources_to=sheet_audience(self.character))


def read_level(reader: TagReader) -> Command:
    character = reader.actor()
    classes = reader.traits(of_kind(reader.sheet(character), CLASS))
    if not (known := reader.maybe(classes)):
        reader.take("up :", "up", ":")
    if known := known or reader.maybe(classes):
        kind, id = known.key
        reader.take(f"to {known.value + 1}", str(known.value + 1), "+ 1")
        if not reader.done and reader.next != "as":
            raise Refused(f"A level adds one die, so {classes[known]} goes to {known.value + 1}.")
    elif new := reader.take("new class", "class", "new edge", "edge"):
        reader.take(":")
        kind, id = new.removeprefix("new "), _read_new_name(reader, character)
    else:
        _ask_what_for(reader, character, classes)
    return TakeLevel(character, kind, id, comment=reader.label())


def _read_new_name(reader: TagReader, character: int) -> Name:
    return reader.new_name(character, usable(reader.sheet(character)))


def _ask_what_for(reader: TagReader, character: int, classes: dict[Trait, str]) -> NoReturn:
    reader.take("new")
    name, near = reader.text(), list(classes.values())[:3]
    if name:
        near = [classes[meant]] if (meant := closest(name, classes)) else []
    actor = f" as {reader.typed(character)}" if reader.without_actor() != reader.tag.text else ""
    uses = [*map(typed, near), *(f"new {kind} {name or 'NAME'}" for kind in (CLASS, EDGE))]
    missing = f"There is no class named {quoted(name)}. " if name else ""
    raise Refused(
        f"{missing}A level buys a die in a class, a new class or a new Edge.",
        *(f"[level {use}{actor}]" for use in uses),
    )


def read_gear(reader: TagReader) -> Command:
    """`[gear Grapnel: climbing]`, where the label is its effect."""
    character = reader.actor()
    name = _read_new_name(reader, character)
    effect = say(reader.label(sheet_audience(character)))
    return ChangeGear(character, TraitEdit((Trait(GEAR, name, texts=(effect,), earned=1),)))


def read_drop(reader: TagReader) -> Command:
    character = reader.actor()
    gear = reader.one_of(reader.traits(of_kind(reader.sheet(character), GEAR)), "piece of Gear")
    return ChangeGear(character, TraitEdit(drop=(gear,)), comment=reader.label())


class Advancement(Component):
    verbs = MappingProxyType({"level": read_level, "gear": read_gear, "drop": read_drop})
    reasons = MappingProxyType(
        {
            "level-class": "to buy {name} {number}",
            "level-edge": "to buy the Edge {name}",
            "levelled": "levelled up",
            "changed-in-play": "changed in play",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in menu.controlled:
            if balance_of(menu.table, character, LEVELS):
                yield from _levels(menu, character)
            if not menu.owed_only:
                yield from _gear(menu, character)


def _levels(menu: Menu, character: int) -> Iterator[Offer]:
    group = f"{menu.table.name(character)} has a level to spend"
    offer = partial(
        menu.act,
        character,
        group,
        button=True,
        owed=character in menu.own,
        does="Spends a level on a lasting change to the sheet.",
    )
    for trait in of_kind(sheet_of(menu.table, character), CLASS):
        yield offer(f"Raise {trait.name} to {trait.value + 1}", "level", menu.typed(trait.name))
    for kind in ("class", "Edge"):
        yield offer(f"A new {kind}", "level", "new", kind.lower(), TITLE)


def _gear(menu: Menu, character: int) -> Iterator[Offer]:
    offer, draft = (
        partial(menu.act, character, f"{menu.table.name(character)}'s Gear", button=True),
        draft_of(menu.table, character),
    )
    if menu.gm or not draft or draft.rejected:
        yield offer(
            "Gain Gear",
            "gear",
            TITLE,
            note=Ask("PURPOSE", "Its effect", optional=True, hint="Such as climbing."),
            does="Adds it to your sheet, once the GM agrees.",
        )
    for gear in of_kind(sheet_of(menu.table, character), GEAR):
        yield offer(f"Part with {gear.name}", "drop", menu.typed(gear.name), does="Takes it off your sheet.")
