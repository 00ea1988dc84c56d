"""A roll against an obstacle, which rolls d20 + the GM's difficulty in the same step."""

from itertools import product
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from rules.decision import Decision
from rules.firan.harm.scores import fit_to_roll
from rules.firan.rolls.bonus import SIDES, Bonus, d20_plus, total, working
from rules.moves import Command, Move, Plan
from rules.odds.prospect import Possibility, Prospect
from rules.outline import Outline, Scoring
from rules.roll import Critical, Dice, Die, Pool, Roll, Throw, natural
from rules.state import Table
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.throwing import declare_attempt
from rules.texts import NO_TEXT, Phrase, TextId

if TYPE_CHECKING:
    from rules.odds.reckoner import Reckoner


class UnopposedRoll(Roll, frozen=True, tag="unopposed-roll/1"):
    against: int = 0

    def outcome(self) -> Phrase:
        return f"{self.value} vs {self.against}: {'won' if self.passed else 'lost'}"

    def critical(self) -> Critical | None:
        return natural(self.throws[-1].dice[:1], self.passed)

    def note(self, throw: int) -> Phrase:
        return "tied" if throw < len(self.throws) - 1 else ""


class UnopposedDice(Pool, frozen=True, kw_only=True, tag="unopposed-dice/1"):
    """Its `need` is the difficulty."""

    pairs: tuple[tuple[int, ...], ...] = ()
    """The character's d20 and the obstacle's: one pair, and another for each tie."""

    @property
    def sides(self) -> tuple[str, str]:
        return d20_plus(self.modifier), d20_plus(self.need or 0)

    def totals(self, pair: tuple[int, ...]) -> tuple[int, int]:
        return pair[0] + self.modifier, pair[1] + (self.need or 0)

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        kept, pairs, ours, theirs = iter(self.pairs), [], 0, 0
        while ours == theirs:
            pairs.append(next(kept, ()) or (dice.draw(SIDES), dice.draw(SIDES)))
            ours, theirs = self.totals(pairs[-1])
        throws = tuple(Throw(tuple(Die(SIDES, face) for face in pair)) for pair in pairs)
        rolled = UnopposedRoll(
            " vs ".join(self.sides), throws, sum(pairs, ()), ours, ours > theirs, against=theirs
        )
        return replace(self, pairs=(*pairs, *kept)), rolled

    def outline(self, label: TextId) -> Outline:
        scoring = Scoring(self.sides, opposed=True, kept=tuple(zip(*self.pairs, strict=True)))
        return Outline(" vs ".join(self.sides), label, scoring)

    def prospect(self) -> Prospect:
        def possibilities(reckoner: "Reckoner") -> list[Possibility]:
            reckoner.spend(20 * SIDES * SIDES)
            every = map(self.totals, product(range(1, SIDES + 1), repeat=2))
            untied = [(ours, theirs) for ours, theirs in every if ours != theirs]
            return [Possibility(1 / len(untied), ours, ours > theirs) for ours, theirs in untied]

        return Prospect(possibilities, "win")


class RollUnopposed(Command, frozen=True, tag="roll-unopposed/2"):
    character: int
    bonus: Bonus
    difficulty: int
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        fit_to_roll(decision, self.character)
        sources = self.bonus.sources(decision.table, self.character)
        pool = UnopposedDice(modifier=total(sources), need=self.difficulty)
        return declare_attempt(decision, Attempt(pool, self.character, label=self.label), sources)

    def says(self, table: Table, move: Move) -> Phrase:
        rolls = f"{table.name(self.character)} rolls d20 with {working(move.sources)}"
        return f"{rolls}, against difficulty {self.difficulty:+}."

    def answers(self, called: Command) -> bool:
        return (
            isinstance(called, RollUnopposed)
            and called.difficulty == self.difficulty
            and self.bonus.covers(called.bonus)
        )
