"""The component of conflicts. A system adds its own kinds, as `Terms`, and the verbs that open them."""

from collections.abc import Collection, Iterable, Iterator
from types import MappingProxyType

from rules.component import Component, Setting
from rules.offer import Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.conflicts.cards import conflict_card
from rules.table.conflicts.consequences import read_consequence, read_reject_consequence
from rules.table.conflicts.ending import read_end
from rules.table.conflicts.fallen import FATES, fallen_among
from rules.table.conflicts.joining import read_flee, read_join, read_target
from rules.table.conflicts.offers import shared_offers
from rules.table.conflicts.reactions import REACTIONS
from rules.table.conflicts.settling import OPEN_ACTIONS
from rules.table.conflicts.state import CONFLICTS, held_conflicts, noun, open_seals, visible_conflicts
from rules.table.conflicts.tracks import track_settings
from rules.table.conflicts.waiting import wait_in
from rules.table.house.switches import rule
from rules.table.sheets.layout import Fieldset
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.table.turns.wait import Wait
from rules.texts import Name
from rules.views import Card
from rules.wording import capitalized


class Conflicts(Component):
    partitions = (CONFLICTS, FATES)
    reactions = REACTIONS
    keys = MappingProxyType({"seal": lambda table, number, _: number not in open_seals(table)})
    verbs = MappingProxyType(
        {
            "join": read_join,
            "flee": read_flee,
            "target": read_target,
            "consequence": read_consequence,
            "confirm": read_consequence,
            "reject": read_reject_consequence,
            "end": read_end,
        }
    )
    reasons = MappingProxyType(
        {
            "conflict": "in a {name}",
            "consequence": "The consequence",
            "gm-ends": "Ended by the GM",
            "outcome-stands": "That roll's {name}, #{number}, is over, so who won it is left as it was",
        }
    )

    def house_rules(self, table: Table) -> Iterator[Fieldset]:
        seals = rule(OPEN_ACTIONS, "Everyone sees each action as it is posted, without waiting for the rest.")
        yield Fieldset(f"{capitalized(noun(table))}s", (seals,))

    def waits(self, table: Table) -> Iterator[Wait]:
        return (wait for each in held_conflicts(table) if (wait := wait_in(table, each)))

    def card_ids(self, table: Table) -> Iterator[int]:
        return (number for held in CONFLICTS.held(table).values() for number in held)

    def cards(self, scene: Scene) -> Iterator[Card]:
        return (
            conflict_card(scene, each) for each in held_conflicts(scene.table) if scene.sees(each.audience)
        )

    def fallen(self, scene: Scene, npcs: Collection[int]) -> Iterable[int]:
        return fallen_among(scene.table, npcs)

    def offers(self, menu: Menu) -> Iterator[Offer]:
        return (offer for each in visible_conflicts(menu.scene) for offer in shared_offers(menu, each))

    def settings(self, reader: TagReader, holder: int, card: int | None) -> Iterable[Setting]:
        return track_settings(reader, holder, card)

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        return (name for each in held_conflicts(table) for name in each.terms.live_names())
