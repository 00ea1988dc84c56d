"""The components of presets, and of clocks in the sizes that one gives."""

from collections.abc import Collection, Iterator
from types import MappingProxyType

from rules.audience import TABLE
from rules.component import Component
from rules.freeform.presets.choosing import preset_form
from rules.freeform.presets.preset import PRESET, preset_of
from rules.state import Table
from rules.table.progress.component import ProgressClocks
from rules.texts import Name


class Presets(Component):
    partitions = (PRESET,)
    forms = MappingProxyType({"preset": preset_form})

    def headings(self, table: Table) -> Iterator[Name]:
        if chosen := PRESET.peek(table, TABLE):
            yield chosen.preset.title
            yield from (text for group in chosen.preset.numbers for text in (group.title, group.hint))

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        """The rules are the game's, and outlast the GM who gave them."""
        if chosen := PRESET.peek(table, TABLE):
            yield from (*chosen.source, *self.headings(table))


class PresetClocks(ProgressClocks):
    def sizes(self, table: Table) -> tuple[int, ...]:
        return preset_of(table).clocks or super().sizes(table)
