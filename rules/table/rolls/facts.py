"""What happens to an attempt."""

from typing import Generic, Literal

from msgspec.structs import replace

from rules.audience import Audience
from rules.moves import Entry, Fact, Rescore, Why
from rules.roll import DieWanted, NoDice
from rules.state import Table
from rules.table.rolls.attempt import (
    ATTEMPTS,
    CLOSED,
    NEARBY,
    REVISED,
    Attempt,
    Attempts,
    Closed,
    P,
    attempt_in,
    live_ones,
)
from rules.wording import listed


class AttemptDeclared(Fact, Generic[P], frozen=True, tag="attempt-declared/2"):
    """Closes the character's earlier rolls that had the same audience."""

    partition = ATTEMPTS
    attempt: Attempt[P]
    closes: bool = True
    """Off where a GM rolls for someone's character. That may be hidden from them, and so closes no more."""

    def changed(self, held: Attempts) -> Attempts:
        new = self.attempt
        earlier = (
            replace(old, open=False) if old.character == new.character else old for old in held.values()
        )
        return live_ones((*earlier, new))

    def fits(self, before: Table, to: Audience) -> bool:
        return (self.attempt.audience, self.attempt.waiting) == (to, (self.attempt.number,))


class RollsClosed(Fact, frozen=True, tag="rolls-closed/2"):
    partition = CLOSED
    character: int
    closed: Closed
    why: Why | None = None

    def changed(self, held: Closed) -> Closed:
        return self.closed

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        return Entry(self.why.sentence(after, self.character), self.character) if self.why else None


class AttemptFact(Fact, frozen=True):
    number: int

    def after(self, attempt: Attempt) -> Attempt:
        raise NotImplementedError

    def evolve(self, table: Table, to: Audience) -> Table:
        old = attempt_in(table, to, self.number)
        if old is None:
            return table
        new, live, revised = self.after(old), ATTEMPTS.of(table, to), REVISED.of(table, to)
        amended = old.pool.amendments or new.pool.amendments
        if self.number in revised or self.revises or (amended and (new.kept or not self.recallable)):
            table = REVISED.put(table, to, {**revised, new.number: new})
        if self.number in live:
            table = ATTEMPTS.put(table, to, live_ones({**live, new.number: new}.values()))
        return table

    @property
    def revises(self) -> bool:
        return False

    @property
    def recallable(self) -> bool:
        """Whether `recall_amended` takes it into account."""
        return False


class AttemptRecalled(Fact, Generic[P], frozen=True, tag="attempt-recalled/1"):
    """A roll that the state had forgotten is taken from the log to be ruled on."""

    partition = REVISED
    attempt: Attempt[P]

    def changed(self, held: Attempts) -> Attempts:
        return {**held, self.attempt.number: self.attempt}


class AmendmentDeclared(AttemptFact, frozen=True, tag="amendment-declared/1"):
    by: int
    aside: bool = False
    """Not all who see the attempt can read the tag that amends it."""

    @property
    def recallable(self) -> bool:
        return True

    def after(self, attempt: Attempt) -> Attempt:
        kept = attempt.kept or self.aside or self.by > self.number + NEARBY
        return replace(attempt, waiting=(*attempt.waiting, self.by), kept=kept)


class AttemptScored(AttemptFact, Generic[P], frozen=True, tag="attempt-scored/2"):
    """The attempt's result once roll `by` is counted: itself, an amendment, or 0 for a ruling."""

    by: int
    pool: P
    score: int
    how: Literal["", "amended", "corrected", "voided"] = ""
    """`voided` is of roll `by`, which had amended it."""

    @property
    def revises(self) -> bool:
        return self.how == "corrected"

    @property
    def recallable(self) -> bool:
        return self.how in ("", "amended")

    def follows(self, before: Table) -> bool:
        try:
            return self.score == self.pool.throw(NoDice())[1].value
        except DieWanted:
            return not self.score

    def after(self, attempt: Attempt) -> Attempt:
        waiting = tuple(number for number in attempt.waiting if number != self.by)
        return replace(attempt, pool=self.pool, score=self.score, waiting=waiting)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        attempt = attempt_in(before, to, self.number) if self.how else None
        if attempt is None or not attempt.thrown:
            return None
        how = f"Without roll {self.by}" if self.how == "voided" else self.how.capitalize()
        if self.how == "corrected":
            change, need = self.pool.modifier - attempt.pool.modifier, self.pool.need
            how += " " + listed(
                [f"by {change:+}"] * bool(change) + [f"to need {need}"] * (need != attempt.pool.need)
            )
        whose = f"{after.name(attempt.character)}'s " if attempt.character else ""
        roll = self.pool.throw(NoDice())[1]
        text = f"{how.strip()}, {whose}roll {self.number} is {roll.outcome()}."
        now = Rescore(
            roll.outcome(), roll.passed, self.how if self.how in ("amended", "corrected") else "rescored"
        )
        return Entry(text, attempt.character, attempt.conflict, overrules=self.number, rescore=now)


class AttemptDropped(AttemptFact, frozen=True, tag="attempt-dropped/2"):
    why: Literal["void", "unthrown"]
    conflict: int = 0

    def after(self, attempt: Attempt) -> Attempt:
        return replace(attempt, open=False, waiting=(), dropped=self.why)
