"""What a preset's types can't say: that its names exist, its formulas read and its bands cover every roll."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter

from rules.dice import read_saved
from rules.freeform.actions.lines import read_action
from rules.freeform.conditions.effects import ROLL_KINDS, read_effect
from rules.freeform.presets.formula import PresetFormula, arithmetic
from rules.freeform.presets.preset import OWN, Band, ConditionRule, Numbers, Preset, PresetCharacter
from rules.freeform.presets.shapes import FileFault, KeyPath
from rules.freeform.rolls.bands import aims
from rules.names import find, fold, likeness, quoted
from rules.refusal import Refused
from rules.table.sheets.layout import slug
from rules.table.sheets.naming import clean_name

MOST_FIELDS, LONGEST_CHAIN, LONGEST_HINT = 200, 12, 400
_TYPO = 0.8
_BLOW = ("Damage", "Again", "Most", "Margin")


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise FileFault(path, refusal.message) from None
    except FileFault as fault:
        raise FileFault((*path, *fault.path), fault.message) from None


MOST_READY_MADE = 8


def check_preset(preset: Preset, characters: Sequence[PresetCharacter]) -> None:
    if not preset.title.strip() or len(preset.title) > LONGEST_HINT:
        raise FileFault(("title",), 'A preset needs a short title, as in: title = "Our rules"')
    _check_fields(preset)
    _check_numbers(preset)
    _check_counters(preset)
    _check_rolls(preset)
    _check_harm(preset)
    seen: set[str] = set()
    for name, rule in preset.conditions.items():
        with _at("conditions", name):
            _check_condition(preset, name, rule, seen)
    _check_actions(preset, preset.actions, "actions")
    _check_characters(preset, characters)


def _check_actions(preset: Preset, actions: Mapping[str, str], *path: str | int) -> None:
    values = dict.fromkeys(_numbers(preset), 1)
    for name, line in actions.items():
        with _at(*path, name):
            _new_name(name, set())
            read_action(preset, _literal(line), values, preset.counters)


def _check_characters(preset: Preset, characters: Sequence[PresetCharacter]) -> None:
    if len(characters) > MOST_READY_MADE:
        raise FileFault(
            ("character", MOST_READY_MADE), f"A preset can have {MOST_READY_MADE} characters at most."
        )
    seen, fields = set[str](), field_names(preset)
    for at, made in enumerate(characters):
        with _at("character", at, "name"):
            _new_name(made.name, seen)
        _check_actions(preset, made.actions, "character", at, "actions")
        for name, answer in made.sheet.items():
            with _at("character", at, "sheet", name):
                _not_misspelt(name, fields, made.sheet, "field")
                if name in fields and isinstance(answer, str) != (name in preset.texts):
                    raise Refused(
                        f"{quoted(name)} takes {'text' if name in preset.texts else 'a whole number'}."
                    )


def _check_groups(block: Numbers, at: int) -> None:
    if block.least is not None and block.most is not None and block.least > block.most:
        raise FileFault(("numbers", at, "least"), "“least” can't be more than “most”.")
    seen, placed = set[str](), {name for names in block.groups.values() for name in names}
    for heading, names in block.groups.items():
        with _at("numbers", at, "groups", heading):
            _new_name(heading, set())
            for name in names:
                _not_misspelt(name, (*block.names, *block.values), placed, "number")
                _new_name(name, seen)


def _numbers(preset: Preset) -> list[str]:
    return [rule.name for rule in preset.number_rules.values()]


def field_names(preset: Preset) -> list[str]:
    return [*_numbers(preset), *preset.counters, *preset.texts]


def _not_misspelt(name: str, among: Sequence[str], used: Collection[str], noun: str) -> None:
    """A name that is unknown is of a field that was removed, and is passed over, unless it is nearly one."""
    if name not in among and likeness(name, {each: each for each in among if each not in used}) >= _TYPO:
        _known(name, among, noun)


def _literal(text: str) -> str:
    if re.search("[{}]", text):
        raise Refused(f"{quoted(text)} can't have curly brackets.")
    return text


def _new_name(name: str, seen: set[str]) -> None:
    if clean_name(_literal(name)) != name or not slug(name) or "@" in name:
        raise Refused(f"{quoted(name)} needs a letter, and can't have stray spaces or an @.")
    if seen & (keys := {fold(name), slug(name)}):
        raise Refused(f"{quoted(name)} is named twice.")
    seen |= keys


def _known(name: str, among: Iterable[str], noun: str, *, optional: bool = False) -> None:
    if (name or not optional) and (found := find(name, {each: each for each in among}, noun)) != name:
        raise Refused(f"Spell {quoted(name)} as {quoted(found)}, as the rest of the file does.")


def _formula(formula: PresetFormula, names: Collection[str]) -> None:
    folded = set(map(fold, names))
    for key, typed in arithmetic(formula).names.items() if formula != "" else ():
        if key not in folded:
            find(typed, {name: name for name in names}, "value")


def _check_fields(preset: Preset) -> None:
    seen = {OWN}
    places: list[KeyPath] = []
    for at, group in enumerate(preset.numbers):
        places += [("numbers", at, "names", n, name) for n, name in enumerate(group.names)]
        places += [("numbers", at, "values", name) for name in group.values]
    places += [(sort, name) for sort in ("counters", "texts", "rolls") for name in getattr(preset, sort)]
    for count, place in enumerate(places):
        with _at(*place):
            _new_name(str(place[-1]), seen)
            if count == MOST_FIELDS:
                raise Refused(f"A sheet can have {MOST_FIELDS} fields at most.")
    for at, name in enumerate(preset.monster):
        with _at("monster", at):
            _known(name, field_names(preset), "field")


def _check_numbers(preset: Preset) -> None:
    names, places, needs = [*_numbers(preset), "Own"], dict[str, KeyPath](), dict[str, set[str]]()
    for at, group in enumerate(preset.numbers):
        if max(len(group.title), len(group.hint)) > LONGEST_HINT or group.start < 0:
            raise FileFault(
                ("numbers", at),
                f"A title or hint has {LONGEST_HINT} characters at most, and start is 0 or more.",
            )
        _check_groups(group, at)
        for name in (*group.names, *group.values):
            key, formula = fold(name), group.values.get(name, group.value)
            places[key] = ("numbers", at, *(("values", name) if name in group.values else ("value",)))
            with _at(*places[key]):
                _formula(formula, names)
            needs[key] = arithmetic(formula).names.keys() - {OWN} if formula != "" else set()
    depths: dict[str, int] = {}
    try:
        for key in TopologicalSorter(needs).static_order():
            depths[key] = 1 + max((depths[other] for other in needs[key]), default=0)
            if depths[key] > LONGEST_CHAIN:
                raise FileFault(places[key], f"Values can rest on one another {LONGEST_CHAIN} deep at most.")
    except CycleError as error:
        ring = ", which uses ".join(preset.number_rules[key].name for key in error.args[1])
        raise FileFault(
            places[error.args[1][0]], f"A value is worked out from itself: {ring}. @Own is what is entered."
        ) from None


def _check_counters(preset: Preset) -> None:
    for name, rule in preset.counters.items():
        for key in ("most", "regains"):
            with _at("counters", name, key):
                _formula(getattr(rule, key), _numbers(preset))
        if rule.group:
            with _at("counters", name, "group"):
                _new_name(rule.group, set())
        if not rule.stacks and rule.counts == "up":
            raise FileFault(("counters", name, "stacks"), "A counter that counts up always stacks.")
        if rule.tally and (rule.most != "" or rule.counts == "up"):
            raise FileFault(
                ("counters", name, "tally"), "A tally has no maximum, so it takes no “most” or “counts”."
            )
    with _at("health"):
        _known(preset.health, preset.counters, "counter", optional=True)
        if preset.health and (preset.counters[preset.health].tally or preset.counters[preset.health].absorbs):
            raise Refused("The counter for health has a maximum, and absorbs nothing.")
    if not all(2 <= size <= 24 for size in preset.clocks):
        raise FileFault(("clocks",), "A clock has 2 to 24 segments.")
    for key, hours in (
        ("short_rest_hours", preset.short_rest_hours),
        ("long_rest_hours", preset.long_rest_hours),
    ):
        if not 0 <= hours <= 1000:
            raise FileFault((key,), "A rest takes 0 to 1,000 hours.")
    if not 1 <= preset.rounds_per_minute <= 60:
        raise FileFault(("rounds_per_minute",), "A minute has 1 to 60 rounds.")


def _dice(text: str, values: Mapping[str, int]) -> None:
    first, *others = read_saved(_literal(text), values)
    if others or first.label or first.target is not None:
        raise Refused(f"{quoted(text)} must be one roll, with no label or target.")


def _check_rolls(preset: Preset) -> None:
    check, values = preset.check, dict.fromkeys(_numbers(preset), 1)
    for key in ("dice", "advantage", "disadvantage", "none"):
        with _at("check", key):
            text, pooled = getattr(check, key), check.rating == "dice" and key != "none"
            if pooled and text and not re.match("d", text):
                raise Refused("The rating gives the number of dice, so begin with “d”, as in d6kh1.")
            if text or key == "dice":
                _dice("2" * pooled + text, {})
    with _at("check"):
        _check_bands(check.bands, (), optional=True)
    with _at("initiative"):
        _dice(preset.initiative or "1d20", values)
    for name, dice in preset.rolls.items():
        with _at("rolls", name):
            read_saved(_literal(dice), values)


def _check_bands(bands: tuple[Band, ...], names: Collection[str], *, optional: bool = False) -> None:
    for at, band in enumerate(bands):
        with _at("bands", at):
            _new_name(band.name, set())
            _formula(band.least, ["Target"])
            _formula(band.most, ["Target"])
            _formula(band.damage, names or _BLOW)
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


def _check_harm(preset: Preset) -> None:
    rating, seen = preset.check.rating, set[str]()
    for key in ("attack", "dying"):
        if getattr(preset, key) and not preset.health:
            raise FileFault((key,), 'This needs the counter that damage goes to, as in: health = "HP"')
    if preset.attack:
        with _at("attack"):
            _check_bands(preset.attack_bands, _BLOW)
        with _at("attack", "defence"):
            if bool(preset.attack.defence) != (any(map(aims, preset.attack_bands)) and rating != "under"):
                raise Refused(
                    "An attack has a defence just when its bands use @Target, and it doesn't roll under."
                )
            _known(preset.attack.defence, _numbers(preset), "number", optional=True)
    if preset.save:
        with _at("save"):
            _check_bands(preset.save_bands, _BLOW[:1])
            if rating == "dice" or all(band.passes for band in preset.save_bands):
                raise Refused(
                    "Saves need a band that fails, and a check whose rating adds or is rolled under."
                )
    if preset.dying:
        with _at("dying"):
            _new_name(preset.dying.name, set())
            _check_bands(preset.dying.bands, ())
            _formula(preset.dying.target, ["Failures"])
            if rating == "dice" or preset.dying.dead_at <= preset.dying.start:
                raise Refused("Dying needs “dead_at” above “start”, and a check with fixed dice.")
    for at, name in enumerate(preset.damage.types):
        with _at("damage", "types", at):
            _new_name(name, seen)
    for name, formula in preset.damage.resistances.items():
        with _at("damage", "resistances", name):
            _new_name(name, seen)
            _formula(formula or 0, ["Damage", "Amount"])
    with _at("down"):
        _known(preset.down, preset.conditions, "condition", optional=True)


def _check_condition(preset: Preset, name: str, rule: ConditionRule, seen: set[str]) -> None:
    for each in (name, *rule.aliases):
        _new_name(each, seen)
    for rolled, effect in rule.effects.items():
        with _at("effects", rolled):
            _known(rolled, [*ROLL_KINDS, *_numbers(preset)], "roll")
            read_effect(preset.check, rolled, _literal(effect), 1)
    for resistance, types in rule.resists.items():
        with _at("resists", resistance):
            _known(resistance, preset.damage.resistances, "resistance")
            for each in types:
                _known(each, preset.damage.types, "damage type")
    with _at("kept_by"):
        if rule.kept_by and not preset.save:
            raise Refused("This needs a [save] table.")
        _known(rule.kept_by, _numbers(preset), "number", optional=True)
    with _at("kept_at"):
        _formula(rule.kept_at, ["Damage"])
    with _at("kind"):
        _literal(rule.kind)
