"""Things come into play, go from pack to pack, and are used up."""

from typing import Literal

from msgspec import Struct

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.moves import Command, Move, Plan, Why
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import controlled, gm_only, in_play, plays
from rules.table.items.facts import ItemCounted
from rules.table.items.limits import require_room
from rules.table.items.pack import (
    NO_NOTE,
    STASH,
    ItemNote,
    count_of,
    holder_name,
    is_shown,
    lots_of,
    openly_held,
    sees_into,
    side_audience,
    truly_held,
)
from rules.table.tags.lists import first_few
from rules.texts import NO_TEXT, Name, Phrase, TextId
from rules.wording import listed

ItemWay = Literal["give", "loot", "find", "use", "drop", "take"]
"""A gift has a giver and takers. The next two have no giver, and the last three no takers."""
_DEEDS = {"give": "Give", "loot": "Give", "find": "Pick up", "use": "Use up", "drop": "Drop", "take": "Take"}


class Parcel(Struct, frozen=True, array_like=True, omit_defaults=True):
    count: int
    """For each taker."""
    out_of: tuple[Name, ...] = ()
    into: tuple[tuple[Name, ...], ...] = ()
    """Each taker's lots of the thing. The first is added to."""
    note: ItemNote = NO_NOTE
    shown_as: Name = ""
    """The giver's open lot, into which what was carried in secret is brought first."""


class MoveItems(Command, frozen=True, tag="move-items/1"):
    way: ItemWay
    giver: int | None
    takers: tuple[int, ...]
    parcels: tuple[Parcel, ...]
    secret: bool = False
    label: TextId = NO_TEXT
    confided: bool = False
    """It is open, but its counts or its lots tell of the giver's secret side."""
    stolen: bool = False
    """The giver's player can't read the tag, and learns only that the things are gone."""

    def plan(self, decision: Decision) -> Plan:
        self._require_allowed(decision)
        for parcel in self.parcels:
            if self.giver is not None and parcel.shown_as:
                self._bring_out(decision, self.giver, parcel)
            self._move(decision, parcel)
        for taker in self.takers:
            require_room(decision, taker, self.secret)
        return self._readers(decision)

    def says(self, table: Table, move: Move) -> Phrase:
        things = first_few(f"{(each.out_of or each.into[0])[0]} × {each.count:,}" for each in self.parcels)
        source = "" if self.giver is None else f" from {_called(table, self.giver)}"
        takers = listed(_called(table, taker) for taker in self.takers)
        joiner = "for" if self.way == "find" else "to each of" if self.takers[1:] else "to"
        to = f" {joiner} {takers}" if takers else ""
        return f"{_DEEDS[self.way]} {things}{source}{to}{', in secret' * self.secret}."

    def _require_allowed(self, decision: Decision) -> None:
        table, sender = decision.table, decision.sender
        if self.way in ("loot", "take"):
            gm_only(sender, "hand out loot or take things away")
        if self.stolen:
            gm_only(sender, "pick a pocket")
        if self.giver in self.takers:
            raise Refused(f"{holder_name(table, self.giver)} can't be both the giver and the taker.")
        for holder in self.takers if self.way == "find" else () if self.giver is None else (self.giver,):
            require_reach(decision, holder)
        for holder in filter(None, (*self.takers, None if sender.gm else self.giver)):
            if self.way == "give" or table.characters[holder].status != "waiting":
                in_play(table, holder)

    def _held(self, table: Table, giver: int, lots: tuple[Name, ...]) -> int:
        return (truly_held if self.secret else openly_held)(table, giver, lots)

    def _bring_out(self, decision: Decision, giver: int, parcel: Parcel) -> None:
        short = parcel.count * max(1, len(self.takers)) - openly_held(decision.table, giver, parcel.out_of)
        for lot in parcel.out_of:
            if (count := min(short, count_of(decision.table, giver, (lot,), secret=True))) > 0:
                bring_out(decision, giver, lot, count, (parcel.shown_as, *parcel.out_of))
                short -= count

    def _move(self, decision: Decision, parcel: Parcel) -> None:
        giver, note = self.giver, parcel.note
        lots = tuple(dict.fromkeys(filter(None, (parcel.shown_as, *parcel.out_of))))
        if parcel.count < 1:
            raise Refused("A count is 1 or more.")
        if giver is not None:
            held, wanted = self._held(decision.table, giver, lots), parcel.count * max(1, len(self.takers))
            if held < wanted:
                whose = holder_name(decision.table, giver)
                raise Refused(f"{whose} has too few {parcel.out_of[0]}: {held:,}, and this takes {wanted:,}.")
            sides = (lots_of(decision.table, giver), lots_of(decision.table, giver, self.secret))
            notes = (side[lot].note for side in sides for lot in lots if lot in side)
            note = next((each for each in notes if each.public), NO_NOTE)
            if not self.takers:
                self._draw(decision, giver, lots, parcel.count, Why(f"item-{self.way}", text=self.label))
        for taker, (lot, *others) in zip(self.takers, parcel.into, strict=True):
            why = Why(f"item-{self.way}", text=self.label)
            if giver is not None:
                self._draw(decision, giver, lots, parcel.count, self._why(decision.table, "to", taker))
                why = self._why(decision.table, "from", giver)
            blind = not sees_into(decision.table, decision.sender, taker, self.secret)
            fact = ItemCounted(
                holder=taker,
                lot=lot,
                secret=self.secret,
                change=parcel.count,
                why=why,
                others=tuple(others),
                note=note,
                slipped_by=decision.sender.member * blind,
            )
            decision.add(side_audience(taker, self.secret), fact)

    def _why(self, table: Table, way: str, other: int) -> Why:
        if other == STASH:
            return Why(f"item-{way}-stash", text=self.label)
        return Why(f"item-{way}", table.name(other), text=self.label)

    def _draw(self, decision: Decision, giver: int, lots: tuple[Name, ...], count: int, why: Why) -> None:
        why = Why("item-missing") if self.stolen else why
        for lot in lots:
            if taken := min(count, self._held(decision.table, giver, (lot,))):
                others = _others(decision.table, giver, lot, lots, self.secret)
                fact = ItemCounted(
                    holder=giver, lot=lot, secret=self.secret, change=-taken, why=why, others=others
                )
                decision.add(side_audience(giver, self.secret), fact)
                count -= taken

    def _readers(self, decision: Decision) -> Plan:
        """The command names lots, so it is as hidden as each side into which its sender looked."""
        table = decision.table
        holders = [*self.takers, *([] if self.giver is None else [self.giver])]
        sides: list[Audience] = [table.characters[one].known_to for one in holders if one]
        for one in holders:
            secret = self.secret or (self.confided and one == self.giver)
            sides += [
                side_audience(one, s) for s in (False, secret) if sees_into(table, decision.sender, one, s)
            ]
        hidden = not any(is_shown(table, one) for one in holders)
        return Plan(audience=both(*map(side_audience, holders)) if hidden else TABLE, sources_to=both(*sides))


def require_reach(decision: Decision, holder: int) -> None:
    """A GM can still go through the pack of someone who has left the story."""
    table, sender = decision.table, decision.sender
    if holder and controlled(table, sender, holder).status == "retired" and not sender.gm:
        in_play(table, holder)
    if holder == STASH and not (sender.gm or any(plays(sender, one) for one in table.active())):
        raise Refused("You need a character in play to reach into the stash.")


def bring_out(decision: Decision, holder: int, lot: Name, count: int, shown_as: tuple[Name, ...]) -> None:
    """Moves `count`, which may be negative, from a lot's secret side to the first of `shown_as`."""
    others = _others(decision.table, holder, shown_as[0], shown_as, secret=False)
    shown = ItemCounted(holder=holder, lot=shown_as[0], change=count, why=Why("item-shown"), others=others)
    decision.add(side_audience(holder), shown)
    decision.add(
        side_audience(holder, secret=True), ItemCounted(holder=holder, lot=lot, secret=True, change=-count)
    )


def _others(table: Table, holder: int, lot: Name, lots: tuple[Name, ...], secret: bool) -> tuple[Name, ...]:
    """An open fact names no secret lot."""
    return tuple(
        each for each in dict.fromkeys(lots) if each != lot and (secret or each in lots_of(table, holder))
    )


def _called(table: Table, holder: int) -> Phrase:
    return table.name(holder) if holder else "the stash"
