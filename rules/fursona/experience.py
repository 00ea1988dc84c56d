"""Experience: earning it, buying dice with it, and swapping a backstory."""

from collections.abc import Iterator
from functools import partial
from types import MappingProxyType

from msgspec.structs import replace

from rules.audience import Audience
from rules.component import Component
from rules.decision import Decision
from rules.fursona.house_rules import EXPERIENCE, POWERS
from rules.fursona.tokens import EXP
from rules.fursona.traits import (
    BACKSTORY,
    CLASS_SKILL,
    FURRY,
    NEGATIVE,
    POWER,
    SKILL,
    abilities,
    backstories,
    read_own,
    skills,
)
from rules.moves import Command, Move, Plan, Why
from rules.offer import TITLE, Ask, Offer
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import acting
from rules.table.characters.revising import breaches_worded, new_breaches, request, revise
from rules.table.house.switches import in_force, require
from rules.table.resources.balance import ResourceAccount, balance_of
from rules.table.resources.ledger import change_balance
from rules.table.sessions.component import SessionEnded, session_of
from rules.table.sheets.layout import Breach
from rules.table.sheets.state import Cost, draft_of, named, sheet_audience, sheet_of
from rules.table.sheets.traits import Trait, TraitEdit, Traits, of_kind, trait_of
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import Name, Phrase

LEAST_A_SESSION, NEW_BACKSTORY = 2, 8


def price(trait: Trait) -> int:
    """Of the trait's next die."""
    if trait.kind in (SKILL, CLASS_SKILL):
        return max(2, 2 * trait.value)
    return max(4, 4 * trait.value) if trait.value or trait.kind not in (BACKSTORY, POWER) else NEW_BACKSTORY


def improvable(table: Table, sheet: Traits) -> Traits:
    allowed = (each for each in skills(table, sheet) if each.id != "Instinct" or FURRY.among(sheet).value)
    return (*abilities(sheet), *allowed, *backstories(table, sheet))


class Improve(Command, frozen=True, tag="improve/1"):
    """Buys one die, which may be the first of a new skill or backstory."""

    character: int
    kind: str
    name: Name
    """The trait's id."""

    def _purchase(self, table: Table) -> tuple[Trait, int, list[Breach]]:
        (old,) = named(table, [trait_of(sheet_of(table, self.character), self.kind, self.name)])
        new = replace(old, value=old.value + 1, earned=old.earned + 1)
        return new, price(old), new_breaches(table, self.character, TraitEdit((new,)))

    def plan(self, decision: Decision) -> Plan:
        require(decision.table, EXPERIENCE)
        acting(decision, self.character)
        new, cost, broken = self._purchase(decision.table)
        change_balance(
            decision, ResourceAccount(self.character, EXP), "pay", cost, Why("bought", new.name, new.value)
        )
        if broken:
            decision.take_back()
            request(decision, self.character, TraitEdit((new,)), Cost(EXP, cost))
        else:
            revise(decision, self.character, TraitEdit((new,)), Why("improved"))
        return Plan(sources_to=sheet_audience(self.character))

    def says(self, table: Table, move: Move) -> Phrase:
        new, cost, broken = self._purchase(table)
        waits = f" It waits for the GM, since it passes a limit: {breaches_worded(broken)}" if broken else ""
        return f"{table.name(self.character)} buys {new.name} {new.value} for {cost} EXP.{waits}"


class Swap(Command, frozen=True, tag="swap/2"):
    character: int
    kind: str
    old: Name
    new: Name

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        old = trait_of(sheet_of(decision.table, self.character), self.kind, self.old)
        request(decision, self.character, TraitEdit((replace(old, id=self.new, renamed=""),), (old,)))
        return Plan(sources_to=sheet_audience(self.character))

    def says(self, table: Table, move: Move) -> Phrase:
        old = trait_of(sheet_of(table, self.character), self.kind, self.old)
        return f"Ask the GM to swap {old.name} for {self.new}, with the same dice."


def read_improve(reader: TagReader) -> Command:
    require(reader.table, EXPERIENCE)
    character = reader.actor()
    if kind := reader.take("new backstory", "new power").removeprefix("new "):
        if kind == POWER:
            require(reader.table, POWERS)
        trait = Trait(kind, reader.new_name(character, improvable(reader.table, ())))
    else:
        names = reader.traits(improvable(reader.table, reader.sheet(character)))
        trait = reader.one_of(names, "skill, ability or backstory")
    return Improve(character, *trait.key, comment=reader.label())


def read_swap(reader: TagReader) -> Command:
    require(reader.table, EXPERIENCE)
    character = reader.actor()
    old = read_own(reader, character, BACKSTORY, NEGATIVE)
    reader.expect("for", "to", "with")
    name = reader.new_name(character, improvable(reader.table, ()))
    return Swap(character, *old.key, name, comment=reader.label())


def _earn(decision: Decision, fact: SessionEnded, to: Audience, before: Table) -> None:
    if fact.award is not None:
        require(before, EXPERIENCE)
        if fact.award < LEAST_A_SESSION:
            raise Refused(f"A session earns at least {LEAST_A_SESSION} EXP.", "[session end]")
    why = Why("session-ends", number=session_of(before).number)
    for character in before.active() if in_force(before, EXPERIENCE) else ():
        if character.player:
            change_balance(
                decision, ResourceAccount(character.id, EXP), "add", fact.award or LEAST_A_SESSION, why
            )


class Experience(Component):
    verbs = MappingProxyType({"improve": read_improve, "swap": read_swap})
    reactions = ((SessionEnded, _earn),)
    reasons = MappingProxyType(
        {
            "session-ends": "at the end of session {number}",
            "bought": "to buy {name} {number}",
            "improved": "improved",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in menu.controlled if in_force(menu.table, EXPERIENCE) and not menu.owed_only else ():
            yield from _purchases(menu, character)


def _purchases(menu: Menu, character: int) -> Iterator[Offer]:
    table, sheet, draft = menu.table, sheet_of(menu.table, character), draft_of(menu.table, character)
    held, may_ask = balance_of(table, character, EXP), not draft or draft.rejected
    offer = partial(
        menu.act,
        character,
        f"{table.name(character)} improves",
        button=True,
        does="Spends EXP on a lasting change to the sheet.",
    )

    def affords(trait: Trait) -> bool:
        return price(trait) <= held and (may_ask or menu.allows(Improve(character, *trait.key)))

    affordable = list(filter(affords, improvable(table, sheet) if held else ()))
    untrained = [trait for trait in affordable if trait.kind == SKILL and not trait.value]
    for trait in (trait for trait in affordable if trait not in untrained):
        yield offer(
            f"{trait.name} {trait.value + 1}, for {price(trait)} EXP", "improve", menu.typed(trait.name)
        )
    if untrained:
        ask = Ask("SKILL", "Skill", tuple(menu.typed(skill.name) for skill in untrained))
        yield offer(f"A new skill, for {price(untrained[0])} EXP", "improve", ask)
    for kind in (BACKSTORY, *[POWER] * in_force(table, POWERS)):
        if affords(Trait(kind, "A new one")):
            yield offer(f"A new {kind}, for {NEW_BACKSTORY} EXP", "improve", f"new {kind}", TITLE)
    for story in of_kind(sheet, BACKSTORY, NEGATIVE) if may_ask else ():
        yield offer(
            f"Swap {story.name}",
            "swap",
            menu.typed(story.name),
            "for",
            TITLE.but(label="For what"),
            does="Trades one backstory for another, if the GM agrees.",
        )
