"""Throws an action roll or a combat roll."""

from msgspec.structs import replace

from rules.further.state import BY_NUMBER, HIGHEST_DIE, Further
from rules.roll import Dice, Die, Mark, Roll, Throw
from rules.table.rolls.attempt import Attempt
from rules.table.sheets.house import RULE, in_force
from rules.table.sheets.traits import Trait, value_of

ACTION, ATTACK, CHALLENGES = "action", "attack", "Challenges"

# Ruling: best first by outcome, since a 5 fails and a 2 succeeds.
OUTCOMES = {
    6: "success, and a Bonus",
    4: "success",
    2: "success, but a Cost",
    5: "failure, but a Bonus",
    3: "failure",
    1: "failure, and a Cost",
}


def action(state: Further, net: int) -> Attempt:
    return Attempt(ACTION, pool=net, details=_rule(state, BY_NUMBER))


def attack(state: Further, advantages: int, challenges: int) -> Attempt:
    return Attempt(
        ATTACK, pool=advantages, details=(Trait(ATTACK, CHALLENGES, challenges), *_rule(state, HIGHEST_DIE))
    )


def _rule(state: Further, name: str) -> tuple[Trait, ...]:
    return (Trait(RULE, name, 1),) if in_force(state, name) else ()


def showing(attempt: Attempt) -> list[int]:
    """The roller's own dice that count, after any re-rolls."""
    faces = list(attempt.faces[0])
    for amendment in attempt.amendments:
        faces[amendment.die] = amendment.value
    return faces[: _count(attempt)]


def combat_total(attempt: Attempt | None, opposing: Attempt | None) -> int:
    """An attempt's own dice, with those that its opponent's Challenges give it. No roll at all is 0."""
    if attempt is None:
        return 0
    given = opposing.faces[1] if opposing and opposing.target == attempt.character else ()
    return _together(attempt, [attempt.score, *given])


def throw(attempt: Attempt, dice: Dice) -> tuple[Attempt, Roll]:
    own, given = attempt.faces or ((), ())
    own += tuple(dice.draw(6) for _ in range(_count(attempt) - len(own)))
    given += tuple(dice.draw(6) for _ in range(value_of(attempt.details, ATTACK, CHALLENGES) - len(given)))
    attempt = replace(attempt, faces=(own, given))
    roll = (_action_roll if attempt.kind == ACTION else _combat_roll)(attempt, showing(attempt))
    return replace(attempt, score=roll.value), roll


def _count(attempt: Attempt) -> int:
    net = attempt.pool + attempt.modifier
    return 1 + (abs(net) if attempt.kind == ACTION else max(net, 0))


def _together(attempt: Attempt, faces: list[int]) -> int:
    return max(faces) if value_of(attempt.details, RULE, HIGHEST_DIE) else sum(faces)


def _action_roll(attempt: Attempt, faces: list[int]) -> Roll:
    ranking = sorted(OUTCOMES, reverse=True) if value_of(attempt.details, RULE, BY_NUMBER) else list(OUTCOMES)
    worst = attempt.pool + attempt.modifier < 0
    face = (max if worst else min)(faces, key=ranking.index)
    marks: list[tuple[Mark, ...]] = [("dropped",)] * len(faces)
    marks[faces.index(face)] = ("chosen",) if face % 2 == 0 else ()
    thrown = Throw(tuple(Die(6, *die) for die in zip(faces, marks, strict=True)))
    formula = f"{'worst ' * worst}{len(faces)}d6"
    return Roll(formula, (thrown,), attempt.faces[0], face, f"{face}: {OUTCOMES[face]}", passed=face % 2 == 0)


def _combat_roll(attempt: Attempt, faces: list[int]) -> Roll:
    own, given = attempt.faces
    total, throws = _together(attempt, faces), [Throw(tuple(Die(6, face) for face in faces))]
    outcome = str(total)
    if given:
        throws.append(Throw(tuple(Die(6, face) for face in given), "Challenges, for the opponent"))
        outcome += f", and {_together(attempt, list(given))} for the opponent"
    return Roll(f"{len(faces)}d6", tuple(throws), own + given, total, outcome)
