"""A roll as it is recorded, whichever system made it, and the pool that it is scored from."""

from collections.abc import Iterable
from typing import Literal, Protocol, Self

from msgspec import Struct

from rules.odds.prospect import Prospect
from rules.outline import Outline
from rules.texts import NO_TEXT, Phrase, TextId

Mark = Literal["success", "failure", "dropped", "rerolled", "exploded", "chosen"]


class Dice(Protocol):
    def draw(self, sides: int) -> int:
        """The next die, from 1 to `sides`."""


class DieWanted(Exception):
    """Something asked for a die that nobody has drawn."""


class NoDice:
    """For scoring dice that have already fallen."""

    def draw(self, sides: int) -> int:
        raise DieWanted


class Die(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    sides: int
    face: int
    marks: tuple[Mark, ...] = ()
    counts: int | None = None
    """What the die is worth where that isn't its face: Fudge, clamped and penetrating dice."""


class Throw(Struct, frozen=True):
    """Dice that belong together: one term of a formula, or one throw of a pool."""

    dice: tuple[Die, ...]


class Critical(Struct, frozen=True, array_like=True):
    """A fall of the dice that a table cheers or groans at."""

    name: str
    """Empty where the outcome names it already."""
    good: bool


def natural(dice: Iterable[Die], passed: bool | None) -> Critical | None:
    """Where one d20 counts among the dice, and it shows 20 or 1."""
    faces = [die.face for die in dice if die.sides == 20 and not {"dropped", "rerolled"} & {*die.marks}]
    if faces not in ([20], [1]):
        return None
    return Critical(f"natural {faces[0]}", faces == [20] if passed is None else passed)


class Roll(Struct, frozen=True, omit_defaults=True, tag_field="roll"):
    """Each way of scoring has a stored subclass, with whatever else its words need."""

    formula: str
    """What was rolled, in notation, such as `1d20+5`."""
    throws: tuple[Throw, ...]
    faces: tuple[int, ...]
    """Every die drawn, in the order drawn."""
    value: int
    """The total, the successes or the chosen die."""
    passed: bool | None = None
    label: TextId = NO_TEXT

    def outcome(self) -> Phrase:
        """The result in a few words, value included, such as `3 successes` or `17 vs 15: passed`."""
        raise NotImplementedError

    def note(self, throw: int) -> Phrase:
        """What to say beside the throw with that index."""
        return ""

    def critical(self) -> Critical | None:
        return natural((die for throw in self.throws for die in throw.dice), self.passed)


class Amendment(Struct, frozen=True, array_like=True, omit_defaults=True):
    number: int
    """The number of the roll that amended."""
    value: int
    die: int = 0
    """Which die it concerns, for a system that re-rolls one."""


class Pool(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="pool"):
    """Dice, with all that scores them. A stored subclass adds its size, its house rules and its faces."""

    modifier: int = 0
    """What a GM's correction adds to."""
    need: int | None = None
    amendments: tuple[Amendment, ...] = ()

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        """Reuses the faces that it has, draws only those that it lacks, and keeps every one."""
        raise NotImplementedError

    def outline(self, label: TextId) -> Outline:
        """What `throw` will do."""
        raise NotImplementedError

    def prospect(self) -> Prospect | None:
        """What `throw` may come to while it has no faces. With None, it has no odds."""
        return None

    def words(self, formula: str, *, in_sight: bool = False) -> Phrase:
        """With the formula `in_sight`, it may leave out what only reads that aloud."""
        return f"Roll {formula} by this game's rules."

    def unthrown(self) -> Self | None:
        """What stands in a conflict for dice that will never fall. With None, the action is dropped."""
        return None
