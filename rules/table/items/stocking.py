"""Filling a pack from a character's file, and again from a later one."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from rules.audience import Audience
from rules.decision import Decision
from rules.moves import Command, Plan, Why
from rules.names import fold, plain
from rules.refusal import Refused
from rules.scene import Scene
from rules.state import Table
from rules.table.characters.authority import controlled, in_play
from rules.table.characters.revising import DraftChanged
from rules.table.items.facts import ItemAwaited, ItemCounted, ItemListed
from rules.table.items.limits import require_room
from rules.table.items.naming import Thing, kind_of, new_lot, things_of
from rules.table.items.pack import (
    MOST_KINDS,
    MOST_OF_A_KIND,
    Stock,
    awaited_by,
    count_of,
    lots_of,
    openly_held,
    side_audience,
    truly_held,
)
from rules.table.sheets.naming import LONGEST_NAME
from rules.table.sheets.state import draft_of

_NAMEABLE = {"[": "(", "]": ")", '"': "''", "`": "'"}


class Carried(Struct, frozen=True):
    """A line of a file's gear. Coins are named as in `gold` or `gp`."""

    name: str
    count: int = 1


class StockPack(Command, frozen=True, tag="stock-pack/1"):
    """Where the file's sheet waits for the GM, so does this, in the place of any earlier file's."""

    untyped = True
    character: int
    stock: tuple[Stock, ...]

    def plan(self, decision: Decision) -> Plan:
        table, holder, to = decision.table, self.character, side_audience(self.character)
        waiting = controlled(table, decision.sender, holder).status == "waiting"
        if not waiting:
            in_play(table, holder)
        for each in self.stock:
            held = openly_held(table, holder, (each.lot,))
            if not (0 <= each.listed <= MOST_OF_A_KIND and -held <= each.change <= each.listed):
                raise Refused(f"A count is 0 to {MOST_OF_A_KIND:,}.")
        listed = {name: lot.listed for name, lot in lots_of(table, holder).items()}
        if sum(map(bool, (listed | {each.lot: each.listed for each in self.stock}).values())) > MOST_KINDS:
            raise Refused(f"A file can list {MOST_KINDS} kinds of thing at most.")
        _forget(decision, holder)
        draft = draft_of(table, holder)
        if waiting or (draft and not draft.rejected and not decision.sender.gm):
            decision.add(to, *(ItemAwaited(holder=holder, lot=each.lot, stock=each) for each in self.stock))
        else:
            _put_in(decision, holder, self.stock)
        return Plan(audience=to)


def follow_draft(decision: Decision, fact: DraftChanged, to: Audience, before: Table) -> None:
    """Awaited things arrive when their sheet does, and are forgotten if it never will."""
    holder = fact.character
    if to != side_audience(holder) or not (stock := awaited_by(decision.table, holder)):
        return
    if draft_of(decision.table, holder) is None:
        draft, retired = draft_of(before, holder), decision.table.characters[holder].status == "retired"
        if retired or fact.why == Why("draft-withdrawn") or (draft and draft.rejected):
            _forget(decision, holder)
        else:
            _put_in(decision, holder, stock)


def _forget(decision: Decision, holder: int) -> None:
    for each in awaited_by(decision.table, holder):
        decision.add(side_audience(holder), ItemAwaited(holder=holder, lot=each.lot))


def _put_in(decision: Decision, holder: int, stock: Iterable[Stock]) -> None:
    to = side_audience(holder)
    for lot, listed, asked in map(astuple, stock):
        # Some may have been given away while the sheet waited.
        if change := max(asked, -count_of(decision.table, holder, (lot,))):
            decision.add(to, ItemCounted(holder=holder, lot=lot, change=change, why=Why("item-file")))
        decision.add(to, ItemListed(holder=holder, lot=lot, listed=listed))
    require_room(decision, holder, secret=False)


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
            stock.append(Stock(lot, count, change))
    return StockPack(character, tuple(stock))


def _by_kind(gear: Iterable[Carried]) -> dict[str, Carried]:
    """Lines of one kind are added up, under a name that tags can hold."""
    found: dict[str, Carried] = {}
    for name, count in map(astuple, gear):
        name = " ".join("".join(_NAMEABLE.get(plain(each), each) for each in name).split())
        name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
        if count > 0 and fold(name):
            old = found.get(kind := kind_of(name), Carried(name, 0))
            found[kind] = Carried(old.name, old.count + count)
        if len(found) > MOST_KINDS:
            raise Refused(f"A file can list {MOST_KINDS} kinds of thing at most.")
    return found
