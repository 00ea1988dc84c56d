"""The GM voids a roll, or reveals a sealed one. Its dice stay on the record either way."""

from typing import Generic

from msgspec.structs import replace

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.moves import Command, Entry, Fact, Move, Plan, Why
from rules.refusal import Refused
from rules.scene import PastRoll
from rules.state import Partition, Table
from rules.table.characters.authority import gm_only
from rules.table.resources.ledger import RollChange, changes_in, rule_on
from rules.table.rolls.amending import Amend
from rules.table.rolls.attempt import ATTEMPTS, REVISED, Attempt, P, attempt_numbered
from rules.table.rolls.facts import AttemptDropped, AttemptRecalled
from rules.table.rolls.numbers import PackedNumbers, has_number, with_number
from rules.table.rolls.recalling import declared_attempt, recall_amended
from rules.table.rolls.throwing import rescore
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId
from rules.wording import labelled

VOIDED: Partition[PackedNumbers] = Partition("voided", PackedNumbers, b"")
REVEALED: Partition[PackedNumbers] = Partition("revealed", PackedNumbers, b"")


def is_void(table: Table, number: int) -> bool:
    return has_number(VOIDED.peek(table, TABLE), number)


def is_revealed(table: Table, number: int) -> bool:
    return has_number(REVEALED.peek(table, TABLE), number)


class RollVoided(Fact, frozen=True, tag="roll-voided/1"):
    """A component that keeps something that a roll did undoes it in a reaction to this."""

    partition = VOIDED
    number: int
    reason: TextId

    def changed(self, held: PackedNumbers) -> PackedNumbers:
        return with_number(held, self.number)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        text = labelled(f"The GM rules roll {self.number} void", self.reason)
        return Entry(text, override=True, overrules=self.number)


class RollRevealed(Fact, frozen=True, tag="roll-revealed/1"):
    partition = REVEALED
    number: int
    reason: TextId = NO_TEXT

    def changed(self, held: PackedNumbers) -> PackedNumbers:
        return with_number(held, self.number)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        return Entry(labelled(f"The GM reveals roll {self.number}", self.reason), override=True)


class VoidRoll(Command, Generic[P], frozen=True, tag="void-roll/2"):
    number: int
    reason: TextId
    readers: Audience = TABLE
    """Of its attempt, or of the one that it amended, or else of its dice."""
    changes: tuple[RollChange, ...] = ()
    conflict: int = 0
    amended: Attempt[P] | None = None
    """Its attempt, or the one that it amended, as the log has it where the state no longer does."""

    def plan(self, decision: Decision) -> Plan:
        begin_ruling(decision, "void", self.number)
        decision.add(TABLE, RollVoided(self.number, self.reason))
        for change in self.changes:
            rule_on(decision, change, Why("void", number=self.number), lambda _: None)
        if self.amended:
            decision.add(self.readers, AttemptRecalled(self.amended))
        table, to = decision.table, self.readers
        kept = {**REVISED.of(table, to), **ATTEMPTS.of(table, to)}
        if self.number in kept or self.conflict:
            decision.add(to, AttemptDropped(self.number, "void", self.conflict))
        for attempt in kept.values():
            others = tuple(each for each in attempt.pool.amendments if each.number != self.number)
            amended = others != attempt.pool.amendments or self.number in attempt.waiting
            if amended and attempt.number != self.number and not attempt.dropped:
                rescore(decision, attempt, replace(attempt.pool, amendments=others), self.number, "voided")
        # The refunds would tell what a sealed roll was.
        return Plan(sources_to=both(to, *(change.account.audience for change in self.changes)))

    def says(self, table: Table, move: Move) -> Phrase:
        return f"Void roll {self.number}, and give back what it cost."


class RevealRoll(Command, frozen=True, tag="reveal-roll/1"):
    number: int
    reason: TextId = NO_TEXT

    def plan(self, decision: Decision) -> None:
        gm_only(decision.sender, "reveal a roll")
        if has_number(REVEALED.of(decision.table, TABLE), self.number):
            raise Refused(f"Roll {self.number} is already revealed.")
        decision.add(TABLE, RollRevealed(self.number, self.reason))


def begin_ruling(decision: Decision, verb: str, number: int) -> None:
    gm_only(decision.sender, f"{verb} a roll")
    if is_void(decision.table, number):
        raise Refused(f"Roll {number} is already void.")


def read_past(reader: TagReader) -> tuple[int, PastRoll]:
    """The roll that a GM's ruling names."""
    gm_only(reader.sender, f"{reader.tag.verb} a roll")
    reader.take("roll")
    reader.take("#")
    number = reader.number("the number of a roll")
    past = reader.scene.past(number) if number > 0 else None
    if past is None:
        raise Refused(f"There is no roll {number} in an earlier post.")
    return number, past


def kept_for(table: Table, past: PastRoll) -> Audience:
    """The audience under which the state keeps what it knows of the roll."""
    step = past.move.step
    attempt = attempt_numbered(table, step.number) if isinstance(step, Amend) else declared_attempt(past)
    return attempt.audience if attempt else past.audience


def read_void(reader: TagReader) -> Command:
    number, past = read_past(reader)
    attempt, apart = declared_attempt(past), past.move.step and past.move.step.ruled_apart
    amended = recall_amended(reader.scene, past)
    return VoidRoll(
        number,
        reader.reason(),
        amended.audience if amended else kept_for(reader.table, past),
        tuple(change for change in changes_in(past.facts) if not apart or number in change.rolls),
        attempt.conflict if attempt else 0,
        amended,
    )


def read_reveal(reader: TagReader) -> Command:
    number, past = read_past(reader)
    if past.audience == TABLE:
        raise Refused(f"Roll {number} isn't hidden.")
    return RevealRoll(number, reader.label())
