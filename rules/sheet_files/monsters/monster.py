"""What a stat block says besides what every sheet has."""

import re
from collections.abc import Sequence

from msgspec import field

from rules.names import find
from rules.refusal import Refused
from rules.sheet_files.sheet import Item, ListedAttack, OutsideSheet
from rules.wording import counted

MOST_MONSTERS = 1000


class MonsterAttack(ListedAttack, frozen=True, kw_only=True):
    """It may have both an attack roll and a save, which is then against its conditions alone."""

    conditions: tuple[str, ...] = ()
    """Each with its length, as an action spells it: `paralyzed 1 minute`."""
    save_ends: bool = False
    cost: tuple[str, int] | None = None
    """Of the `Uses` with that name."""


class Monster(OutsideSheet, frozen=True, kw_only=True):
    """`skills` and `saves` are only those that its stat block lists."""

    passive_perception: int | None = None
    details: dict[str, str] = field(default_factory=dict)
    """Such as its senses, by label."""
    innate_spells: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By how often they can be cast, such as `3/day`."""


class Several(Refused):
    """A file of monsters, where one was wanted."""

    def __init__(self, monsters: Sequence[Monster]) -> None:
        super().__init__(f"This holds {counted(len(monsters), 'monster')}. Choose one by its name.")
        self.monsters = monsters


def picked(monsters: Sequence[Monster], name: str) -> Monster:
    return monsters[find(name, {at: each.name for at, each in enumerate(monsters)}, "monster")]


def the_one(monsters: Sequence[Monster]) -> Monster:
    if len(monsters) > 1:
        raise Several(monsters)
    return monsters[0]


def require_few(count: int) -> None:
    if count > MOST_MONSTERS:
        raise Refused(f"A file can hold {MOST_MONSTERS:,} monsters at most.")


def gear_in(listing: str) -> tuple[Item, ...]:
    """As in `Daggers (10), Leather Armor`."""
    found = (re.fullmatch(r"(.{1,60}?)(?: \((\d{1,3})\))?", each.strip()) for each in listing.split(","))
    return tuple(Item(each[1], int(each[2] or 1)) for each in found if each)
