"""Filling a pack from a character's file, and again from a later one."""

from collections.abc import Iterable
from textwrap import shorten

from msgspec import Struct
from msgspec.structs import astuple

from rules.decision import Decision
from rules.moves import Command, Plan, Why
from rules.names import fold, plain
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.authority import controlled, in_play
from rules.table.items.facts import ItemCounted, ItemListed
from rules.table.items.limits import require_room
from rules.table.items.naming import Thing, kind_of, new_lot, new_note, things_of
from rules.table.items.pack import (
    LONGEST_NOTE,
    MOST_KINDS,
    MOST_OF_A_KIND,
    NO_NOTE,
    ItemNote,
    count_of,
    lots_of,
    openly_held,
    side_audience,
    truly_held,
)
from rules.table.sheets.naming import LONGEST_NAME
from rules.texts import Name

_NAMEABLE = {"[": "(", "]": ")", '"': "''", "`": "'"}


class Carried(Struct, frozen=True):
    """A line of a file's gear. Coins are named as in `gold` or `gp`."""

    name: str
    count: int = 1
    note: str = ""


class Stock(Struct, frozen=True, array_like=True, omit_defaults=True):
    lot: Name
    listed: int
    change: int = 0
    note: ItemNote = NO_NOTE


class StockPack(Command, frozen=True, tag="stock-pack/1"):
    untyped = True
    character: int
    stock: tuple[Stock, ...]

    def plan(self, decision: Decision) -> Plan:
        holder, to = self.character, side_audience(self.character)
        if controlled(decision.table, decision.sender, holder).status != "waiting":
            in_play(decision.table, holder)
        for lot, listed, change, note in map(astuple, self.stock):
            if not 0 <= listed <= MOST_OF_A_KIND or -change > openly_held(decision.table, holder, (lot,)):
                raise Refused(f"A count is 0 to {MOST_OF_A_KIND:,}.")
            if change:
                decision.add(
                    to, ItemCounted(holder=holder, lot=lot, change=change, why=Why("item-file"), note=note)
                )
            decision.add(to, ItemListed(holder=holder, lot=lot, listed=listed))
        if sum(lot.listed > 0 for lot in lots_of(decision.table, holder).values()) > MOST_KINDS:
            raise Refused(f"A file can list {MOST_KINDS} kinds of thing at most.")
        require_room(decision, holder, secret=False)
        return Plan(audience=to)


def stock_pack(scene: Scene, character: int, gear: Iterable[Carried]) -> StockPack:
    """A thing whose count differs from the last file's takes the new count. The rest stay as play left them.

    The command's `stock` is empty if nothing differs.
    """
    controlled(scene.table, scene.sender, character)
    wanted, things, held = _by_kind(gear), things_of(scene, character), lots_of(scene.table, character)
    stock = []
    for kind in wanted | things:
        thing, new = things.get(kind, Thing("")), wanted.get(kind, Carried("", 0))
        if new.count == sum(held[lot].listed for lot in thing.open_lots):
            continue
        first, *others = thing.open_lots or (new_lot(scene, new.name, character, secret=False),)
        for lot, count in ((first, new.count), *((other, 0) for other in others)):
            # The table goes on seeing what was given away in secret.
            seeming = count_of(scene.table, character, (lot,))
            change = max(count, seeming - truly_held(scene.table, character, (lot,))) - seeming
            noted = change > 0 and not thing.note
            stock.append(
                Stock(lot, count, change, new_note(scene, new.note * noted, character, secret=False))
            )
    return StockPack(character, tuple(stock))


def _by_kind(gear: Iterable[Carried]) -> dict[str, Carried]:
    """Lines of one kind are added up, under a name that tags can hold."""
    found: dict[str, Carried] = {}
    for name, count, note in map(astuple, gear):
        name = " ".join("".join(_NAMEABLE.get(plain(each), each) for each in name).split())
        name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        if count > 0 and fold(name):
            old = found.get(kind := kind_of(name), Carried(name, 0))
            note = old.note or shorten(note, LONGEST_NOTE, placeholder="…")
            found[kind] = Carried(old.name, old.count + count, note)
        if len(found) > MOST_KINDS:
            raise Refused(f"A file can list {MOST_KINDS} kinds of thing at most.")
    return found
