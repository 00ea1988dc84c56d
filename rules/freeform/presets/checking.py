"""What a preset's types can't say: that its names exist, its formulas read and its bands cover every roll."""

from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from rules.freeform.actions.lines import read_action
from rules.freeform.presets.checking_rolls import check_condition, check_harm, check_rolls
from rules.freeform.presets.formula import arithmetic
from rules.freeform.presets.preset import OWN, Numbers, Preset, PresetCharacter
from rules.freeform.presets.requiring import (
    at_key,
    literal,
    number_names,
    require_formula,
    require_known,
    require_new_name,
)
from rules.freeform.presets.shapes import FileFault, KeyPath
from rules.names import fold, likeness, quoted
from rules.refusal import Refused

MOST_FIELDS, LONGEST_CHAIN, LONGEST_HINT, MOST_READY_MADE = 200, 12, 400, 8
_TYPO = 0.8


def check_preset(preset: Preset, characters: Sequence[PresetCharacter]) -> None:
    if not preset.title.strip() or len(preset.title) > LONGEST_HINT:
        raise FileFault(("title",), 'A preset needs a short title, as in: title = "Our rules"')
    _check_fields(preset)
    _check_numbers(preset)
    _check_counters(preset)
    check_rolls(preset)
    check_harm(preset)
    seen: set[str] = set()
    for name, rule in preset.conditions.items():
        with at_key("conditions", name):
            check_condition(preset, name, rule, seen)
    _check_actions(preset, preset.actions, "actions")
    _check_characters(preset, characters)


def _check_actions(preset: Preset, actions: Mapping[str, str], *path: str | int) -> None:
    values = dict.fromkeys(number_names(preset), 1)
    for name, line in actions.items():
        with at_key(*path, name):
            require_new_name(name, set())
            read_action(preset, literal(line), values, preset.counters)


def _check_characters(preset: Preset, characters: Sequence[PresetCharacter]) -> None:
    if len(characters) > MOST_READY_MADE:
        raise FileFault(
            ("character", MOST_READY_MADE), f"A preset can have {MOST_READY_MADE} characters at most."
        )
    seen, fields = set[str](), field_names(preset)
    for at, made in enumerate(characters):
        with at_key("character", at, "name"):
            require_new_name(made.name, seen)
        _check_actions(preset, made.actions, "character", at, "actions")
        for name, answer in made.sheet.items():
            with at_key("character", at, "sheet", name):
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
        with at_key("numbers", at, "groups", heading):
            require_new_name(heading, set())
            for name in names:
                _not_misspelt(name, (*block.names, *block.values), placed, "number")
                require_new_name(name, seen)


def field_names(preset: Preset) -> list[str]:
    return [*number_names(preset), *preset.counters, *preset.texts]


def _not_misspelt(name: str, among: Sequence[str], used: Collection[str], noun: str) -> None:
    """A name that is unknown is of a field that was removed, and is passed over, unless it is nearly one."""
    if name not in among and likeness(name, {each: each for each in among if each not in used}) >= _TYPO:
        require_known(name, among, noun)


def _check_fields(preset: Preset) -> None:
    seen = {OWN}
    places: list[KeyPath] = []
    for at, group in enumerate(preset.numbers):
        places += [("numbers", at, "names", n, name) for n, name in enumerate(group.names)]
        places += [("numbers", at, "values", name) for name in group.values]
    places += [(sort, name) for sort in ("counters", "texts", "rolls") for name in getattr(preset, sort)]
    for count, place in enumerate(places):
        with at_key(*place):
            require_new_name(str(place[-1]), seen)
            if count == MOST_FIELDS:
                raise Refused(f"A sheet can have {MOST_FIELDS} fields at most.")
    for at, name in enumerate(preset.monster):
        with at_key("monster", at):
            require_known(name, field_names(preset), "field")


def _check_numbers(preset: Preset) -> None:
    names, places, needs = [*number_names(preset), "Own"], dict[str, KeyPath](), dict[str, set[str]]()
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
            with at_key(*places[key]):
                require_formula(formula, names)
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
            with at_key("counters", name, key):
                require_formula(getattr(rule, key), number_names(preset))
        if rule.group:
            with at_key("counters", name, "group"):
                require_new_name(rule.group, set())
        if not rule.stacks and rule.counts == "up":
            raise FileFault(("counters", name, "stacks"), "A counter that counts up always stacks.")
        if rule.tally and (rule.most != "" or rule.counts == "up"):
            raise FileFault(
                ("counters", name, "tally"), "A tally has no maximum, so it takes no “most” or “counts”."
            )
    with at_key("health"):
        require_known(preset.health, preset.counters, "counter", optional=True)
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
