"""The dice of a roll: the d20, with the harm at stake or with an obstacle's d20."""

from msgspec.structs import replace

from rules.dice import roll
from rules.dice.scripted import Scripted
from rules.roll import Dice, Die, Roll, Throw
from rules.table.rolls.attempt import Attempt
from rules.table.sheets.traits import of_kind

SIDES = 20
UNOPPOSED = "unopposed"
HARM_DICE = "harm dice"
"""The kind of the detail whose name is their formula."""


def formula(modifier: int) -> str:
    return f"1d{SIDES}{modifier:+}"


def throw(attempt: Attempt, dice: Dice) -> tuple[Attempt, Roll]:
    return (_unopposed if attempt.kind == UNOPPOSED else _contested)(attempt, dice)


def _contested(attempt: Attempt, dice: Dice) -> tuple[Attempt, Roll]:
    """Its faces are the d20, then the harm dice, then a d20 for each tie.

    Harm dice fall with the d20, so that they are there whoever wins once the GM has corrected a roll.
    """
    face = attempt.faces[0][0] if attempt.faces else dice.draw(SIDES)
    total, throws = face + attempt.modifier, [Throw((Die(SIDES, face),))]
    harm: tuple[int, ...] = ()
    outcome = str(total)
    for stake in of_kind(attempt.details, HARM_DICE):
        rolled = roll(stake.name, Scripted(attempt.faces[1]) if attempt.faces else dice)
        harm, outcome = rolled.faces, f"{total}, staking {max(0, rolled.value)} harm"
        throws += (Throw(each.dice) for each in rolled.throws)
    thrown = replace(attempt, faces=((face,), harm, *attempt.faces[2:]), score=total)
    return thrown, Roll(formula(attempt.modifier), tuple(throws), (face, *harm), total, outcome)


def totals(attempt: Attempt) -> tuple[int, ...]:
    """The roll's total, and then its total each time that it was rolled again."""
    return (attempt.score, *(face + attempt.modifier for (face,) in attempt.faces[2:]))


def rolled_harm(attempt: Attempt) -> int:
    return max(0, roll(of_kind(attempt.details, HARM_DICE)[0].name, Scripted(attempt.faces[1])).value)


def _unopposed(attempt: Attempt, dice: Dice) -> tuple[Attempt, Roll]:
    """Its faces are pairs, the character's and the obstacle's: one pair, and another for each tie."""
    kept, difficulty = iter(attempt.faces), attempt.need or 0
    pairs: list[tuple[int, ...]] = []
    throws: list[Throw] = []
    ours = theirs = 0
    while ours == theirs:
        own, other = next(kept, None) or (dice.draw(SIDES), dice.draw(SIDES))
        pairs.append((own, other))
        ours, theirs = own + attempt.modifier, other + difficulty
        throws.append(Throw((Die(SIDES, own), Die(SIDES, other)), "tied" if ours == theirs else ""))
    rolled = Roll(
        f"{formula(attempt.modifier)} vs {formula(difficulty)}",
        tuple(throws),
        tuple(face for pair in pairs for face in pair),
        ours,
        f"{ours} vs {theirs}: {'won' if ours > theirs else 'lost'}",
        ours > theirs,
    )
    return replace(attempt, faces=(*pairs, *kept), score=ours), rolled
