"""The component of items."""

from collections.abc import Collection, Iterator
from types import MappingProxyType

from msgspec.structs import replace

from rules.component import Component
from rules.scene import Scene
from rules.state import Table
from rules.table.items import stocking  # noqa: F401 (no tag gives its command)
from rules.table.items.pack import PACKS
from rules.table.items.showing import pack_block
from rules.texts import Name
from rules.views import Sheet


class Items(Component):
    partitions = (PACKS,)
    reasons = MappingProxyType({"item-file": "from the character's file"})
    gains = ("item-file",)

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        return replace(sheet, blocks=(*sheet.blocks, pack_block(scene, character)))

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        return (name for lots in PACKS.each(table) for name, lot in lots.items() if lot.holder not in gone)
