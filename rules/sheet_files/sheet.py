"""What a file says of a character, whichever program saved it: names and finished numbers, and no prose."""

from typing import Literal

from msgspec import Struct

Edition = Literal["5e", "pf2e"]
RestKind = Literal["long rest", "any rest"]

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


class CheckBonus(Struct, frozen=True):
    """A skill or a save. `total` is all that is added to the d20.

    In 5e, `rank` multiplies the proficiency bonus: 0, 0.5, 1 or 2. In pf2e it runs from 0 for untrained to 4
    for legendary.
    """

    total: int
    rank: float = 0


class DamageRoll(Struct, frozen=True):
    """`dice` is notation with its bonus, such as `2d6 + 3` or `4`. `type` is lower case, or empty."""

    dice: str
    type: str = ""


class ListedAttack(Struct, frozen=True, kw_only=True):
    """It has `to_hit`, or a `save` (one of the sheet's) and `dc`, or it `heals` by its `damage`.

    `slot` is the spell level that it costs. One that is `quick` leaves time to do more in the turn.
    """

    name: str
    to_hit: int | None = None
    damage: tuple[DamageRoll, ...] = ()
    ranged: bool = False
    save: str = ""
    dc: int | None = None
    half_on_save: bool = False
    slot: int = 0
    heals: bool = False
    quick: bool = False


class Spell(Struct, frozen=True):
    """A cantrip's `level` is 0."""

    name: str
    level: int


class Supply(Struct, frozen=True):
    most: int
    left: int


class Uses(Struct, frozen=True):
    """Of a feature that a rest gives back."""

    name: str
    most: int
    refill: RestKind = "any rest"
    spent: int = 0


class Item(Struct, frozen=True):
    name: str
    count: int = 1


class Resistance(Struct, frozen=True):
    """`amount` is pf2e's, as in fire 5."""

    kind: Literal["resistant", "immune", "vulnerable"]
    type: str
    amount: int | None = None


class OutsideSheet(Struct, frozen=True, kw_only=True):
    """`abilities` are scores in both games, keyed like `ABILITIES`.

    Skills are keyed by `key`: `stealth`, `sleight_of_hand`, `sailing_lore`, and `perception` in both games.
    Saves are keyed like abilities in 5e, and are `fortitude`, `reflex` and `will` in pf2e.
    """

    source: str
    game: Edition
    name: str
    level: int | None = None
    challenge: float | None = None
    classes: str = ""
    ancestry: str = ""
    abilities: dict[str, int]
    ac: int
    max_hp: int
    hp: int
    temporary_hp: int = 0
    speed: int | None = None
    initiative: int
    proficiency: int | None = None
    skills: dict[str, CheckBonus]
    saves: dict[str, CheckBonus]
    attacks: tuple[ListedAttack, ...] = ()
    spells: tuple[Spell, ...] = ()
    spell_attack: int | None = None
    spell_dc: int | None = None
    slots: dict[int, Supply] = {}
    pact_slots: dict[int, Supply] = {}
    focus: Supply | None = None
    hit_dice: dict[int, Supply] = {}
    """By the die's sides."""
    uses: tuple[Uses, ...] = ()
    resistances: tuple[Resistance, ...] = ()
    features: tuple[str, ...] = ()
    gear: tuple[Item, ...] = ()
    coins: dict[str, int] = {}
    """By `pp`, `gp`, `ep`, `sp` and `cp`."""
    xp: int | None = None
    not_carried: tuple[str, ...] = ()
    """A sentence for each thing in the file that bears on a number here, and that the number leaves out."""


def modifier(score: int) -> int:
    return (score - 10) // 2


def key(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())
