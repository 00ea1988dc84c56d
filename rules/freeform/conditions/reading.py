"""Reads a condition and how long it lasts, such as `poisoned 2 rounds`."""

import re
from collections.abc import Callable, Mapping

from rules.freeform.conditions.state import BEARER, GIVER, Condition, Until
from rules.freeform.presets.preset import Preset
from rules.freeform.rolls.save_clause import read_save
from rules.names import plain, quoted
from rules.refusal import Refused
from rules.table.sheets.layout import slug
from rules.texts import Name

MOST_ROUNDS, MOST_HOURS = 1000, 1000

_DURATION = re.compile(
    r"(.+?) (?:for )?(\d{1,4}|an?|one) ?(rounds?|turns?|min(?:ute)?s?|h(?:ou)?rs?|h|days?)", re.IGNORECASE
)
UNTIL_TURN = re.compile(
    r",? (?:until|till) (?:the )?(?:(?P<edge>start|beginning|end) of )?"
    r"(?P<whose>(?:(?! until )[^,])*?) ?(?P<next>\bnext )?\bturn\b",
    re.IGNORECASE,
)
_WHOSE = {
    **dict.fromkeys(("", "its", "their", "his", "her", "target", "the target"), BEARER),
    **dict.fromkeys(("my", "your", "user", "the user", "caster", "the caster"), GIVER),
}


def known_condition(preset: Preset, typed: str) -> Name:
    names = ((name, each) for name, rule in preset.conditions.items() for each in (name, *rule.aliases))
    return next((name for name, each in names if slug(each) == slug(typed)), "")


def read_condition(
    preset: Preset, text: str, values: Mapping[str, int], named: Callable[[str], int] | None = None
) -> Condition:
    """`frightened 2`, or `poisoned for 3 rounds until Constitution save DC 12`. Its name may be any.

    `named` finds the character until whose turn it lasts.
    """
    text, turn = _split_turn(" ".join(plain(text).split()), named)
    text, *until = re.split(r",? (?:or )?until (?:an? )?|, ", text, maxsplit=1, flags=re.I)
    if until and _DURATION.fullmatch(f"x {until[0]}"):
        text, until = f"{text} {until[0]}", []
    save, target = _ending_save(preset, until[0], values) if until else ("", 0)
    rounds = hours = value = 0
    if found := _DURATION.fullmatch(text):
        text, count = found[1], int(found[2]) if found[2].isdigit() else 1
        unit = found[3][0].lower()
        hours = count * {"h": 1, "d": 24}.get(unit, 0)
        rounds = 0 if unit in "hd" else count * (preset.rounds_per_minute if unit == "m" else 1)
        if turn:
            raise Refused("A condition has a length, or lasts until a turn, and not both.")
        if unit in "hd" and not 1 <= hours <= MOST_HOURS:
            raise Refused(f"A condition is counted for 1 to {MOST_HOURS:,} hours. Leave it out for no end.")
        if not hours and not 1 <= rounds <= MOST_ROUNDS:
            raise Refused(f"A condition is counted for 1 to {MOST_ROUNDS:,} rounds. Leave it out for no end.")
    if not known_condition(preset, text) and (found := re.fullmatch(r"(.+) (\d{1,3})", text)):
        text, value = found[1], int(found[2])
        if not value:
            raise Refused("A condition's value is 1 or more. To end one, cure it.")
    name = known_condition(preset, text.strip('"'))
    if not name and not text.startswith('"') and re.search(r"\d|\b(?:save|dc)\b", text, re.IGNORECASE):
        raise Refused(
            f"{quoted(text)} isn't a condition with a length such as “2 rounds”. A label follows a colon."
        )
    if name and value and not preset.conditions[name].valued:
        raise Refused(f"{quoted(name)} has no value. For a length, write “{name} {value} rounds”.")
    value = value or int(bool(name) and preset.conditions[name].valued)
    return Condition(
        name or text.strip('"'), value, rounds, save=save, target=target, until=turn, hours=hours
    )


def _split_turn(text: str, named: Callable[[str], int] | None) -> tuple[str, Until | None]:
    if not (found := UNTIL_TURN.search(text)):
        return text, None
    whose = re.sub(r"'s?$", "", found["whose"])
    if (who := _WHOSE.get(whose.lower())) is None:
        if named is None:
            raise Refused("In an action, say “its next turn” for the target's, or “your next turn”.")
        who = named(whose)
    ends = (found["edge"] or "").lower() == "end"
    until = Until("end" if ends else "start", who, bool(found["next"]))
    return text[: found.start()] + text[found.end() :], until


def _ending_save(preset: Preset, text: str, values: Mapping[str, int]) -> tuple[Name, int]:
    if re.search(r"\b(?:turn|round)\b", text, re.IGNORECASE):
        raise Refused(
            "Give a condition's length in rounds, as in “1 round”, or “until the end of its next turn”."
        )
    if known_condition(preset, text):
        raise Refused("Each condition takes a tag of its own.")
    save, target, saved = read_save(preset, text.removesuffix(" ends"), values)
    if saved == "half":
        raise Refused("This save ends the condition, so there is nothing for it to halve.")
    return save, target
