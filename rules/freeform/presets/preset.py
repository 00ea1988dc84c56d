"""A preset, as its file spells it and as its game stores it. docs/preset-files.md explains each key."""

from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct, field

from rules.audience import TABLE
from rules.freeform.presets.formula import PresetFormula
from rules.names import fold
from rules.state import Partition, Table
from rules.texts import Name

OWN = "own"
"""In a number's formula, what was entered for it on the sheet."""


class Numbers(Struct, frozen=True, omit_defaults=True):
    """One block of the sheet."""

    title: Name
    names: tuple[str, ...] = ()
    value: PresetFormula = ""
    """For each of `names`."""
    values: dict[str, PresetFormula] = {}
    rolled: Literal["", "check", "save"] = ""
    start: int = 0
    hint: Name = ""
    least: int | None = None
    most: int | None = None
    """Where the builder's plus and minus stop."""
    groups: dict[str, tuple[str, ...]] = {}
    """Headings within the block, each with its numbers."""


class CounterRule(Struct, frozen=True, omit_defaults=True):
    refill: Literal["never", "long rest", "any rest"] = "never"
    regains: PresetFormula = ""
    """How much a rest gives back, where it isn't all."""
    most: PresetFormula = ""
    counts: Literal["down", "up"] = "down"
    tally: bool = False
    """It has no maximum."""
    absorbs: bool = False
    stacks: bool = True
    """Otherwise a gain takes the place of what is left, if it is higher."""
    rolled: bool = False
    """A check can be rolled with what it stands at."""
    group: str = ""
    """A part of the builder that is folded away while it is empty, as spell slots are."""


class TextRule(Struct, frozen=True, omit_defaults=True):
    long: bool = False
    seen_by: Literal["everyone", "player and GMs", "GMs only"] = "everyone"


class Band(Struct, frozen=True, omit_defaults=True):
    """A named result. A roll has the first whose limits it meets."""

    name: str
    least: PresetFormula = field(default="", name="from")
    most: PresetFormula = field(default="", name="up_to")
    natural: tuple[int, ...] = ()
    tops: int = 0
    """How many dice must show their highest face."""
    passes: bool = True
    critical: bool = False
    """It is shown as one to cheer or groan at, and changes nothing."""
    damage: PresetFormula = ""
    successes: int = 0
    failures: int = 0
    heals: int = 0


class CheckRule(Struct, frozen=True, omit_defaults=True):
    dice: str = "1d20"
    rating: Literal["adds", "under", "dice"] = "adds"
    advantage: str = ""
    disadvantage: str = ""
    none: str = ""
    """What a pool of no dice rolls."""
    bands: tuple[Band, ...] = ()
    better_on: int = 0
    worse_on: int = 0


class AttackRule(Struct, frozen=True, omit_defaults=True):
    defence: str = ""
    bands: tuple[Band, ...] = ()


class SaveRule(Struct, frozen=True, omit_defaults=True):
    bands: tuple[Band, ...] = ()


class DamageRule(Struct, frozen=True, omit_defaults=True):
    types: tuple[str, ...] = ()
    resistances: dict[str, PresetFormula] = {}


class DyingRule(Struct, frozen=True, omit_defaults=True):
    name: str
    bands: tuple[Band, ...]
    dead_at: int
    stable_at: int = 0
    target: PresetFormula = 0
    start: int = 0
    """The failures with which someone falls. Those who shed them all are stable."""
    blow: int = 1
    """The failures that damage adds."""


class ConditionRule(Struct, frozen=True, omit_defaults=True):
    aliases: tuple[str, ...] = ()
    effects: dict[str, str] = {}
    """By what is rolled."""
    resists: dict[str, tuple[str, ...]] = {}
    skips: bool = False
    valued: bool = False
    fades: bool = False
    kind: str = ""
    """Of one kind, only the best bonus and the worst penalty count."""
    kept_by: str = ""
    """The save that damage calls for, against `kept_at`."""
    kept_at: PresetFormula = 0


class NumberRule(NamedTuple):
    name: str
    formula: PresetFormula
    group: Numbers


class Preset(Struct, frozen=True, omit_defaults=True, dict=True):
    title: Name = ""
    numbers: tuple[Numbers, ...] = ()
    counters: dict[str, CounterRule] = {}
    texts: dict[str, TextRule] = {}
    rolls: dict[str, str] = {}
    actions: dict[str, str] = {}
    monster: tuple[str, ...] = ()
    health: str = ""
    down: str = ""
    """The condition that someone has while they are down."""
    initiative: str = ""
    action_ends_turn: bool = False
    rounds_per_minute: int = 10
    short_rest_hours: int = 1
    long_rest_hours: int = 8
    clocks: tuple[int, ...] = ()
    check: CheckRule = CheckRule()
    attack: AttackRule | None = None
    save: SaveRule | None = None
    damage: DamageRule = field(default_factory=DamageRule)
    dying: DyingRule | None = None
    conditions: dict[str, ConditionRule] = {}

    def __hash__(self) -> int:
        return hash(self.title)

    @cached_property
    def number_rules(self) -> dict[str, NumberRule]:
        """By folded name."""
        return {
            fold(name): NumberRule(name, formula, group)
            for group in self.numbers
            for name, formula in (dict.fromkeys(group.names, group.value) | group.values).items()
        }

    @property
    def attack_bands(self) -> tuple[Band, ...]:
        return (self.attack and self.attack.bands) or self.check.bands

    @property
    def save_bands(self) -> tuple[Band, ...]:
        return (self.save and self.save.bands) or self.check.bands


class PresetCharacter(Struct, frozen=True):
    """A ready-made one, which a game keeps in the file's text alone."""

    name: str
    pitch: str = ""
    sheet: dict[str, int | str] = {}
    actions: dict[str, str] = {}


class ChosenPreset(Struct, frozen=True):
    preset: Preset
    source: tuple[Name, ...]
    """Its file as it was given, in pieces."""


PRESET: Partition[ChosenPreset | None] = Partition("preset", ChosenPreset, None)
NO_PRESET = Preset()


def preset_of(table: Table) -> Preset:
    chosen = PRESET.peek(table, TABLE)
    return chosen.preset if chosen else NO_PRESET


def has_preset(table: Table) -> bool:
    return bool(PRESET.held(table))
