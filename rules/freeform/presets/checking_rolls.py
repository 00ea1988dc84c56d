"""Checks a preset's dice, bands, damage and conditions."""

import re
from collections.abc import Collection, Mapping

from rules.dice import read_saved
from rules.freeform.conditions.effects import ROLL_KINDS, read_effect
from rules.freeform.presets.preset import Band, ConditionRule, Preset
from rules.freeform.presets.requiring import (
    at_key,
    literal,
    number_names,
    require_formula,
    require_known,
    require_new_name,
)
from rules.freeform.presets.shapes import FileFault
from rules.freeform.rolls.bands import aims
from rules.names import quoted
from rules.refusal import Refused

_BLOW = ("Damage", "Again", "Most", "Margin")


def check_rolls(preset: Preset) -> None:
    check, values = preset.check, dict.fromkeys(number_names(preset), 1)
    for key in ("dice", "advantage", "disadvantage", "none"):
        with at_key("check", key):
            text, pooled = getattr(check, key), check.rating == "dice" and key != "none"
            if pooled and text and not re.match("d", text):
                raise Refused("The rating gives the number of dice, so begin with “d”, as in d6kh1.")
            if text or key == "dice":
                _dice("2" * pooled + text, {})
    with at_key("check"):
        _check_bands(check.bands, (), optional=True)
    with at_key("initiative"):
        _dice(preset.initiative or "1d20", values)
    for name, dice in preset.rolls.items():
        with at_key("rolls", name):
            read_saved(literal(dice), values)


def _dice(text: str, values: Mapping[str, int]) -> None:
    first, *others = read_saved(literal(text), values)
    if others or first.label or first.target is not None:
        raise Refused(f"{quoted(text)} must be one roll, with no label or target.")


def _check_bands(bands: tuple[Band, ...], names: Collection[str], *, optional: bool = False) -> None:
    for at, band in enumerate(bands):
        with at_key("bands", at):
            require_new_name(band.name, set())
            require_formula(band.least, ["Target"])
            require_formula(band.most, ["Target"])
            require_formula(band.damage, names or _BLOW)
            first = next(each for each in bands if each.name == band.name)
            if any(getattr(first, key) != getattr(band, key) for key in Band.__struct_fields__[5:]):
                raise Refused(f"Two bands named {quoted(band.name)} must have the same effects.")
    last = bands[-1] if bands else None
    if not last and not optional:
        raise Refused("This needs bands, which say what each roll comes to.")
    if last and (last.least != "" or last.most != "" or last.natural or last.tops):
        raise FileFault(
            ("bands", len(bands) - 1), "The last band takes every other roll, so it has no limits."
        )


def check_harm(preset: Preset) -> None:
    rating, seen = preset.check.rating, set[str]()
    for key in ("attack", "dying"):
        if getattr(preset, key) and not preset.health:
            raise FileFault((key,), 'This needs the counter that damage goes to, as in: health = "HP"')
    if preset.attack:
        with at_key("attack"):
            _check_bands(preset.attack_bands, _BLOW)
        with at_key("attack", "defence"):
            if bool(preset.attack.defence) != (any(map(aims, preset.attack_bands)) and rating != "under"):
                raise Refused(
                    "An attack has a defence just when its bands use @Target, and it doesn't roll under."
                )
            require_known(preset.attack.defence, number_names(preset), "number", optional=True)
    if preset.save:
        with at_key("save"):
            _check_bands(preset.save_bands, _BLOW[:1])
            if rating == "dice" or all(band.passes for band in preset.save_bands):
                raise Refused(
                    "Saves need a band that fails, and a check whose rating adds or is rolled under."
                )
    if preset.dying:
        with at_key("dying"):
            require_new_name(preset.dying.name, set())
            _check_bands(preset.dying.bands, ())
            require_formula(preset.dying.target, ["Failures"])
            if rating == "dice" or preset.dying.dead_at <= preset.dying.start:
                raise Refused("Dying needs “dead_at” above “start”, and a check with fixed dice.")
    for at, name in enumerate(preset.damage.types):
        with at_key("damage", "types", at):
            require_new_name(name, seen)
    for name, formula in preset.damage.resistances.items():
        with at_key("damage", "resistances", name):
            require_new_name(name, seen)
            require_formula(formula or 0, ["Damage", "Amount"])
    with at_key("down"):
        require_known(preset.down, preset.conditions, "condition", optional=True)


def check_condition(preset: Preset, name: str, rule: ConditionRule, seen: set[str]) -> None:
    for each in (name, *rule.aliases):
        require_new_name(each, seen)
    for rolled, effect in rule.effects.items():
        with at_key("effects", rolled):
            require_known(rolled, [*ROLL_KINDS, *number_names(preset)], "roll")
            read_effect(preset.check, rolled, literal(effect), 1)
    for resistance, types in rule.resists.items():
        with at_key("resists", resistance):
            require_known(resistance, preset.damage.resistances, "resistance")
            for each in types:
                require_known(each, preset.damage.types, "damage type")
    with at_key("kept_by"):
        if rule.kept_by and not preset.save:
            raise Refused("This needs a [save] table.")
        require_known(rule.kept_by, number_names(preset), "number", optional=True)
    with at_key("kept_at"):
        require_formula(rule.kept_at, ["Damage"])
    with at_key("kind"):
        literal(rule.kind)
