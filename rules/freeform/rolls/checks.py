"""A check as a preset rolls it: its dice from a rating, swayed by conditions, and read by bands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from msgspec.structs import replace

from rules.dice import NO_EXTRA, explain, read_rolls, roll
from rules.dice.clauses import ADVANTAGE
from rules.dice.scripted import Scripted
from rules.dice.wording import outcome
from rules.freeform.conditions.effects import Sway, forced_by, sways_worded
from rules.freeform.presets.formula import arithmetic, work_out
from rules.freeform.presets.preset import Band, CheckRule
from rules.freeform.rolls.bands import Fallen, aims, band_for, limits_of
from rules.freeform.rolls.odds import ways_to_fall
from rules.names import find, plain, quoted
from rules.odds.prospect import Possibility, Prospect
from rules.outline import Outline, Scoring
from rules.refusal import Refused
from rules.roll import Critical, Dice, Pool, Roll
from rules.table.rolls.plain import Formula
from rules.texts import Name, Phrase, TextId
from rules.wording import capitalized

if TYPE_CHECKING:
    from rules.odds.reckoner import Reckoner

_EDGE = re.compile(rf'(?<![\w@"]){ADVANTAGE}', re.IGNORECASE)
_TARGET = re.compile(r"(?<![\w@])(?:(?:vs\.?|versus|against|>=) *(?:dc|ac)?|dc) *([-+]?[0-9]{1,6})\b", re.I)


class Extras(NamedTuple):
    """What a tag adds to a check."""

    edges: frozenset[int] = frozenset()
    """1 for advantage, and -1 for disadvantage."""
    bonus: str = ""
    target: int | None = None


def read_extras(text: str) -> Extras:
    edges = frozenset(1 if found["edge"].lower()[0] == "a" else -1 for found in _EDGE.finditer(plain(text)))
    rest = _EDGE.sub("", plain(text))
    targets, bonus = _TARGET.findall(rest), _TARGET.sub("", rest).strip(" ,")
    if targets[1:] or bonus[:1] not in ("", "+", "-"):
        raise Refused(f"{quoted(text)} {NO_EXTRA}")
    return Extras(edges, bonus, int(targets[0]) if targets else None)


def sum_of(text: str, values: Mapping[str, int]) -> int:
    """Arithmetic on a sheet's numbers."""
    names = {name: name for name in values}
    found = {key: values[find(typed, names, "sheet value")] for key, typed in arithmetic(text).names.items()}
    return work_out(text, found.__getitem__)


class Checked(Roll, frozen=True, tag="checked/1"):
    band: Name = ""
    sways: tuple[Sway, ...] = ()
    critical_band: bool = False

    def outcome(self) -> Phrase:
        plainly = outcome(self.formula, self.value)
        return f"{plainly.partition(':')[0]}: {self.band}" if self.band else plainly

    def note(self, throw: int) -> Phrase:
        return "" if throw else sways_worded(self.sways)

    def critical(self) -> Critical | None:
        return super().critical() or (Critical("", bool(self.passed)) if self.critical_band else None)


class SheetCheck(Pool, frozen=True, kw_only=True, tag="check/1"):
    dice: str
    rule: CheckRule | None = None
    """Only what reads the roll, if anything does."""
    sways: tuple[Sway, ...] = ()
    faces: tuple[int, ...] = ()

    def unread(self) -> "SheetCheck":
        """For an attack or a save, whose result is for its strike to say."""
        return SheetCheck(dice=self.dice, sways=self.sways)

    @property
    def text(self) -> str:
        if self.need is None:
            return self.dice
        return f"{self.dice} under {max(0, self.need)}" if self._under else f"{self.dice} vs {self.need}"

    @property
    def _under(self) -> bool:
        return bool(self.rule and self.rule.rating == "under")

    @property
    def _read_by(self) -> CheckRule:
        """With no target, only the faces can give a band."""
        if self.rule is None:
            return CheckRule()
        bands = self.rule.bands
        if forced_by(self.sways) == "fails":
            failing = next((band for band in bands if not band.passes), None)
            return CheckRule(bands=(Band(failing.name if failing else "failed", passes=False),))
        if self.need is None and any(map(aims, bands)):
            return CheckRule(bands=tuple(b for b in bands if (b.natural or b.tops) and not aims(b)))
        return self.rule

    def _read(self, rule: CheckRule, dice: Fallen) -> tuple[int, bool | None, Name]:
        """Its value, whether it passes, and its band."""
        value, need = (dice.total or 0) + self.modifier, self.need
        if band := band_for(rule, rule.bands, dice, lambda: (value, need or 0)):
            return value, band.passes, band.name
        return value, None if need is None else value <= need if self._under else value >= need, ""

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        total = roll(self.dice, Scripted(self.faces) if self.faces else dice)
        rule = self._read_by
        value, passed, name = self._read(rule, Fallen(0).filled(total, 0))
        rolled = Checked(
            self.text,
            total.throws,
            total.faces,
            value,
            passed,
            band=name,
            sways=self.sways,
            critical_band=any(band.critical for band in rule.bands if band.name == name),
        )
        return replace(self, faces=total.faces), rolled

    def outline(self, label: TextId) -> Outline:
        rule = self._read_by
        bands = tuple(limits_of(band, self.need or 0) for band in rule.bands)
        shifts = (rule.better_on, rule.worse_on) if rule.better_on or rule.worse_on else None
        return Outline(self.text, label, Scoring((self.dice,), bands=bands, shifts=shifts) if bands else None)

    def prospect(self) -> Prospect:
        rule = self._read_by

        def possibilities(reckoner: "Reckoner") -> Iterator[Possibility]:
            for fallen, chance in ways_to_fall(reckoner, self.dice, rule.bands):
                yield Possibility(chance, *self._read(rule, fallen))

        always_read = any(not (band.natural or band.tops) for band in rule.bands)
        return Prospect(possibilities, "pass" if self.need is not None or always_read else "")

    def words(self, formula: str, *, in_sight: bool = False) -> Phrase:
        sways = f" {capitalized(sways_worded(self.sways))}." if self.sways else ""
        return (explain(self.text, in_sight=in_sight) + sways).lstrip()


def takes_target(rule: CheckRule) -> bool:
    return rule.rating != "under" and (not rule.bands or any(map(aims, rule.bands)))


def check_for(
    rule: CheckRule, rating: int, extras: Extras, sways: Sequence[Sway], values: Mapping[str, int]
) -> SheetCheck:
    """A bonus goes to the rating, and so to the total, the target or the number of dice."""
    edge = sum(extras.edges | {sway.edge for sway in sways})
    dice = {1: rule.advantage, -1: rule.disadvantage}.get(edge, rule.dice)
    if not dice:
        raise Refused("This game's checks have no advantage or disadvantage.")
    if extras.target is not None and not takes_target(rule):
        raise Refused("This game's checks take no target. A modifier, such as -1, makes one harder.")
    bonus, need, bands = extras.bonus + "".join(sway.bonus for sway in sways), extras.target, rule.bands
    if rule.rating == "adds":
        dice += f"{rating:+}" * bool(rating) + bonus
    else:
        rating += sum_of(re.sub(r"(?<=\d) *(?:d|dice|die|%)(?!\w)", "", bonus), values) if bonus else 0
    if rule.rating == "under":
        need = rating
    elif rule.rating == "dice" and rating > 0:
        dice = f"{rating}{dice}"
    elif rule.rating == "dice":
        dice, bands = rule.none, tuple(band for band in bands if not band.tops)
    if not dice:
        raise Refused("That leaves no dice to roll.")
    asked, *others = read_rolls(dice, values=values)
    if others or asked.label or asked.target is not None:
        raise Refused(f"{quoted(extras.bonus)} {NO_EXTRA}")
    reading = CheckRule(rating=rule.rating, bands=bands, better_on=rule.better_on, worse_on=rule.worse_on)
    return SheetCheck(dice=asked.formula, rule=reading, sways=tuple(sways), need=need)


def as_formula(check: SheetCheck, label: TextId) -> Formula:
    return Formula(check.text, label, check)
