"""The dice of a roll in a contest."""

from typing import Self

from msgspec.structs import replace

from rules.dice import roll
from rules.dice.scripted import Scripted
from rules.firan.contests.contest import Intent, Stakes
from rules.firan.rolls.bonus import SIDES, d20_plus
from rules.odds.notation import notation_prospect
from rules.odds.prospect import Prospect
from rules.outline import Outline, Scoring
from rules.roll import Critical, Dice, Die, Pool, Roll, Throw, natural
from rules.texts import Phrase, TextId, say


class ContestRoll(Roll, frozen=True, tag="contest-roll/1"):
    harm: int | None = None
    tied: tuple[TextId, ...] = ()
    """The name of the character for whom each of its last throws is a tie die."""

    def outcome(self) -> Phrase:
        if not self.faces[len(self.tied) :]:
            return "tie broken" if self.tied else "no tie"
        harm = "" if self.harm is None else f", staking {self.harm} harm"
        return f"{self.value}{harm}{', then a tie for the lead' if self.tied else ''}"

    def note(self, throw: int) -> Phrase:
        at = throw - len(self.throws) + len(self.tied)
        return f"tie die of {say(self.tied[at])}" if at >= 0 else ""

    def critical(self) -> Critical | None:
        own = self.throws[: len(self.throws) - len(self.tied)]
        return natural(own[0].dice[:1], None) if own else None


class ContestDice(Pool, frozen=True, kw_only=True, tag="contest-dice/1"):
    """Harm dice fall with the d20, so that they are there whoever wins once the GM has corrected a roll."""

    intent: Intent
    stakes: Stakes = Stakes()
    faces: tuple[int, ...] = ()
    """The d20, and then the harm dice."""
    ties: tuple[int, ...] = ()

    def throw(self, dice: Dice) -> tuple[Self, ContestRoll]:
        dice = Scripted(self.faces) if self.faces else dice
        face = dice.draw(SIDES)
        rolled = ContestRoll(
            d20_plus(self.modifier), (Throw((Die(SIDES, face),)),), (face,), face + self.modifier
        )
        if self.stakes.dice:
            harm = roll(self.stakes.dice, dice)
            rolled = replace(
                rolled, throws=rolled.throws + harm.throws, faces=(face, *harm.faces), harm=max(0, harm.value)
            )
        return replace(self, faces=rolled.faces), rolled

    def outline(self, label: TextId) -> Outline:
        formula = d20_plus(self.modifier)
        dice = (formula, self.stakes.dice) if self.stakes.dice else (formula,)
        return Outline(formula, label, Scoring(dice, ties=SIDES))

    def prospect(self) -> Prospect:
        return notation_prospect(d20_plus(self.modifier))

    @property
    def totals(self) -> tuple[int, ...]:
        """Its total, and then its total each time that it was rolled again."""
        return tuple(face + self.modifier for face in (self.faces[0], *self.ties))
