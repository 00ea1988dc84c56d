"""Finds in the log an amended roll that the state has forgotten, so that rulings on it add up."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.scene import PastRoll, Scene
from rules.state import Withheld
from rules.table.rolls.amending import Amend
from rules.table.rolls.attempt import NEARBY, Attempt, attempt_in
from rules.table.rolls.facts import AttemptDeclared, AttemptScored


def declared_attempt(past: PastRoll) -> Attempt | None:
    return next((fact.attempt for fact in past.facts if isinstance(fact, AttemptDeclared)), None)


def recall_amended(scene: Scene, past: PastRoll) -> Attempt | None:
    """The attempt that `past` is, or that it amended. None if the state has it, or nothing amended it."""
    step = past.move.step
    first = scene.past(step.number) if isinstance(step, Amend) else past
    attempt = declared_attempt(first) if first else None
    if not first or not attempt or attempt_in(scene.table, attempt.audience, attempt.number):
        return None
    scores = (
        fact
        for roll in (first, *_while_open(scene, attempt))
        for fact in roll.facts
        if isinstance(fact, AttemptScored) and fact.number == attempt.number and fact.pool.amendments
    )
    # Dice fall in any order. The roll's own score wins a tie, since it then fell after those amendments.
    last = max(scores, key=lambda fact: len(fact.pool.amendments), default=None)
    return replace(attempt, pool=last.pool, score=last.score, open=False, waiting=()) if last else None


def _while_open(scene: Scene, attempt: Attempt) -> Iterator[PastRoll]:
    """The rolls that may have amended it."""
    for number in range(attempt.number + 1, attempt.number + NEARBY + 1):
        try:
            roll = scene.past(number)
        except Withheld:  # Had this one amended it, the state would have kept the attempt.
            continue
        later = declared_attempt(roll) if roll else None
        if not roll or (later and (later.character, later.audience) == (attempt.character, attempt.audience)):
            return
        yield roll
