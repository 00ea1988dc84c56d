"""The component of items."""

from collections.abc import Collection, Iterable, Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.component import Component
from rules.offer import Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.revising import DraftChanged
from rules.table.items.offers import item_offers
from rules.table.items.pack import PACKS
from rules.table.items.reading import SHARED_VERBS, read_give, read_item, read_split
from rules.table.items.showing import pack_blocks
from rules.table.items.spare_verbs import read_spare
from rules.table.items.stocking import follow_draft
from rules.table.tags.menu import Menu
from rules.texts import Name
from rules.views import Sheet


class Items(Component):
    """A system lists it before any component that has its own `[take]`, `[use]` or `[drop]`."""

    partitions = (PACKS,)
    verbs = MappingProxyType({"give": read_give, "split": read_split, "item": read_item, **SHARED_VERBS})
    spare_verbs = MappingProxyType(dict.fromkeys(SHARED_VERBS, read_spare))
    reactions = ((DraftChanged, follow_draft),)
    reasons = MappingProxyType(
        {
            "item-to": "to {name}",
            "item-from": "from {name}",
            "item-to-stash": "to the stash",
            "item-from-stash": "from the stash",
            "item-loot": "from the GM",
            "item-find": "picked up, on the player's word",
            "item-file": "from the character's file",
            "item-use": "used up",
            "item-drop": "dropped",
            "item-take": "taken by the GM",
            "item-missing": "gone missing",
            "item-shown": "no longer a secret",
        }
    )
    gains = ("item-find", "item-file")

    def offers(self, menu: Menu) -> Iterable[Offer]:
        return () if menu.owed_only else item_offers(menu)

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        return replace(sheet, blocks=(*sheet.blocks, *pack_blocks(scene, character)))

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        return (name for lots in PACKS.each(table) for name, lot in lots.items() if lot.holder not in gone)
