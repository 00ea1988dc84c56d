"""Some dice and a number, as a bonus or damage is."""

from collections import Counter
from math import floor

from msgspec import Struct


class DiceSum(Struct, frozen=True):
    """Each of `dice` is a count, negative if it is taken away, and the sides."""

    flat: float = 0
    dice: tuple[tuple[int, int], ...] = ()

    def __add__(self, other: "DiceSum") -> "DiceSum":
        counts: Counter[tuple[bool, int]] = Counter()
        for count, sides in self.dice + other.dice:
            counts[count < 0, sides] += count
        return DiceSum(self.flat + other.flat, tuple((count, sides) for (_, sides), count in counts.items()))

    def __neg__(self) -> "DiceSum":
        return DiceSum(-self.flat, tuple((-count, sides) for count, sides in self.dice))

    def __bool__(self) -> bool:
        return bool(self.flat or self.dice)

    def __str__(self) -> str:
        terms = [f"{count}d{sides}" for count, sides in sorted(self.dice, key=lambda die: die[0] < 0)]
        if floor(self.flat) or not terms:
            terms.append(str(floor(self.flat)))
        return " + ".join(terms).replace("+ -", "- ")


def dice(count: int, sides: int) -> DiceSum:
    return DiceSum(dice=((count, sides),) if count and sides else ())
