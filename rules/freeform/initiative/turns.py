"""Passing the turn, delaying and leaving."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.decision import Decision
from rules.freeform.initiative.blocks import SIDES, block_from, by_side
from rules.freeform.initiative.facts import (
    EndedEarly,
    SeatsLeft,
    SeatsSorted,
    SeatsTaken,
    TurnBegan,
    TurnEnded,
)
from rules.freeform.initiative.order import Initiative, Seat, read_order_named, running
from rules.freeform.rolls.actors import read_actors
from rules.moves import Command, Fact, Move, Plan
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import controlled, gm_only, plays, stands_in
from rules.table.house.switches import in_force
from rules.table.tags.groups import read_names
from rules.table.tags.reader import TagReader, read
from rules.table.turns.clocks import start_clock
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import listed


def record(decision: Decision, fight: Initiative, *facts: Fact) -> Plan:
    """Adds `facts` to `fight` as it stands, and passes the turn on if they leave nobody with it."""
    decision.add(fight.audience, *facts)
    now = running(decision.table, fight.id)
    if now.seats and (now.round or not (now.called or now.rolling)):
        now = sort_sides(decision, now, (fight.seats if fight.round and fight.seats else now.seats)[0])
        later = [one for one in now.seated if any(one in seat.characters for seat in fight.later)]
        if not now.acting:
            begin_turn(decision, now, now.round + bool(fight.acting and not later), (later or now.seated)[0])
    return Plan(audience=fight.audience)


def sort_sides(decision: Decision, fight: Initiative, leader: Seat) -> Initiative:
    if (seats := by_side(decision.table, fight, leader)) != fight.seats:
        decision.add(fight.audience, SeatsSorted(tuple(seat.characters[0] for seat in seats)))
    return running(decision.table, fight.id)


def begin_turn(decision: Decision, fight: Initiative, round: int, character: int) -> None:
    """For the character, and all who act together with them."""
    block = block_from(decision.table, fight, character)
    decision.add(fight.audience, TurnBegan(max(1, round), block))
    start_clock(decision, fight.audience, fight.key)
    if early := tuple(one for one in block if one in fight.early):
        record(decision, running(decision.table, fight.id), TurnEnded(early, "early"))


def end_turns(
    decision: Decision, fight: Initiative, characters: Sequence[int], *, override: bool = False
) -> None:
    """A turn that is still to come in this round ends early. One that is over stays so."""
    coming = [one for seat in fight.later for one in seat.characters] if fight.round else fight.everyone
    if early := tuple(one for one in characters if one in coming and one not in fight.early):
        decision.add(fight.audience, EndedEarly(early, override=override))
    if ending := tuple(one for one in fight.acting if one in characters):
        record(decision, running(decision.table, fight.id), TurnEnded(ending, override=override))


class EndTurn(Command, frozen=True, tag="end-turn/1"):
    """For the character and `others`, and all who share their seats."""

    fight: int
    character: int
    others: tuple[int, ...] = ()

    def plan(self, decision: Decision) -> Plan:
        table, fight, named = (
            decision.table,
            running(decision.table, self.fight),
            (self.character, *self.others),
        )
        for character in named:
            controlled(table, decision.sender, character)
        if not set(named).intersection(fight.everyone):
            raise Refused(f"{table.name(self.character)} isn't in initiative #{fight.id}.")
        mates = (
            one for seat in fight.seats if set(named).intersection(seat.characters) for one in seat.characters
        )
        end_turns(
            decision,
            fight,
            tuple(dict.fromkeys((*named, *mates))),
            override=stands_in(decision, self.character),
        )
        return Plan(audience=fight.audience)

    def says(self, table: Table, move: Move) -> Phrase:
        fight, who = running(table, self.fight), listed(map(table.name, (self.character, *self.others)))
        if self.character in fight.acting:
            return f"End the turns of {who}." if self.others else f"End {who}'s turn."
        if not fight.round or any(self.character in seat.characters for seat in fight.later):
            return f"End {who}'s turn in advance, so that it is skipped."
        return f"{who} has had a turn in this round already, so nothing changes."


class Skip(Command, frozen=True, tag="skip/1"):
    """Moves on without `characters`, or else all who are awaited, to act or to roll."""

    fight: int
    reason: TextId = NO_TEXT
    characters: tuple[int, ...] = ()

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "skip a turn")
        fight, late = running(decision.table, self.fight), decision.sender.overdue
        if not fight.seats:
            raise Refused("Nobody is in the order yet.")
        awaited = fight.seats_up[0] if late and fight.acting else fight.acting or fight.called + fight.rolling
        if self.characters and not (awaited := tuple(one for one in fight.acting if one in self.characters)):
            raise Refused(f"{decision.table.name(self.characters[0])} doesn't have the turn.", "[skip]")
        ended = TurnEnded(awaited, "missed" if late else "skipped", override=not late, reason=self.reason)
        record(decision, fight, ended)
        if not fight.round:
            now = sort_sides(decision, fight, fight.seats[0])
            begin_turn(decision, now, 1, now.seated[0])
        return Plan(audience=fight.audience)


class Delay(Command, frozen=True, tag="delay/1"):
    fight: int
    character: int
    after: int
    others: tuple[int, ...] = ()
    """The rest of a mob that waits as one."""

    def plan(self, decision: Decision) -> Plan:
        table, fight, who = (
            decision.table,
            running(decision.table, self.fight),
            (self.character, *self.others),
        )
        for character in who:
            controlled(table, decision.sender, character)
            if character not in fight.acting:
                waiting = listed(map(table.name, fight.called + fight.rolling)) or "someone"
                up = listed(map(table.name, fight.acting))
                raise Refused(
                    f"{table.name(character)} doesn't have the turn. {up} to act."
                    if up
                    else f"Nobody has the turn yet: {waiting} must roll first."
                )
        if in_force(table, SIDES):
            raise Refused("Each side acts together in this game, so nobody can delay their turn.")
        if not any(self.after in seat.characters for seat in fight.later):
            raise Refused(f"{table.name(self.after)} has no turn later in this round.")
        seat = Seat(who, fight.seats[fight.place(self.after)].score, fight.seats[fight.place(who[0])].roll)
        taken = ((seat, fight.without(*who).place(self.after) + 1),)
        return record(
            decision, fight, SeatsTaken(taken, "delayed", self.after, override=stands_in(decision, who[0]))
        )


class Leave(Command, frozen=True, tag="leave-fight/1"):
    fight: int
    characters: tuple[int, ...]
    reason: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, fight = decision.table, running(decision.table, self.fight)
        inside = tuple(one for one in self.characters if one in fight.everyone)
        if not inside:
            raise Refused(f"{table.name(self.characters[0])} isn't in initiative #{fight.id}.")
        for character in inside:
            controlled(table, decision.sender, character)
            if character in fight.rolling:
                raise Refused(f"{table.name(character)}'s initiative dice have yet to fall.")
        override = any(stands_in(decision, one) for one in inside)
        return leave(decision, fight, inside, override=override, reason=self.reason)


def leave(decision: Decision, fight: Initiative, characters: tuple[int, ...], **marks: Any) -> Plan:
    kept = (replace(s, characters=(one,)) for s in fight.seats for one in s.characters if one in characters)
    return record(decision, fight, SeatsLeft(characters, tuple(kept), **marks))


def read_next(reader: TagReader) -> Command:
    """With nobody named, it is for the post's speaker, or else for all of the author's who are up."""
    if several := read_actors(reader):
        first, *others = several.actors
        return read(
            reader.scene,
            several.tag,
            lambda rest: EndTurn(read_order_named(rest).id, first, tuple(others), comment=rest.label()),
        )
    named, fight = reader.named_actor(), read_order_named(reader)
    speaker = 0 if reader.take("all") else reader.sender.speaker
    seats = [seat for seat in fight.seats_up if plays(reader.sender, reader.table.characters[seat[0]])]
    own = [seat[0] for seat in [seat for seat in seats if speaker in seat] or seats]
    if reader.sender.gm and not (own or named or speaker in fight.everyone):
        raise Refused(
            "The turn isn't yours to end. You can move on without whoever has it.", f"[skip #{fight.id}]"
        )
    first, *others = [named] if named else own or [reader.actor(lambda one: one.id in fight.everyone)]
    reader.take("turn")
    return EndTurn(fight.id, first, tuple(others), comment=reader.label())


def read_skip(reader: TagReader) -> Command:
    fight = read_order_named(reader)
    characters = read_names(reader)
    return Skip(fight.id, reader.label(fight.audience), characters)


def read_delay(reader: TagReader) -> Command:
    if several := read_actors(reader):
        return read(reader.scene, several.tag, lambda rest: _read_delay(rest, several.actors))
    return _read_delay(reader, ())


def _read_delay(reader: TagReader, mob: tuple[int, ...]) -> Command:
    named, fight = reader.named_actor(), read_order_named(reader)
    mob = tuple(one for one in mob if one in fight.acting) or mob
    character, *others = mob or (named or reader.actor(lambda character: character.id in fight.acting),)
    reader.take("until")
    reader.expect("after", fixes=["[delay after NAME]"])
    after = read_seated(reader, fight)[-1]
    return Delay(fight.id, character, after, tuple(others), comment=reader.label())


def read_seated(reader: TagReader, fight: Initiative) -> tuple[int, ...]:
    """A character, or those of a mob who are in the order, in that order."""
    named = read_names(reader) or (reader.character(),)
    return tuple(one for one in fight.seated if one in named) or named


def read_leave(reader: TagReader) -> Command:
    named, fight = reader.named_actor(), read_order_named(reader)
    if not named and not reader.done:
        reader.take("as")
        characters = read_names(reader) or (reader.character(),)
    else:
        characters = (named or reader.actor(lambda character: character.id in fight.everyone),)
    return Leave(fight.id, characters, reader.label(fight.audience))
