"""The component of initiative."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.component import Component
from rules.freeform.initiative.blocks import BLOCKS, ORDER_RULES
from rules.freeform.initiative.card import fighter_of, initiative_card
from rules.freeform.initiative.entering import read_initiative, read_roll_or_initiative
from rules.freeform.initiative.offers import initiative_offers
from rules.freeform.initiative.order import INITIATIVE, running_orders
from rules.freeform.initiative.reactions import REACTIONS
from rules.freeform.initiative.rulings import read_end, read_give, read_place
from rules.freeform.initiative.turns import read_delay, read_leave, read_next, read_skip
from rules.freeform.initiative.waiting import InitiativeWait
from rules.offer import Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.house.switches import RULE
from rules.table.sheets.layout import Fieldset
from rules.table.sheets.traits import Trait, Traits
from rules.table.tags.menu import Menu
from rules.table.turns.wait import Wait
from rules.views import Card, Fighter


class InitiativeOrders(Component):
    partitions = (INITIATIVE,)
    reactions = REACTIONS
    reasons = MappingProxyType({"gm-gives-turn": "The GM gives {who} the turn"})
    verbs = MappingProxyType(
        {
            "roll": read_roll_or_initiative,
            "initiative": read_initiative,
            "init": read_initiative,
            "next": read_next,
            "delay": read_delay,
            "leave": read_leave,
            "skip": read_skip,
            "place": read_place,
            "turn": read_give,
            "end": read_end,
        }
    )

    def house_rules(self, table: Table) -> Iterator[Fieldset]:
        yield Fieldset("Turn order", ORDER_RULES)

    def opening_rules(self) -> Traits:
        return (Trait(RULE, BLOCKS, 1),)

    def offers(self, menu: Menu) -> Iterator[Offer]:
        return initiative_offers(menu)

    def waits(self, table: Table) -> Iterator[Wait]:
        return map(InitiativeWait.of, running_orders(table))

    def card_ids(self, table: Table) -> Iterator[int]:
        return (each.id for each in INITIATIVE.held(table).values() if each)

    def fighter(self, scene: Scene, character: int) -> Fighter:
        return fighter_of(scene, character)

    def cards(self, scene: Scene) -> Iterator[Card]:
        held = INITIATIVE.held(scene.table).items()
        seen = (each for audience, each in held if each and scene.sees(audience))
        return (initiative_card(scene, each) for each in seen if scene.only_card in (0, each.id))
