"""The GM corrects a roll's modifier or its need, and the same dice settle again. Corrections add up."""

from typing import Generic

from msgspec.structs import replace

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.moves import Command, Move, Plan, Remark, Why
from rules.outline import Outline
from rules.refusal import Refused
from rules.roll import Dice, DieWanted, NoDice
from rules.scene import PastRoll, Scene
from rules.state import Table
from rules.table.resources.ledger import RollChange, changes_in, rule_on
from rules.table.rolls.amending import Amend, amend
from rules.table.rolls.attempt import Attempt, P, attempt_in, attempt_numbered
from rules.table.rolls.facts import AttemptRecalled
from rules.table.rolls.recalling import declared_attempt, recall_amended
from rules.table.rolls.throwing import counting, rescore
from rules.table.rolls.voiding import begin_ruling, kept_for, read_past
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId

MOST_CORRECTION = 1000


class CorrectRoll(Command, Generic[P], frozen=True, tag="correct-roll/1"):
    number: int
    change: int
    need: int | None
    reason: TextId
    readers: Audience
    fell: Attempt[P] | None = None
    """The roll as the log has it, where the state no longer does."""
    changes: tuple[RollChange, ...] = ()
    """Those whose amount was the roll's total."""

    def plan(self, decision: Decision) -> Plan:
        begin_ruling(decision, "correct", self.number)
        decision.add(
            TABLE,
            Remark(Why("gm-corrects", number=self.number, text=self.reason), override=True, roll=self.number),
        )
        if self.fell:
            decision.add(self.readers, AttemptRecalled(self.fell))
        attempt = attempt_in(decision.table, self.readers, self.number)
        if attempt is None or attempt.dropped:
            raise Refused(f"Roll {self.number} no longer counts, so there is nothing to correct.")
        if attempt.waiting:
            raise Refused(f"Roll {self.number} is waiting for dice. Correct it once they have fallen.")
        need = attempt.pool.need if self.need is None else self.need
        pool = replace(attempt.pool, modifier=attempt.pool.modifier + self.change, need=need)
        try:
            pool, roll = pool.throw(NoDice())
        except DieWanted:
            return amend(decision, 0, ThrowMissing(self.number, pool, attempt.label))
        rescore(decision, attempt, pool, 0, "corrected")
        why = Why("corrected", number=self.number)
        for change in self.changes:
            rule_on(decision, change, why, lambda old: replace(old, amount=max(0, roll.value)))
        return Plan(audience=self.readers, sources_to=both(*(each.account.audience for each in self.changes)))

    def says(self, table: Table, move: Move) -> Phrase:
        more = (
            ": its dice stay, and those that it lacked are thrown now"
            if move.rolls
            else ", and settle it again"
        )
        return f"Correct roll {self.number}{more}."


class ThrowMissing(Amend, Generic[P], frozen=True, tag="throw-missing/2"):
    corrected: P
    label: TextId = NO_TEXT

    def resolve(self, decision: Decision, dice: Dice) -> None:
        drawn = _Recording(dice)
        thrown, roll = self.corrected.throw(drawn)
        decision.rolls.append(replace(roll, faces=tuple(drawn.faces), label=self.label))
        live = counting(decision, attempt_numbered(decision.table, self.number))
        rescore(
            decision,
            live,
            replace(thrown, amendments=live.pool.amendments),
            decision.sender.number,
            "corrected",
        )

    def outlines(self) -> tuple[Outline, ...]:
        whole = self.corrected.outline(self.label)
        assert whole.scoring, "only a system's own pool can lack dice"
        scoring = replace(whole.scoring, earlier=(self.number, *whole.scoring.earlier))
        return (replace(whole, scoring=scoring),)


class _Recording:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[int] = []

    def draw(self, sides: int) -> int:
        self.faces.append(self._dice.draw(sides))
        return self.faces[-1]


def read_correct(reader: TagReader) -> Command:
    number, past = read_past(reader)
    reader.take("by")
    change = reader.maybe_number() or 0
    need = reader.number("the new need") if reader.take("vs", "versus") else None
    if not change and need is None:
        reader.refuse(
            "a modifier or a need", f"[correct #{number} +1: why]", f"[correct #{number} vs 2: why]"
        )
    if abs(change) > MOST_CORRECTION:
        raise Refused(f"A correction can be {MOST_CORRECTION:,} at most.")
    reason, readers, step = reader.reason(), kept_for(reader.table, past), past.move.step
    if need is not None and step and not step.takes_need:
        raise Refused(f"Roll {number} has no target.", f"[correct #{number} +1: why]")
    fell = None if attempt_in(reader.table, readers, number) else _as_logged(reader.scene, number, past)
    changes = changes_in(past.facts) if step and step.moves_by_total else ()
    return CorrectRoll(number, change, need, reason, readers, fell, changes)


def _as_logged(scene: Scene, number: int, past: PastRoll) -> Attempt:
    if (amended := recall_amended(scene, past)) and amended.number == number:
        return amended
    if not past.rolls:
        raise Refused(f"The dice of roll {number} haven't fallen.")
    if len(past.rolls) > 1:
        raise Refused(f"Number {number} holds several hidden rolls, so none of them can be corrected.")
    step, (rolled,) = past.move.step, past.rolls
    pool = step.pool(number - past.move.sender.number, rolled) if step else None
    if pool is None:
        raise Refused(f"Roll {number} has no modifier to correct.", f"[void #{number}: why]")
    attempt = declared_attempt(past) or Attempt(pool, past.move.actor, 0, rolled.label, number, past.audience)
    return replace(attempt, pool=pool, score=rolled.value, open=False, waiting=())
