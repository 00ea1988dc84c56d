"""Joining a conflict, fleeing it and changing target."""

import re
from typing import Generic, Literal

from msgspec.structs import replace

from rules.audience import TABLE
from rules.decision import Decision
from rules.moves import Command, Plan
from rules.refusal import Moot, Refused
from rules.state import Table
from rules.table.characters.appearing import appear
from rules.table.characters.authority import acting
from rules.table.conflicts.acting import MOST_PARTICIPANTS, players_against
from rules.table.conflicts.conflict import Conflict, E, Participant
from rules.table.conflicts.facts import ParticipantChanged
from rules.table.conflicts.reading import choose_conflict, read_turn
from rules.table.conflicts.settling import settle
from rules.table.conflicts.state import live_conflict, noun, numbered
from rules.table.rolls.amending import close_rolls
from rules.table.sheets.state import sheet_audience
from rules.table.tags.cursor import VERSUS
from rules.table.tags.mobs import ForEach, NotOne
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, TextId


def _unsettled(decision: Decision, number: int, character: int) -> Conflict:
    acting(decision, character)
    conflict = live_conflict(decision.table, number)
    if not conflict.terms.may_join(conflict):
        status = conflict.terms.status(decision.table, conflict)
        raise Moot(f"Nobody can join, flee or change target now. {status}".strip())
    return conflict


def _present(table: Table, conflict: Conflict, character: int) -> Participant:
    participant = conflict.participant(character)
    if participant is None or participant.left:
        raise Moot(f"{table.name(character)} isn't in {numbered(table, conflict.id)}.")
    return participant


class Join(Command, Generic[E], frozen=True, tag="join/2"):
    conflict: int
    character: int
    ally: int = 0
    """Whose side to take. With none, a side of their own."""
    asked: E | None = None

    def plan(self, decision: Decision) -> Plan:
        table, sender, name = decision.table, decision.sender, decision.table.name(self.character)
        conflict = _unsettled(decision, self.conflict, self.character)
        if known := conflict.participant(self.character):
            raise Moot(
                f"{name} has left this {noun(table)} for good." if known.left else f"{name} is already in it."
            )
        if len(conflict.participants) == MOST_PARTICIPANTS:
            raise Refused(f"A {noun(table)} can hold {MOST_PARTICIPANTS} characters at most.")
        alone = max(one.side for one in conflict.participants) + 1
        side = _present(table, conflict, self.ally).side if self.ally else alone
        if not sender.gm and sender.member in players_against(table, conflict, side):
            raise Refused("You have a character on another side, so only a GM can bring this one in.")
        appear(decision, conflict.audience, self.character)
        entrance = conflict.terms.admit(decision, conflict, self.character, self.asked)
        joins = Participant(self.character, side, entrance, conflict.exchange)
        decision.add(conflict.audience, ParticipantChanged(conflict.id, joins, "joins"))
        settle(decision, conflict.id)
        return Plan(
            audience=conflict.audience, sources_to=sheet_audience(self.character) if self.asked else TABLE
        )


def leave(
    decision: Decision,
    conflict: Conflict,
    character: int,
    how: Literal["flees", "flees-by-order", "leaves"],
    label: TextId = NO_TEXT,
) -> None:
    gone = replace(_present(decision.table, conflict, character), left=conflict.exchange)
    decision.add(conflict.audience, ParticipantChanged(conflict.id, gone, how, label))
    settle(decision, conflict.id)


class Flee(Command, frozen=True, tag="flee/1"):
    conflict: int
    character: int
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        conflict, name = (
            _unsettled(decision, self.conflict, self.character),
            decision.table.name(self.character),
        )
        _present(decision.table, conflict, self.character)
        if self.character not in conflict.awaited:
            raise Moot(f"Fleeing takes the place of an action, and {name} has none to take now.")
        close_rolls(decision, self.character)
        leave(
            decision,
            conflict,
            self.character,
            "flees-by-order" if decision.sender.overdue else "flees",
            self.label,
        )
        return Plan(audience=conflict.audience)


class ChangeTarget(Command, frozen=True, tag="change-target/1"):
    conflict: int
    character: int
    target: int

    def plan(self, decision: Decision) -> Plan:
        table, conflict = decision.table, _unsettled(decision, self.conflict, self.character)
        participant = replace(_present(table, conflict, self.character), target=self.target)
        if self.target not in conflict.opponents(self.character):
            raise Refused(f"{table.name(self.target)} isn't an opponent in {numbered(table, conflict.id)}.")
        decision.add(conflict.audience, ParticipantChanged(conflict.id, participant, "targets"))
        settle(decision, conflict.id)
        return Plan(audience=conflict.audience)


def _read_joiner(reader: TagReader) -> int:
    try:
        reader.acting_mob(whole=True)
    except ForEach as each:
        first = next(iter(each.mob.members.values()))
        others, alone = re.subn(r"(?<!\S)alone\b", lambda _: first, reader.tag.text, count=1, flags=re.I)
        if alone and "alone" not in first.lower():
            fix = f"{each.copies[0].spelt()} {reader.tag._replace(text=others).spelt()}"
            raise Refused("If the copies joined one by one, they would be against each other.", fix) from None
        raise
    return reader.actor()


def read_join(reader: TagReader) -> Command:
    """`[join Mara]` takes Mara's side, `[join vs Tobin]` the side against his, `[join alone]` a new one."""
    character, number = _read_joiner(reader), reader.trailing_reference()
    against, mob = reader.take(*VERSUS), reader.maybe_mob()
    named = None if mob else reader.maybe(reader.cast())
    if named is None and not mob and (against or not reader.take("alone")):
        named = reader.character()
    among = [*mob.members] if mob else [named or 0]
    conflict = choose_conflict(reader, number, lambda c: c.running, lambda c: any(map(c.participant, among)))
    if mob:
        present = [one for one in among if conflict.has(one)] or among[:1]
        if len(set(map(conflict.side_of, present))) > 1:
            raise NotOne(mob)
        named = present[0]
    if named and against:
        others = conflict.opponents(named)
        if len({conflict.side_of(other) for other in others}) != 1:
            raise Refused(
                "Name someone on the side to take.", *(f"[join {reader.typed(o)}]" for o in others[:4])
            )
        named = others[0]
    asked = conflict.terms.read_entrance(reader, character)
    return Join(conflict.id, character, named or 0, asked, comment=reader.label())


def read_flee(reader: TagReader) -> Command:
    conflict, character = read_turn(reader)
    return Flee(conflict.id, character, reader.label())


def read_target(reader: TagReader) -> Command:
    conflict, character = read_turn(reader)
    target = reader.character()
    return ChangeTarget(conflict.id, character, target, comment=reader.label())
