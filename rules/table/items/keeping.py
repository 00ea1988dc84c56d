"""Changes that leave a thing where it is: its note, and letting the table know of it."""

from rules.decision import Decision
from rules.moves import Command, Plan
from rules.refusal import Moot
from rules.table.characters.authority import controlled
from rules.table.items.facts import ItemNoted
from rules.table.items.limits import require_room
from rules.table.items.moving import bring_out, require_reach
from rules.table.items.pack import ItemNote, count_of, holder_name, side_audience
from rules.texts import Name


class NoteItem(Command, frozen=True, tag="note-item/1"):
    holder: int
    lots: tuple[Name, ...]
    note: ItemNote
    secret: bool = False

    def plan(self, decision: Decision) -> Plan:
        require_reach(decision, self.holder)
        to = side_audience(self.holder, self.secret)
        for lot in self.lots:
            decision.add(to, ItemNoted(holder=self.holder, lot=lot, secret=self.secret, note=self.note))
        return Plan(audience=to)


class ShowItem(Command, frozen=True, tag="show-item/1"):
    character: int
    lots: tuple[Name, ...]
    shown_as: Name

    def plan(self, decision: Decision) -> Plan:
        holder = self.character
        controlled(decision.table, decision.sender, holder)
        counts = {lot: count_of(decision.table, holder, (lot,), secret=True) for lot in self.lots}
        if not any(counts.values()):
            raise Moot(f"{holder_name(decision.table, holder)} keeps no secret about {self.lots[0]}.")
        for lot, count in counts.items():
            if count:
                bring_out(decision, holder, lot, count, (self.shown_as if count > 0 else lot, *self.lots))
        require_room(decision, holder, secret=False)
        return Plan(audience=side_audience(holder), sources_to=side_audience(holder, secret=True))
