"""The component of harm, whose resources are Social and Physical Damage."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from types import MappingProxyType

from rules.component import Setting
from rules.firan.glossary import AT_RISK, DAMAGE_TO, HEALTH
from rules.firan.harm.injuries import INJURIES, injuries_of, undo_injury
from rules.firan.harm.resets import follow_ruling, read_reset
from rules.firan.harm.rulings import read_intervene, score_settings
from rules.firan.harm.scores import is_dead, stamina
from rules.offer import NUMBER, WHY, Offer
from rules.scene import Scene
from rules.state import Table
from rules.table.resources.awards import ResourceKind
from rules.table.resources.balance import BALANCES, balance_of
from rules.table.resources.component import Resources
from rules.table.resources.ledger import BalanceRestated
from rules.table.rolls.voiding import RollVoided
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import Name
from rules.views import Sheet

_RESETS = {
    "social": "Clear Social Damage, and lose 2d6 Reputation for good",
    "physical": "Clear Physical Damage, and take an Injury for good",
}


class Harm(Resources):
    partitions = (BALANCES, INJURIES)
    verbs = MappingProxyType({**Resources.verbs, "reset": read_reset, "intervene": read_intervene})
    reactions = (
        (RollVoided, lambda decision, fact, to, before: undo_injury(decision, fact.number)),
        (BalanceRestated, follow_ruling),
    )
    reasons = MappingProxyType(
        {
            **Resources.reasons,
            "reset": "after a reset",
            "injury": "from an Injury",
            "intervention": "by divine intervention",
            "returns": "{who} returns from death by divine intervention",
            "stays-dead": "the dead gain no Health",
            "stays-set": "it stays as the GM set it",
            "rolls-stand": "Any rolls that {who} has made since that reset stand as they were made",
            "reset-stands": "{who}'s reset had no {name} to clear. Void roll {number} to give its price back",
        }
    )

    def held_by(self, table: Table, holder: int) -> Iterable[ResourceKind]:
        return map(ResourceKind, DAMAGE_TO.values()) if holder else ()

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        """It has each damage already, beside its score."""
        return sheet

    def settings(self, reader: TagReader, holder: int, card: int | None) -> Iterator[Setting]:
        yield from super().settings(reader, holder, card)
        yield from score_settings(reader, holder) if holder else ()

    def live_names(self, table: Table, gone: Collection[int]) -> Iterable[Name]:
        return (each.name for who in table.characters if who not in gone for each in injuries_of(table, who))

    def fallen(self, scene: Scene, npcs: Collection[int]) -> Iterable[int]:
        return (npc for npc in npcs if stamina(scene.table, npc, HEALTH).condition)

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for character in () if menu.owed_only else menu.controlled:
            yield from _recovery(menu, character)
        yield from (offer for offer in super().offers(menu) if offer.verb == "award")


def _recovery(menu: Menu, character: int) -> Iterator[Offer]:
    table, name, who = menu.table, menu.table.name(character), menu.name(character)
    group, ruling = f"{name} recovers", partial(menu.offer, note=WHY, character=character, button=True)
    if is_dead(table, character):
        yield from [
            ruling(
                "Rulings",
                f"Divine intervention for {name}",
                "intervene",
                who,
                does="Brings them back from the dead.",
            )
        ] * menu.gm
        return
    for kind, label in _RESETS.items():
        if held := balance_of(table, character, damage := DAMAGE_TO[AT_RISK[kind]]):
            yield menu.act(
                character, group, label, "reset", kind, does="Clears all of that Damage, at a lasting price."
            )
            if menu.gm:
                yield ruling(
                    group,
                    f"Heal some of {name}'s {held} {damage}",
                    "take",
                    who,
                    NUMBER.but(hint=""),
                    damage,
                    does="Takes Damage away, at no price.",
                )
