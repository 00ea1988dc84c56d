"""What happens to a lot. Each change is a line of the ledger."""

from msgspec.structs import replace

from rules.audience import Audience
from rules.moves import Entry, Fact, Why
from rules.state import Table
from rules.table.items.pack import (
    NO_NOTE,
    PACKS,
    STASH,
    ItemNote,
    Lot,
    Lots,
    Stock,
    count_of,
    holder_name,
    lots_of,
    side_audience,
    truly_held,
)
from rules.texts import Name, say, texts_in
from rules.wording import up_or_down


class LotFact(Fact, frozen=True, kw_only=True):
    partition = PACKS
    holder: int
    lot: Name
    secret: bool = False

    def moved(self, lot: Lot) -> Lot:
        raise NotImplementedError

    def changed(self, held: Lots) -> Lots:
        lot = self.moved(held.get(self.lot) or Lot(self.holder))
        lots = {**held, self.lot: lot}
        if not (lot.count or lot.listed or lot.awaited):
            del lots[self.lot]
        return lots

    def fits(self, before: Table, to: Audience) -> bool:
        exists = not self.secret if self.holder == STASH else self.holder in before.characters
        return exists and to == side_audience(self.holder, self.secret)

    def held(self, table: Table, *others: Name) -> int:
        """As far as the fact's readers know."""
        return (truly_held if self.secret else count_of)(table, self.holder, (self.lot, *others))


class ItemCounted(LotFact, frozen=True, kw_only=True, tag="item-counted/1"):
    change: int
    why: Why | None = None
    """With none, another fact tells of it."""
    others: tuple[Name, ...] = ()
    """The pack's other lots of the same thing, which the ledger's balance takes in."""
    note: ItemNote = NO_NOTE
    """For a lot that has none."""
    slipped_by: int = 0

    def moved(self, lot: Lot) -> Lot:
        note, slipped_by = lot.note if lot.note.text else self.note, lot.slipped_by or self.slipped_by
        return replace(lot, count=lot.count + self.change, note=note, slipped_by=slipped_by)

    def fits(self, before: Table, to: Audience) -> bool:
        return super().fits(before, to) and self.held(before) + self.change >= 0

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        if self.why is None:
            return None
        was, name = self.held(before, *self.others), self.lot
        how = f"{name} {up_or_down(was, was + self.change)}"
        # There may be more of it, in lots of which the giver couldn't know. Coins have only one.
        if self.slipped_by and texts_in(name):
            how, name = f"{name} {self.change:+,}", f"{name}, in this gift"
        why = "in secret, " * self.secret + self.why.clause(after, self.holder)
        text = f"{holder_name(after, self.holder)}: {how} ({why})."
        gain = self.change > 0 and self.why.term in after.system.gains
        return Entry(text, self.holder, 0, name, self.change, was + self.change, gain=gain)


class ItemNoted(LotFact, frozen=True, kw_only=True, tag="item-noted/1"):
    note: ItemNote

    def moved(self, lot: Lot) -> Lot:
        return replace(lot, note=self.note)

    def fits(self, before: Table, to: Audience) -> bool:
        return super().fits(before, to) and self.lot in lots_of(before, self.holder, self.secret)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        says = f"is noted: {say(self.note.text)}" if self.note.text else "has its note removed."
        text = f"{holder_name(after, self.holder)}: {self.lot} {says}"
        return Entry(text, self.holder, 0, self.lot, 0, self.held(after))


class ItemListed(LotFact, frozen=True, kw_only=True, tag="item-listed/1"):
    listed: int

    def moved(self, lot: Lot) -> Lot:
        return replace(lot, listed=self.listed, awaited=None)


class ItemAwaited(LotFact, frozen=True, kw_only=True, tag="item-awaited/1"):
    stock: Stock | None = None

    def moved(self, lot: Lot) -> Lot:
        return replace(lot, awaited=self.stock)
