"""A pool of six-sided dice, with boxcars and snake eyes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from operator import add
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from rules.fursona.house_rules import PER_PAIR
from rules.moves import Move
from rules.odds.prospect import Possibility, Prospect
from rules.outline import Outline, Scoring
from rules.refusal import Refused
from rules.roll import Critical, Dice, Die, Mark, Pool, Roll, Throw
from rules.state import Table
from rules.table.house.switches import in_force
from rules.table.rolls.throwing import ThrowPool
from rules.texts import Phrase, TextId
from rules.wording import counted

if TYPE_CHECKING:
    from rules.odds.reckoner import Reckoner, Spread

LARGEST_POOL, MOST_DICE = 1000, 10_000


def is_success(face: int) -> bool:
    return face >= 5


def thrown_again(sixes: int) -> int:
    return sixes // 2 * 2


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def dice_worded(count: int) -> str:
    return counted(count, "die", "dice")


class Successes(Roll, frozen=True, tag="successes/1"):
    need: int | None = None

    def outcome(self) -> Phrase:
        against = "" if self.need is None else f" vs {self.need}: {'passed' if self.passed else 'failed'}"
        stopped = any("exploded" in die.marks for throw in self.throws[-1:] for die in throw.dice)
        return successes(self.value) + against + (f" (stopped at {MOST_DICE:,} dice)" if stopped else "")

    def note(self, throw: int) -> Phrase:
        lost = sum("failure" in die.marks for die in self.throws[throw].dice) // 2
        return "boxcars, thrown again" if throw else f"snake eyes: {-lost}" if lost else ""

    def critical(self) -> Critical | None:
        if self.throws[1:]:
            return Critical("boxcars", good=True)
        return Critical("snake eyes", good=False) if self.throws and self.note(0) else None


class Sixes(Pool, frozen=True, kw_only=True, tag="sixes/1"):
    size: int
    per_pair: bool = False
    """The house rule on snake eyes, as it stood."""
    action: str = ""
    """What it is rolled for in a conflict, such as `parry`."""
    first: tuple[int, ...] = ()
    again: tuple[int, ...] = ()
    """The faces of the dice that were thrown again. A correction reuses both lists in order."""

    @property
    def count(self) -> int:
        return min(LARGEST_POOL, max(0, self.size + self.modifier))

    @property
    def formula(self) -> str:
        """Players can't read a hidden NPC's tag, and would otherwise not know a parry from an attack."""
        return f"{self.count}d6 {self.action}".strip()

    @property
    def most_lost(self) -> int:
        return self.count if self.per_pair else 1

    def lost(self, ones: int) -> int:
        return min(ones // 2, self.most_lost)

    def scored(self, net: int) -> tuple[int, bool | None]:
        """From the successes less those lost: the value, and whether it passes."""
        score = max(0, max(0, net) + sum(amendment.value for amendment in self.amendments))
        return score, None if self.need is None else score >= self.need

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        first = (*self.first, *(dice.draw(6) for _ in range(self.count - len(self.first))))
        faces, again, used = first[: self.count], self.again, 0
        lost = self.lost(faces.count(1))
        throws = [_marked(faces, lost)]
        while (paired := thrown_again(faces.count(6))) and self.count + used + paired <= MOST_DICE:
            again += tuple(dice.draw(6) for _ in range(used + paired - len(again)))
            faces, used = again[used : used + paired], used + paired
            throws.append(_marked(faces, 0))
        drawn = first[: self.count] + again[:used]
        score, passed = self.scored(sum(map(is_success, drawn)) - lost)
        roll = Successes(self.formula, tuple(throws), drawn, score, passed, need=self.need)
        return replace(self, first=first, again=again), roll

    def outline(self, label: TextId) -> Outline:
        scoring = Scoring(
            (f"{self.count}d6",),
            worth=(0, 0, 0, 0, 1, 1),
            again=6,
            spoils=(1, self.most_lost),
            plus=sum(amendment.value for amendment in self.amendments),
            need=self.need,
            kept=(self.first, self.again) if self.first else (),
        )
        return Outline(self.formula, label, scoring)

    def prospect(self) -> Prospect:
        def possibilities(reckoner: "Reckoner") -> Iterator[Possibility]:
            for net, chance in reckoner.chances(_net_successes(reckoner, self)):
                yield Possibility(chance, *self.scored(net))

        return Prospect(possibilities, "" if self.need is None else "pass")

    def unthrown(self) -> Self:
        """An empty pool, so that a last chance or a challenge can't be taken back."""
        return replace(self, modifier=-self.size)


def pool_of(table: Table, size: int, modifier: int = 0, need: int | None = None, action: str = "") -> Sixes:
    if size + modifier > LARGEST_POOL:
        raise Refused(f"A pool can hold {LARGEST_POOL:,} dice at most.")
    return Sixes(size=size, modifier=modifier, need=need, action=action, per_pair=in_force(table, PER_PAIR))


def planned_pool(move: Move) -> Sixes:
    assert isinstance(move.step, ThrowPool)
    pool: Sixes = move.step.planned
    return pool


def _net_successes(reckoner: "Reckoner", pool: Sixes) -> "Spread":
    def with_later_throws(throws: Iterable[tuple[int, int, int]]) -> "Spread":
        """Each has its net successes, its sixes and its weight."""
        by_dice = defaultdict[int, Counter[int]](Counter)
        for net, sixes, weight in throws:
            by_dice[thrown_again(sixes)][net] += weight
        return reckoner.mixed(
            (reckoner.combined(add, reckoner.weighted(nets), later(dice)), nets.total())
            for dice, nets in by_dice.items()
        )

    @cache
    def later(dice: int) -> "Spread":
        if not dice:
            return reckoner.sure(0)
        throws = reckoner.tallied(6, dice, is_success, lambda face: face == 6)
        fewer = with_later_throws((hits, sixes, weight) for (hits, sixes), weight in throws if sixes < dice)
        return reckoner.chained(reckoner.sure(dice), fewer, 1, 6**dice - 1)

    first = reckoner.tallied(6, pool.count, is_success, lambda face: face == 6, lambda face: face == 1)
    return with_later_throws((hits - pool.lost(ones), sixes, weight) for (hits, sixes, ones), weight in first)


def _marked(faces: tuple[int, ...], pairs_of_ones: int) -> Throw:
    left = {6: thrown_again(faces.count(6)), 1: pairs_of_ones * 2}
    dice = []
    for face in faces:
        marks: tuple[Mark, ...] = ("success",) if is_success(face) else ()
        if left.get(face):
            left[face] -= 1
            marks += ("exploded",) if face == 6 else ("failure",)
        dice.append(Die(6, face, marks))
    return Throw(tuple(dice))
