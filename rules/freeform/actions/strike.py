"""A strike is what one action does to one target. The latest are kept, for a ruling to settle again."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.freeform.conditions.state import Condition
from rules.freeform.presets.formula import uses, work_out_with
from rules.freeform.presets.preset import Band, Preset
from rules.freeform.rolls.bands import Fallen, Test, band_named
from rules.freeform.rolls.save_clause import SaveEffect
from rules.state import Partition
from rules.texts import Name

MOST_STRIKES = 60
"""For one set of readers, besides those that wait for a save."""


class Amount(Struct, frozen=True, omit_defaults=True):
    kind: Name = ""
    """The type of damage."""
    fixed: int = 0
    """Where there are no dice."""
    dice: Fallen | None = None
    again: Fallen | None = None
    """The same dice once more, for a band that wants them. They always fall: the plan fixes every die."""
    most: int = 0

    @property
    def total(self) -> int:
        return max(0, self.dice.total or 0) if self.dice else self.fixed


class Strike(Struct, frozen=True, omit_defaults=True):
    target: int
    attack: Test | None = None
    save: Test | None = None
    check: Name = ""
    """What the save is rolled with."""
    own_save: bool = False
    """The target's player rolls it."""
    saved: SaveEffect = ""
    amounts: tuple[Amount, ...] = ()
    heals: bool = False
    conditions: tuple[Condition, ...] = ()
    guards: tuple[tuple[Name, Name], ...] = ()
    """Each type of damage that the target's conditions resist, and how."""
    id: int = 0
    clock: int = 0
    """The number of the first roll of the tag that settled it."""
    void: bool = False
    fills: Name = ""
    """The absorbing counter that its healing goes to, in place of health."""

    @property
    def dice(self) -> Iterator[Fallen]:
        tests = (test.dice for test in (self.attack, self.save) if test)
        every = (*tests, *(each for amount in self.amounts for each in (amount.dice, amount.again)))
        return (each for each in every if each)

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(sorted({each.number for each in self.dice}))

    def with_dice(self, change: Callable[[Fallen], Fallen]) -> "Strike":
        def test(old: Test | None) -> Test | None:
            return old and replace(old, dice=old.dice and change(old.dice))

        amounts = (
            replace(a, dice=a.dice and change(a.dice), again=a.again and change(a.again))
            for a in self.amounts
        )
        return replace(self, attack=test(self.attack), save=test(self.save), amounts=tuple(amounts))

    def bands(self, preset: Preset) -> tuple[Band | None, Band | None]:
        """Of its attack and its save, as they were last decided."""
        return (
            band_named(preset.attack_bands, self.attack.band) if self.attack else None,
            band_named(preset.save_bands, self.save.band) if self.save else None,
        )

    def hits(self, preset: Preset) -> bool:
        attack, _ = self.bands(preset)
        return not self.void and (self.attack is None or bool(attack and attack.passes))

    def lands(self, preset: Preset) -> bool:
        """It hits, and waits for no save."""
        return self.hits(preset) and (self.save is None or bool(self.save.band))

    def afflicts(self, preset: Preset) -> bool:
        _, save = self.bands(preset)
        return self.lands(preset) and not (save and save.passes)

    def dealt(self, preset: Preset, margin: Callable[[], int]) -> dict[Name, int]:
        """By type, before any resistance. `margin` is called only where a band asks for it."""
        attack, save = self.bands(preset)
        dealt: dict[Name, int] = {}
        for at, amount in enumerate(self.amounts if self.lands(preset) else ()):
            formula = attack.damage if attack and attack.damage != "" else "Damage"
            again, by = (
                (amount.again and amount.again.total) or 0,
                margin() if uses(formula, "margin") and not at else 0,
            )
            total = max(
                0, work_out_with(formula, damage=amount.total, again=again, most=amount.most, margin=by)
            )
            dealt[amount.kind] = dealt.get(amount.kind, 0) + total
        if not save or not self.saved:
            return dealt
        formula = save.damage if save.damage != "" else "Damage / 2" if save.passes else "Damage"
        if self.saved == "negates":
            formula = 0 if save.passes else "Damage"
        return {kind: max(0, work_out_with(formula, damage=total)) for kind, total in dealt.items()}


STRIKES: Partition[dict[int, Strike]] = Partition("strikes", dict[int, Strike], {})
