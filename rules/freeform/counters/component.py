"""The component of counters, which are Freeform's resources."""

from collections.abc import Collection, Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.freeform.counters.amounts import WAYS, read_change
from rules.freeform.counters.arriving import ARRIVALS, arrive, spent_on_arrival
from rules.freeform.counters.counter import Counter, counters_seen, find_counter, follow_sheet, health
from rules.freeform.counters.harm import health_of, pass_on
from rules.freeform.counters.offers import counter_offers
from rules.freeform.counters.resting import read_rest
from rules.freeform.counters.spending import DEEDS
from rules.freeform.presets.preset import has_preset, preset_of
from rules.offer import Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.revising import SheetChanged
from rules.table.resources.balance import ResourceAccount
from rules.table.resources.component import Resources
from rules.table.resources.ledger import BalanceChanged, BalanceRestated
from rules.table.sheets.state import sheet_seen
from rules.table.sheets.traits import Traits
from rules.table.tags.menu import Menu
from rules.views import Meter, Sheet


def _is_left_off(table: Table, counter: Counter) -> bool:
    """A monster's short form lacks a counter that the preset works out for everyone, until it is used."""
    preset, npc = preset_of(table), not table.characters[counter.holder].player
    listed = not preset.monster or counter.field.name in (*preset.monster, preset.health)
    return npc and not listed and counter.rule.most != "" and counter.left(table) == counter.cap


class Counters(Resources):
    partitions = (*Resources.partitions, ARRIVALS)
    verbs = MappingProxyType({**dict.fromkeys(WAYS, read_change), "rest": read_rest})
    reactions = (
        (SheetChanged, follow_sheet),
        (SheetChanged, arrive),
        (BalanceChanged, pass_on),
        (BalanceRestated, pass_on),
    )
    gains = (
        *(term + dice for term in ("restore", "gain", "set", "heal", "clear") for dice in ("", "-roll")),
        *("long-rest", "short-rest"),
    )
    reasons = MappingProxyType(
        {
            **Resources.reasons,
            **DEEDS,
            "long-rest": "after a long rest",
            "short-rest": "after a short rest",
            "counter-added": "new on the sheet",
            "counter-removed": "removed from the sheet",
            "new-maximum": "the maximum changed",
            "new-start": "the starting amount changed",
            "spent-in-file": "as in the character's file",
        }
    )

    def counts_up(self, table: Table, account: ResourceAccount) -> bool:
        counter = find_counter(table, account)
        return bool(counter and counter.counts_up)

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        waiting, meters = scene.table.characters[character].status == "waiting", []
        spent = dict(spent_on_arrival(scene.table, character))
        for counter in counters_seen(scene, character):
            lacks = min(counter.value, spent.get(counter.field.id, 0))
            first = lacks if counter.counts_up else counter.value - lacks
            now = first if waiting else counter.now(scene.table)
            if (now or counter.most) and not _is_left_off(scene.table, counter):
                name = counter.field.name + " (hidden)" * bool(counter.account.secrecy)
                meters.append(Meter(name, now, counter.most, counter.counts_up))
        return replace(sheet, meters=tuple(meters))

    def fallen(self, scene: Scene, npcs: Collection[int]) -> Iterator[int]:
        table, by_sheet = scene.table, dict[Traits, Counter | None]()
        for npc in npcs:
            # Most are copies, and working out a maximum is slow.
            if (sheet := sheet_seen(scene, npc)) not in by_sheet:
                by_sheet[sheet] = health_of(table, npc) if has_preset(table) else health(scene, npc)
            counter = by_sheet[sheet]
            if counter and counter.most and not counter._replace(holder=npc).left(table):
                yield npc

    def offers(self, menu: Menu) -> Iterator[Offer]:
        return counter_offers(menu)
