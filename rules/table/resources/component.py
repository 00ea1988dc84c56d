"""The component of resources. A system says which there are, in a subclass."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from rules.component import Component, Setting
from rules.moves import Command
from rules.offer import NUMBER, WHY, Offer
from rules.scene import Scene
from rules.state import Partition, Table
from rules.table.resources.awards import ChangeResource, ResourceRules, read_award, resource_names
from rules.table.resources.balance import BALANCES, balance_of
from rules.table.resources.ledger import Counting
from rules.table.sheets.state import sheet_audience
from rules.table.tags.menu import Menu
from rules.table.tags.mob_offers import with_mobs
from rules.table.tags.reader import TagReader
from rules.texts import Name
from rules.views import Meter, Sheet


class Resources(Component, ResourceRules, Counting):
    partitions: Sequence[Partition[Any]] = (BALANCES,)
    verbs = MappingProxyType({"award": read_award, "take": read_award})
    reasons = MappingProxyType(
        {
            "gm-add": "awarded by the GM",
            "gm-take": "taken by the GM",
            "gm-set": "set by the GM",
            "set-since": "{who}'s {name} stays as it is, since it was set after that roll",
            "too-long-ago": "{who}'s {name} is left as it is: it has changed too often since that roll",
        }
    )

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        kinds = self.held_by(scene.table, character)
        meters = (
            Meter(kind.name, balance_of(scene.table, character, kind.name), kind.most) for kind in kinds
        )
        return replace(sheet, meters=(*sheet.meters, *meters))

    def settings(self, reader: TagReader, holder: int, card: int | None) -> Iterator[Setting]:
        def command(resource: Name, value: int) -> Command:
            return ChangeResource(
                (holder,), resource, value, reader.reason_within(sheet_audience(holder)), to=True
            )

        for (resource, _), name in resource_names(reader, holder).items() if card is None else ():
            yield Setting(name, partial(command, resource), alias=name != resource)

    def offers(self, menu: Menu) -> Iterator[Offer]:
        characters = menu.controlled if menu.gm and not menu.owed_only else ()
        return with_mobs(menu, characters, partial(self._awards, menu))

    def _awards(self, menu: Menu, character: int) -> Iterator[Offer]:
        name, who = menu.table.name(character), menu.name(character)
        offer = partial(menu.offer, "Characters", character=character, button=True)
        for resource, *_ in self.held_by(menu.table, character):
            yield offer(
                f"Award {name} {resource}",
                "award",
                who,
                NUMBER,
                menu.typed(resource),
                does="Adds to what they have to spend.",
            )
            if balance_of(menu.table, character, resource):
                yield offer(
                    f"Take one of {name}'s {resource}",
                    "take",
                    who,
                    "1",
                    menu.typed(resource),
                    note=WHY,
                    does="Takes from what they have to spend.",
                )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterable[Name]:
        held = (each for balances in BALANCES.each(table) for each in balances.items())
        return (resource for resource, balance in held if balance.holder not in gone)
