"""What the site does when a deadline passes: it carries out orders, or else says who is overdue."""

import dataclasses
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.audience import key
from rules.decision import Decision
from rules.moves import Command, Plan
from rules.refusal import Refused
from rules.scene import Scene, Tag
from rules.state import Table
from rules.table.tags.menu import refusal_of
from rules.table.tags.reader import TagReader
from rules.table.turns.clocks import WentOverdue, choose_wait
from rules.table.turns.orders import (
    OrdersChanged,
    at_limit,
    is_erased,
    order_shown,
    ordered_command,
    present_text,
)
from rules.table.turns.state import CLOCKS, clock_of, order_audience, orders_of, wait_with
from rules.table.turns.wait import Wait
from rules.views import Card, Fighter


class Deadline(NamedTuple):
    """At `time`, the site acts in `thread` for the GM `member`, and so clears the deadline."""

    time: int
    member: int
    thread: int
    wait: str


def deadlines(table: Table) -> Iterator[Deadline]:
    for wait in table.system.waits(table) if CLOCKS.held(table) else ():
        if (wait.owed or wait.expires) and (clock := clock_of(table, wait)):
            untried = {c for c in wait.owed if any(o.failed != clock.turn for o in orders_of(table, wait, c))}
            if untried.intersection(wait.prompt):
                yield Deadline(clock.due - clock.period, clock.timekeeper, wait.thread, wait.key)
            elif untried or not clock.overdue:
                yield Deadline(clock.due, clock.timekeeper, wait.thread, wait.key)


def is_due(table: Table, thread: int, time: int) -> bool:
    """Whether the site may act for someone in `thread`, going by the clocks that are held."""
    waits = (wait for wait in table.system.waits(table) if wait.thread == thread and not wait.expires)
    clocks = ((wait, clock_of(table, wait)) for wait in waits)
    return any(clock and (clock.due <= time or wait.prompt) for wait, clock in clocks)


def overdue_post(scene: Scene, deadline: Deadline) -> str:
    """The tags to post. With none, the site gives `MarkOverdue` instead. The scene's sender is `overdue`."""
    wait = wait_with(scene.table, deadline.wait)

    def usable(character: int, verb: str) -> bool:
        return _command(TagReader(scene.trial(), Tag("overdue")), wait, character, verb) is not None

    clock = clock_of(scene.table, wait)
    early = clock and scene.sender.time < clock.due
    return (
        (wait if early else dataclasses.replace(wait, prompt=())).overdue_post(scene, usable)
        if wait.card
        else ""
    )


def _command(reader: TagReader, wait: Wait, character: int, verb: str) -> Command | None:
    scene = reader.scene
    order = next((order for order in orders_of(scene.table, wait, character) if order.verb == verb), None)
    before = dict(scene.new_texts)
    with suppress(Refused):
        if (
            order is None
            and (command := wait.unordered(reader, character))
            and not refusal_of(scene, command)
        ):
            return command
        if order and not is_erased(scene, order) and not at_limit(scene.table, wait, character, order):
            text = present_text(scene, character, order)
            return ordered_command(scene, wait, character, verb, text, now=True)
    # A label would be logged for all who read what is done instead.
    scene.new_texts.clear()
    scene.new_texts.update(before)
    return None


class MarkOverdue(Command, frozen=True, tag="mark-overdue/1"):
    """With a character, it only tells them that their order with `verb` can't be carried out."""

    untyped = True
    wait: str
    character: int = 0
    verb: str = ""

    def plan(self, decision: Decision) -> Plan:
        table, wait = decision.table, wait_with(decision.table, self.wait)
        clock = clock_of(table, wait)
        if not decision.sender.overdue or clock is None:
            raise Refused("Only the site marks someone overdue.")
        late = decision.time >= clock.due
        if wait.expires:
            if not late:
                raise Refused("Its deadline hasn't passed.")
            wait.expire(decision)
            return Plan(audience=wait.audience)
        if late and not (self.character or clock.overdue):
            decision.add(wait.audience, WentOverdue(wait.key, wait.owed))
        for character in [self.character] if self.character else wait.owed if late else wait.prompt:
            old = orders_of(table, wait, character)
            new = tuple(
                replace(each, failed=clock.turn) if self.verb in ("", each.verb) else each for each in old
            )
            if new != old:
                decision.add(
                    order_audience(wait, character), OrdersChanged(wait.key, character, new, failed=True)
                )
        return Plan(audience=order_audience(wait, self.character) if self.character else wait.audience)


def read_overdue(reader: TagReader) -> Command:
    """What the site posts. It is never refused."""
    if not reader.sender.overdue:
        raise Refused("The site posts this tag when a deadline passes.", "[deadline 2 days]")
    wait, character = choose_wait(reader, reader.trailing_reference()), reader.number()
    verb = reader.take(*wait.order_verbs)
    return _command(reader, wait, character, verb) or MarkOverdue(wait.key, character, verb)


def waiting_card(scene: Scene, wait: Wait | None, card: Card) -> Card:
    """Adds the deadline, and to each fighter whether they are owed or overdue, and their orders."""
    if wait is None:
        return card
    table, clock = scene.table, clock_of(scene.table, wait) if wait.owed else None

    def fighter(old: Fighter) -> Fighter:
        who, owed = old.character, old.character in wait.owed
        shown = who in wait.present and scene.sees(key("character", who))
        orders = wait.orders_as_tried(table, who) if shown else ()
        worded = tuple(order_shown(scene, wait, who, order) for order in orders)
        return replace(old, owed=owed, overdue=owed and bool(clock and clock.overdue), orders=worded)

    sides = tuple(replace(side, fighters=tuple(map(fighter, side.fighters))) for side in card.sides)
    return replace(card, sides=sides, due=clock.due if clock else 0)
