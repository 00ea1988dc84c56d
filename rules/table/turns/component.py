"""The component of deadlines and standing orders."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from rules.component import Component
from rules.offer import NUMBER, Ask, Offer
from rules.table.tags.menu import Menu
from rules.table.turns.clocks import CardNouns, read_deadline
from rules.table.turns.orders import read_order
from rules.table.turns.overdue import read_overdue
from rules.table.turns.state import CLOCKS, ORDERS, clock_of, orders_of
from rules.table.turns.wait import CARDS, Wait
from rules.wording import capitalized

_LENGTH = (
    NUMBER.but(label="Time for each turn", hint="After that long, standing orders are carried out."),
    Ask("UNIT", "In", ("days", "hours", "weeks", "minutes")),
)


class Turns(Component, CardNouns):
    partitions = (CARDS, CLOCKS, ORDERS)
    verbs = MappingProxyType({"deadline": read_deadline, "order": read_order, "overdue": read_overdue})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for wait in () if menu.owed_only else menu.table.system.waits(menu.table):
            if not (wait.card and menu.scene.sees(wait.audience)):
                continue
            marks: dict[str, Any] = {"card": wait.card, "thread": wait.thread}
            if menu.gm:
                yield menu.offer(
                    capitalized(wait.name),
                    "Set a deadline",
                    "deadline",
                    *_LENGTH,
                    **marks,
                    does="Gives everyone that long to act, before standing orders act for them.",
                )
            if menu.gm and clock_of(menu.table, wait):
                yield menu.offer(
                    capitalized(wait.name),
                    "Lift the deadline",
                    "deadline",
                    "off",
                    **marks,
                    does="Lets everyone take as long as they need.",
                )
            for character in (each for each in wait.present if each in menu.controlled):
                group = f"{menu.table.name(character)}'s standing orders in {wait.name}"
                for label, parameters in wait.order_offers(menu, character) if character in menu.own else ():
                    until = () if parameters[0] in wait.limitless else _until(menu, wait, character)
                    yield menu.act(
                        character,
                        group,
                        label,
                        "order",
                        *parameters,
                        *until,
                        **marks,
                        does="Acts for you if you miss a deadline.",
                    )
                if orders_of(menu.table, wait, character):
                    yield menu.act(
                        character,
                        group,
                        "Cancel the standing orders",
                        "order",
                        "cancel",
                        button=True,
                        **marks,
                        does="Nothing more is done for you at a deadline.",
                    )


def _until(menu: Menu, wait: Wait, character: int) -> Iterator[Ask]:
    names = [menu.scene.phrase(name) for name, _ in wait.gauges(menu.table, character).values()]
    if names:
        hint = f"Or name another, as in {names[1]} 1." if names[1:] else ""
        yield Ask("LIMIT", f"Stop when {wait.down_to(names[0])}", optional=True, hint=hint, form="until {}")
