"""Throws an action roll or a combat roll."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from rules.odds.prospect import Possibility, Prospect
from rules.outline import Outline, Scoring
from rules.roll import Critical, Dice, Die, Mark, Pool, Roll, Throw
from rules.state import Table
from rules.table.house.switches import in_force
from rules.table.rolls.attempt import Attempt
from rules.texts import Phrase, TextId

if TYPE_CHECKING:
    from rules.odds.reckoner import Reckoner

BY_NUMBER, HIGHEST_DIE = "Best by number", "Highest die in combat"

# Ruling: best first by outcome, since a 5 fails and a 2 succeeds.
OUTCOMES = {
    6: "success, and a Bonus",
    4: "success",
    2: "success, but a Cost",
    5: "failure, but a Bonus",
    3: "failure",
    1: "failure, and a Cost",
}
SUCCESSES = (2, 4, 6)


class ActionRoll(Roll, frozen=True, tag="further-action/1"):
    def outcome(self) -> Phrase:
        return f"{self.value}: {OUTCOMES[self.value]}"

    def critical(self) -> Critical | None:
        return Critical("", self.value == 6) if self.value in (1, 6) else None


class CombatRoll(Roll, frozen=True, tag="further-combat/1"):
    given: int = 0
    """What its Challenges come to, for the opponent."""

    def outcome(self) -> Phrase:
        return f"{self.value}, and {self.given} for the opponent" if self.given else str(self.value)

    def note(self, throw: int) -> Phrase:
        return "Challenges, for the opponent" if throw else ""


class OwnDice(Pool, frozen=True, kw_only=True):
    advantages: int = 0
    own: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        raise NotImplementedError

    @property
    def showing(self) -> list[int]:
        """The dice that count, after any re-rolls."""
        faces = list(self.own)
        for amendment in self.amendments:
            faces[amendment.die] = amendment.value
        return faces[: self.size]

    def scoring(self, *others: str, given: tuple[int, ...] = ()) -> Scoring:
        """`others` fall after its own dice."""
        kept = (tuple(self.showing), given) if self.own else ()
        earlier = tuple(amendment.number for amendment in self.amendments)
        return Scoring((f"{self.size}d6", *others), kept=kept, earlier=earlier)

    def together(self, faces: Sequence[int]) -> int:
        """What some dice come to. It is the same whether they are taken all at once or in pairs."""
        raise NotImplementedError

    def passes(self, value: int) -> bool | None:
        return None

    def prospect(self) -> Prospect:
        def possibilities(reckoner: "Reckoner") -> list[Possibility]:
            values = reckoner.folded(lambda *pair: self.together(pair), reckoner.faces(6), self.size, 25)
            return [Possibility(chance, each, self.passes(each)) for each, chance in reckoner.chances(values)]

        return Prospect(possibilities, "" if self.passes(1) is None else "pass")

    def drawn(self, dice: Dice) -> Self:
        return replace(self, own=self.own + tuple(dice.draw(6) for _ in range(self.size - len(self.own))))


class ActionPool(OwnDice, frozen=True, kw_only=True, tag="further-action/1"):
    """Its `advantages` are net, so below zero they are Challenges."""

    by_number: bool = False

    @property
    def size(self) -> int:
        return 1 + abs(self.advantages + self.modifier)

    @property
    def worst(self) -> bool:
        return self.advantages + self.modifier < 0

    @property
    def formula(self) -> str:
        return f"{'worst ' * self.worst}{self.size}d6"

    @property
    def ranking(self) -> tuple[int, ...]:
        """The first of these faces that shows is the result."""
        best_first = tuple(sorted(OUTCOMES, reverse=True) if self.by_number else OUTCOMES)
        return best_first[::-1] if self.worst else best_first

    def together(self, faces: Sequence[int]) -> int:
        return min(faces, key=self.ranking.index)

    def passes(self, value: int) -> bool:
        return value in SUCCESSES

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        thrown = self.drawn(dice)
        faces = thrown.showing
        face = self.together(faces)
        marks: list[tuple[Mark, ...]] = [("dropped",)] * len(faces)
        marks[faces.index(face)] = ("chosen",) if face in SUCCESSES else ()
        throw = Throw(tuple(Die(6, *die) for die in zip(faces, marks, strict=True)))
        return thrown, ActionRoll(self.formula, (throw,), thrown.own, face, self.passes(face))

    def outline(self, label: TextId) -> Outline:
        return Outline(self.formula, label, replace(self.scoring(), pick=self.ranking, passing=SUCCESSES))


class CombatPool(OwnDice, frozen=True, kw_only=True, tag="further-combat/1"):
    challenges: int = 0
    given: tuple[int, ...] = ()
    """The Challenges' dice, which count for the opponent."""
    highest: bool = False
    ordered: bool = False
    """A standing order rolled it."""

    @property
    def size(self) -> int:
        return 1 + max(self.advantages + self.modifier, 0)

    def together(self, faces: Sequence[int]) -> int:
        return max(faces, default=0) if self.highest else sum(faces)

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        thrown = self.drawn(dice)
        given = self.given + tuple(dice.draw(6) for _ in range(self.challenges - len(self.given)))
        faces = thrown.showing
        throws = tuple(Throw(tuple(Die(6, face) for face in each)) for each in (faces, given) if each)
        roll = CombatRoll(
            f"{len(faces)}d6", throws, thrown.own + given, self.together(faces), given=self.together(given)
        )
        return replace(thrown, given=given), roll

    def outline(self, label: TextId) -> Outline:
        scoring = self.scoring(f"{self.challenges}d6{'kh1' * self.highest}", given=self.given)
        return Outline(f"{self.size}d6", label, replace(scoring, pick=(6, 5, 4, 3, 2, 1) * self.highest))


def action_pool(table: Table, net: int) -> ActionPool:
    return ActionPool(advantages=net, by_number=in_force(table, BY_NUMBER))


def combat_total(attempt: Attempt[CombatPool] | None, opposing: Attempt[CombatPool] | None) -> int:
    """An attempt's own dice, with those that its opponent's Challenges give it. No roll at all is 0."""
    if attempt is None:
        return 0
    given = opposing.pool.given if opposing and opposing.target == attempt.character else ()
    return attempt.pool.together([attempt.score, *given])
