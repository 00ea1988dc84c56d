"""Deadlines and standing orders, so that an absent player holds nobody up."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.audience import TABLE, Audience, admits, both, key
from rules.dice import check_load
from rules.freeform.amounts import read_change
from rules.freeform.initiative.entering import entrant
from rules.freeform.initiative.finding import read_fight, read_part
from rules.freeform.initiative.joining import RollInitiative
from rules.freeform.initiative.order import record, running
from rules.freeform.initiative.turns import Leave
from rules.freeform.rolls import read_roll
from rules.freeform.state import Fight, Freeform
from rules.moves import Call, Command, Entry, Fact, Plan
from rules.refusal import Refused
from rules.scene import Tag
from rules.system import Deadline
from rules.table.authority import acting, gm_only
from rules.table.chain import Chain
from rules.table.conflicts.conflict import Order
from rules.table.conflicts.deadlines import duration, read_period
from rules.table.conflicts.orders import worded
from rules.table.reader import Reader, read
from rules.words import Phrase

ORDER_VERBS = {"spend": read_change, "roll": read_roll, "damage": read_change, "heal": read_change}
"""In the order that they are carried out."""


class SetPace(Command[Freeform], frozen=True, tag="set-pace/1"):
    fight: int
    period: int

    def plan(self, state: Freeform, call: Call) -> Plan:
        gm_only(call, "set a deadline")
        fight, chain = running(state, self.fight), Chain(state, call)
        told, due = "The deadline is off.", 0
        if self.period:
            told, due = (
                f"Each player's turn may take {duration(self.period)}, and then it passes.",
                call.time + self.period,
            )
        record(chain, replace(fight, period=self.period, due=due, timekeeper=call.member), told)
        return chain.plan(told, audience=fight.audience)


class OrderLeft(Fact[Freeform], frozen=True, tag="order-left/1"):
    """Replaces the character's order with the same verb. With no verb, it cancels them all."""

    order: Order
    told: Phrase

    def evolve(self, state: Freeform) -> Freeform:
        new = self.order
        kept = tuple(
            old
            for old in state.standing.get(new.conflict, ())
            if old.character != new.character or new.verb not in ("", old.verb)
        )
        return replace(state, standing={**state.standing, new.conflict: (*kept, new) if new.text else kept})

    def audience(self, before: Freeform) -> Audience:
        return _readers(before.fights[self.order.conflict], self.order.character)

    def tell(self, before: Freeform, after: Freeform) -> Entry:
        return Entry(self.told, self.order.character, self.order.conflict)


class SetStanding(Command[Freeform], frozen=True, tag="set-standing/1"):
    """An order with no text is dropped."""

    order: Order

    def plan(self, state: Freeform, call: Call) -> Plan:
        order, fight = self.order, running(state, self.order.conflict)
        acting(state, call, order.character)
        name = state.name(order.character)
        if order.character not in fight.everyone:
            raise Refused(f"{name} isn't in initiative #{fight.id}.")
        told = f"{name}'s standing order: {worded(order)}."
        if not order.text:
            why = f"to {order.verb} can't be carried out, and is dropped" if order.verb else "is cancelled"
            told = f"{name}'s standing order {why}."
        return Plan(told, (OrderLeft(order, told),), audience=_readers(fight, order.character))


def _readers(fight: Fight, character: int) -> Audience:
    return both(fight.audience, key("character", character))


def orders_of(state: Freeform, fight: Fight, character: int) -> list[Order]:
    own = {order.verb: order for order in state.standing.get(fight.id, ()) if order.character == character}
    return [own[verb] for verb in ORDER_VERBS if verb in own]


def due(state: Freeform, fight: Fight) -> int:
    """When the site steps in, or 0. It never plays for the GM, nor on and on for an empty table."""
    awaited = fight.acting if fight.round else fight.called
    played = any(state.characters[character].player for character in awaited)
    return fight.due if played and fight.missed < max(1, len(fight.seats)) else 0


def deadlines(state: Freeform) -> Iterator[Deadline]:
    for fight in state.fights.values():
        if time := due(state, fight):
            if fight.round:
                orders = (order for character in fight.acting for order in orders_of(state, fight, character))
                tags = [*(f"[overdue {order.character} {order.verb}]" for order in orders), "[skip]"]
            else:
                tags = [f"[overdue {next(c for c in fight.called if state.characters[c].player)}]"]
            yield Deadline(time, fight.timekeeper, fight.thread, " ".join(tags))


def _as_command(reader: Reader[Freeform], character: int, verb: str, text: str) -> Command[Any]:
    """Read with its player's rights and sight, though the site posts it for a GM."""
    scene, call, sees = reader.scene, reader.scene.call, reader.scene.sees
    scene.call = replace(call, speaker=character)
    if player := reader.state.characters[character].player:
        scene.call = replace(scene.call, member=player, gm=False)
        scene.sees = partial(
            admits, holds=lambda kind, n: kind == TABLE or reader.state.opens(kind, n, player)
        )
    try:
        command = read(scene, Tag(verb, text), ORDER_VERBS[verb])
        plan = command.plan(reader.state, scene.call)
    finally:
        scene.call, scene.sees = call, sees
    try:  # All of a character's orders share one post, which must never be refused.
        check_load(plan.formulas * len(ORDER_VERBS))
    except Refused:
        raise Refused("That is too many dice for a standing order: a quarter of a post's, at most.") from None
    return command


def read_deadline(reader: Reader[Freeform]) -> Command[Any]:
    return SetPace(read_fight(reader).id, read_period(reader))


def read_order(reader: Reader[Freeform]) -> Command[Any]:
    fight, character = read_part(reader, lambda fight: fight.everyone)
    if reader.take("cancel", "none", "off"):
        reader.label_text()
        return SetStanding(Order(fight.id, character, ""))
    verb, text, label = reader.expect(*ORDER_VERBS), reader.rest(), reader.label_text()
    if not text:
        reader.refuse(f"what to {verb}")
    text += f": {label}" if label else ""
    # It is tried now, while the player is here to mend it.
    _as_command(reader, character, verb, text)
    return SetStanding(Order(fight.id, character, verb, reader.scene.word(text, _readers(fight, character))))


def read_overdue(reader: Reader[Freeform]) -> Command[Any]:
    """What the site posts. It is never refused: what can't be done is dropped."""
    if not reader.scene.call.overdue:
        raise Refused("The site posts this tag when a deadline passes.", "[deadline 2 days]")
    fight, character, verb = read_fight(reader), reader.number(), reader.take(*ORDER_VERBS)
    try:
        if not verb:
            return RollInitiative((entrant(reader, (character,)),))
        order = next(order for order in orders_of(reader.state, fight, character) if order.verb == verb)
        return _as_command(reader, character, verb, reader.scene.spell(order.text))
    except Refused:
        return SetStanding(Order(fight.id, character, verb)) if verb else Leave(fight.id, (character,))
