"""Each wait's clock, and the standing orders that are left for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from typing_extensions import TypeVar

from rules.audience import Audience, both, key
from rules.refusal import Refused
from rules.state import Partition, Table
from rules.table.tags.mentions import Mention
from rules.texts import NO_TEXT, Name, TextId

if TYPE_CHECKING:
    from rules.table.turns.wait import Wait


V = TypeVar("V")


class Clock(Struct, frozen=True, omit_defaults=True):
    period: int
    """The seconds that each turn may take."""
    timekeeper: int
    """The GM who set it."""
    due: int
    turn: int = 0
    """Counts the times that it was started."""
    overdue: bool = False
    """This turn's time is up, and the site has said so."""


class Order(Struct, frozen=True, omit_defaults=True):
    """What a character does if a deadline passes: a tag, which is read then."""

    verb: str
    text: TextId = NO_TEXT
    until: int | None = None
    """It stops once `gauge` is down to this."""
    gauge: Name = ""
    failed: int = -1
    """The last turn of the clock in which it couldn't be carried out."""
    mentions: tuple[Mention, ...] = ()


CLOCKS: Partition[dict[str, Clock]] = Partition("clocks", dict[str, Clock], {})
ORDERS: Partition[dict[str, tuple[Order, ...]]] = Partition("orders", dict[str, tuple[Order, ...]], {})


def clock_of(table: Table, wait: Wait) -> Clock | None:
    return CLOCKS.of(table, wait.audience).get(wait.key)


def order_audience(wait: Wait, character: int) -> Audience:
    return both(wait.audience, key("character", character))


def orders_of(table: Table, wait: Wait, character: int) -> tuple[Order, ...]:
    """Oldest first."""
    return ORDERS.of(table, order_audience(wait, character)).get(wait.key, ()) if wait.card else ()


def without(held: dict[str, V], key: str) -> dict[str, V]:
    return {other: value for other, value in held.items() if other != key}


def forget_wait(table: Table, to: Audience, key: str) -> Table:
    """For the fact by which an owner ends a wait, which has the wait's audience."""
    table = CLOCKS.put(table, to, without(CLOCKS.of(table, to), key))
    return ORDERS.pruned(table, lambda held: without(held, key))


def wait_with(table: Table, key: str) -> Wait:
    for wait in table.system.waits(table):
        if wait.key == key:
            return wait
    table.require_whole()
    raise Refused("That is over, so nobody has a turn to take.")
