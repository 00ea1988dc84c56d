"""Standing orders: what a character does when a deadline passes. Only their player and the GMs read them."""

import dataclasses
import re
from functools import partial

from msgspec.structs import replace

from rules.audience import TABLE, Audience
from rules.decision import Decision
from rules.moves import Command, Entry, Fact, Plan
from rules.names import fold
from rules.refusal import Refused
from rules.scene import Scene, Tag
from rules.state import CHARACTERS, Table
from rules.table.characters.authority import acting
from rules.table.tags.mentions import mentions_in, with_present_names
from rules.table.tags.menu import refusal_of
from rules.table.tags.reader import TagReader, read, with_plurals
from rules.table.turns.clocks import choose_wait
from rules.table.turns.state import ORDERS, Order, order_audience, orders_of, wait_with, without
from rules.table.turns.wait import Wait
from rules.texts import Phrase, say
from rules.wording import listed

_UNTIL = re.compile(r'(.*?)\s*\buntil ((?:[^"]|"[^"]*")*)', re.IGNORECASE)


def order_worded(table: Table, wait: Wait, character: int, order: Order) -> Phrase:
    """As it was typed."""
    return f"{order.verb} {say(order.text)}".strip() + _limit_worded(table, wait, character, order)


def order_shown(scene: Scene, wait: Wait, character: int, order: Order) -> str:
    """As it would be carried out today, spelled out."""
    if is_erased(scene, order):
        return f"{order.verb} (erased, so it won't be carried out)"
    limit = scene.phrase(_limit_worded(scene.table, wait, character, order))
    return f"{order.verb} {present_text(scene, character, order)}".strip() + limit


def is_erased(scene: Scene, order: Order) -> bool:
    """Without its words, it would do something other than what was ordered."""
    return bool(order.text) and not scene.spell(order.text)


def present_text(scene: Scene, character: int, order: Order) -> str:
    return with_present_names(scene, scene.spell(order.text) if order.text else "", order.mentions, character)


def _limit_worded(table: Table, wait: Wait, character: int, order: Order) -> Phrase:
    gauge = _gauge(table, wait, character, order)
    down_to = wait.down_to(gauge[0]) if gauge else "it is down to"
    return "" if order.until is None else f" until {down_to} {order.until}"


def _gauge(table: Table, wait: Wait, character: int, order: Order) -> tuple[Phrase, int] | None:
    gauges = wait.gauges(table, character)
    return gauges.get(order.gauge or next(iter(gauges), ""))


def at_limit(table: Table, wait: Wait, character: int, order: Order) -> bool:
    gauge = _gauge(table, wait, character, order)
    return order.until is not None and (gauge is None or gauge[1] <= order.until)


class OrdersChanged(Fact, frozen=True, tag="orders-changed/2"):
    partition = ORDERS
    wait: str
    character: int
    orders: tuple[Order, ...]
    failed: bool = False
    """It only marks those that couldn't be carried out. Otherwise the last is new."""

    def changed(self, held: dict[str, tuple[Order, ...]]) -> dict[str, tuple[Order, ...]]:
        return {**held, self.wait: self.orders} if self.orders else without(held, self.wait)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        wait, who = wait_with(after, self.wait), self.character
        new = [order for order in self.orders if order not in orders_of(before, wait, who)] or self.orders[
            -1:
        ]
        told = listed(order_worded(after, wait, who, order) for order in new)
        how = (
            " is cancelled"
            if not new
            else f" can't be carried out now: {told}"
            if self.failed
            else f": {told}"
        )
        return Entry(f"{after.name(who)}'s standing order{how}.", who, wait.card)


class LeaveOrder(Command, frozen=True, tag="leave-order/2"):
    """Replaces the character's order with the same verb. With no order, it cancels them all."""

    wait: str
    character: int
    order: Order | None = None

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        table, new = decision.table, self.order
        wait = wait_with(table, self.wait)
        if self.character not in wait.present:
            raise Refused(f"{table.name(self.character)} has nothing left to do in {wait.name}.")
        kept = (old for old in orders_of(table, wait, self.character) if new and old.verb != new.verb)
        to = order_audience(wait, self.character)
        decision.add(to, OrdersChanged(wait.key, self.character, (*kept, new) if new else ()))
        return Plan(audience=to)


def ordered_command(scene: Scene, wait: Wait, character: int, verb: str, text: str, *, now: bool) -> Command:
    """Read with its player's rights and sight, though the site posts it for a GM. `now` tries it too."""
    player, sender = scene.table.characters[character].player, replace(scene.sender, speaker=character)
    theirs = dataclasses.replace(scene, sender=sender)
    if player:
        theirs.sender, theirs.sees = replace(sender, member=player, gm=False), scene.sight_of(player)

    def own_turn(reader: TagReader) -> Command:
        command = wait.order_verbs[verb](reader)
        wait.check_order(reader, command)
        return command

    command = read(_with_the_retired(theirs) if now else theirs, wait.order_tag(verb, text), own_turn)
    if now and (refusal := refusal_of(theirs, command)):
        raise Refused(refusal)
    return command


def _with_the_retired(scene: Scene) -> Scene:
    """A foe may have fallen by being retired, and their name has to be read all the same."""
    reader, characters = TagReader(scene, Tag("order")), scene.table.characters
    taken = set(map(fold, reader.cast().values()))
    retired = {fold(name): one for one, name in reader.cast("retired").items() if fold(name) not in taken}
    recalled = {one: replace(characters[one], status="active") for one in retired.values()}
    return dataclasses.replace(scene, table=CHARACTERS.put(scene.table, TABLE, {**characters, **recalled}))


def read_order(reader: TagReader) -> Command:
    """`[order attack Goblin until my stress is 2]` or `[order cancel]`."""
    named, card = reader.named_actor(), reader.trailing_reference()
    waits = [wait for wait in reader.table.system.waits(reader.table) if card in (None, wait.card)]
    character = named or reader.actor(lambda one: any(one.id in wait.present for wait in waits))
    wait = choose_wait(reader, card, lambda each: character in each.present)
    if reader.take("cancel", "none", "off"):
        return LeaveOrder(wait.key, character, comment=reader.label())
    acting(Decision(reader.table, reader.sender), character)
    order, text, label = Order(reader.expect(*wait.order_verbs)), reader.rest(), reader.label_text()
    if found := _UNTIL.fullmatch(text):
        text, order = (
            found[1],
            read(reader.scene, Tag("order", found[2]), partial(_read_limit, wait, character, order)),
        )
    text += f": {label}" if label else ""
    # Names are checked now, while the player is here to mend them.
    try:
        ordered_command(reader.scene.trial(), wait, character, order.verb, text, now=False)
    except Refused as refusal:
        limit = f" until {found[2]}" if found else ""
        refusal.fixes = tuple(
            _as_order(fix, limit) for fix in refusal.fixes if _verb_of(fix) in wait.order_verbs
        )
        raise
    stored = reader.scene.store_text(text, order_audience(wait, character))
    mentions = mentions_in(reader.scene, text, [character], reader.cast())
    return LeaveOrder(wait.key, character, replace(order, text=stored, mentions=mentions))


def _verb_of(tag: str) -> str:
    return re.split(r"\W+", tag)[1]


def _as_order(fix: str, limit: str) -> str:
    """As it came, a fix would act at once. The limit goes before any label."""
    return re.sub(
        r'^\[((?:[^":]|"[^"]*")*)(.*)\]$', lambda parts: f"[order {parts[1]}{limit}{parts[2]}]", fix
    )


def _read_limit(wait: Wait, character: int, order: Order, reader: TagReader) -> Order:
    """`5`, `HP 5`, `5 HP` or `my HP is down to 5`. With no name, it watches the first gauge."""
    gauges = wait.gauges(reader.table, character)
    if order.verb in wait.limitless:
        raise Refused("This order is for when all else has run out, so it takes no “until”.")
    if not gauges:
        raise Refused(f"{reader.table.name(character)} has nothing in {wait.name} for “until” to watch.")
    names = with_plurals((gauge, reader.spell(name)) for gauge, (name, _) in gauges.items())
    reader.take("my", "I am", "I'm", "I have")
    named = reader.maybe(names)
    for filler in ("track", "is are falls drops reaches", "down", "to at ="):
        reader.take(*filler.split())
    example = f"“until {next(iter(gauges.values()))[0]} 2”"
    level = reader.maybe_number()
    gauge = (named or reader.maybe(names) or (next(iter(gauges)), ""))[0]
    reader.take("dice", "die", "points", "point")
    reader.take("left")
    if level is None or level < 0 or not reader.done:
        raise Refused(f"“until” takes a number from 0 up, as in {example}.")
    name, now = gauges[gauge]
    if now <= level:
        raise Refused(f"{wait.down_to(name)} {now} already, so this order would never be carried out.")
    return replace(order, until=level, gauge=gauge)
