"""Reads what an action does, such as `+5 to hit, 1d8+3 slashing` or `Dexterity save DC 15 half, 8d6 fire`."""

import re
from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import read_saved
from rules.freeform.conditions.reading import UNTIL_TURN, read_condition
from rules.freeform.conditions.state import Condition
from rules.freeform.presets.preset import Preset
from rules.freeform.rolls.checks import sum_of
from rules.freeform.rolls.save_clause import SAVE_EFFECT, SaveEffect, read_save, save_effect
from rules.names import closest, find, fold, plain, quoted
from rules.refusal import Refused
from rules.texts import Name

MOST_CLAUSES, MOST_HARMS = 16, 4


_BETWEEN = re.compile(r"[,;](?![^()]*\))|\.(?: |$)| plus ", re.IGNORECASE)
_COST = re.compile(r"costs? (?:(\d{1,4}) )?(.+)", re.IGNORECASE)
_FLAGS = {
    **dict.fromkeys(("concentration", "concentrate"), "concentration"),
    **dict.fromkeys(("quick", "bonusaction", "reaction", "free", "freeaction"), "quick"),
    "ranged": "ranged",
}
_FOR_PEOPLE = re.compile(
    r"(?:reach|range) [\d/]+ ?(?:ft|feet|m)?(?: or range .*)?|one (?:target|creature)", re.IGNORECASE
)


class Damage(Struct, frozen=True):
    dice: str = ""
    amount: int = 0
    """Where there are no dice."""
    kind: Name = ""


class Action(Struct, frozen=True):
    attack: int | None = None
    """The rating that it is rolled with."""
    defence: Name = ""
    harms: tuple[Damage, ...] = ()
    heals: bool = False
    fills: Name = ""
    """The absorbing counter that its healing goes to, in place of health."""
    save: Name = ""
    target: int = 0
    saved: SaveEffect = ""
    conditions: tuple[Condition, ...] = ()
    save_ends: bool = False
    cost: tuple[str, int] | None = None
    concentration: bool = False
    ranged: bool = False
    quick: bool = False
    """It doesn't end its user's turn."""

    @property
    def hostile(self) -> bool:
        return self.attack is not None or bool(self.save or (self.harms and not self.heals))


def read_action(
    preset: Preset, line: str, values: Mapping[str, int], counters: Collection[str], *more: str
) -> Action:
    """`more` is what a tag adds. A cost there takes the place of the line's, as a higher slot does."""
    action = Action()
    for clause in (clause for text in (line, *more) for clause in _clauses(text)):
        action = _with_clause(action, preset, clause, values, counters)
    return _complete(action, preset)


def _clauses(line: str) -> list[str]:
    clauses = [each for each in (" ".join(one.split()) for one in _BETWEEN.split(plain(line))) if each]
    if not 1 <= len(clauses) <= MOST_CLAUSES:
        raise Refused(f"Say what it does in 1 to {MOST_CLAUSES} parts, with commas between.")
    if sum(bool(_COST.fullmatch(clause)) for clause in clauses) > 1:
        raise Refused("An action has one cost. Pay any other with a tag of its own.")
    return clauses


def _with_clause(
    action: Action, preset: Preset, clause: str, values: Mapping[str, int], counters: Collection[str]
) -> Action:
    if found := re.fullmatch(r"(?:(melee|ranged)[a-z ]*: *|hit: *)(.+)", clause, re.IGNORECASE):
        ranged, clause = (found[1] or "").lower() == "ranged", found[2]
        action = replace(action, ranged=action.ranged or ranged)
        clause += " to hit" * bool(found[1] and re.fullmatch(r"[-+]\d+", clause))
    if flag := _FLAGS.get(fold(clause)):
        return replace(action, **{flag: True})
    if fold(clause) == "melee":
        return replace(action, ranged=False)
    if _FOR_PEOPLE.fullmatch(clause):
        return replace(action, ranged=action.ranged or clause.lower().startswith("range"))
    if found := re.fullmatch(SAVE_EFFECT, clause, re.IGNORECASE):
        return replace(action, saved=save_effect(found["saved"]))
    if found := re.fullmatch(r"(.*?) ?\(?save ends\)?", clause, re.IGNORECASE):
        action = replace(action, save_ends=True)
        return _with_clause(action, preset, found[1], values, counters) if found[1] else action
    if found := _COST.fullmatch(clause):
        counter = find(found[2], {name: name for name in counters}, "counter")
        return replace(action, cost=(counter, int(found[1] or 1)))
    if found := re.fullmatch(
        r"(?:(.+?) to hit|(?:to hit|attack) (.+?))(?: (?:vs|against) (.+))?", clause, re.I
    ):
        return _with_attack(action, preset, found[1] or found[2], found[3], values)
    if re.search(
        r"\b(?:sav(?:e|ing throw)|dc ?\d|dc )", f"{clause} ", re.IGNORECASE
    ) and " until " not in UNTIL_TURN.sub("", clause):
        return _with_save(action, preset, clause, values)
    for name in (name for name, rule in preset.counters.items() if rule.absorbs):
        if found := re.fullmatch(rf"(?:(?:gain|give|grant|heal)s? )?(.+?) {re.escape(name)}", clause, re.I):
            return _with_harm(action, preset, found[1], values, heals=True, fills=name)
    if found := re.fullmatch(r"heal(?:s|ing)? (.+)|(.+) healing", clause, re.IGNORECASE):
        return _with_harm(action, preset, found[1] or found[2], values, heals=True)
    if re.match(r"[-+(@\d]|d\d", clause, re.IGNORECASE):
        return _with_harm(action, preset, clause, values, heals=False)
    return replace(action, conditions=(*action.conditions, _preset_condition(preset, clause, values)))


def _with_attack(
    action: Action, preset: Preset, rating: str, defence: str | None, values: Mapping[str, int]
) -> Action:
    if not preset.attack or action.attack is not None:
        raise Refused(
            "An action has one attack roll." if preset.attack else "This game's rules have no attack rolls."
        )
    if defence and not preset.attack.defence:
        raise Refused("Attacks in this game meet no defence.")
    numbers = {rule.name: rule.name for rule in preset.number_rules.values()}
    rating = re.sub(rf"^1?{re.escape(preset.check.dice.removeprefix('1'))}(?= *[-+])|%$", "", rating)
    against = find(defence, numbers, "number") if defence else preset.attack.defence
    return replace(action, attack=sum_of(rating, values), defence=against)


def _with_save(action: Action, preset: Preset, clause: str, values: Mapping[str, int]) -> Action:
    if action.save:
        raise Refused("An action has one save.")
    head, *rider = re.split(r" or (?:be(?:come)? )?", clause, maxsplit=1, flags=re.IGNORECASE)
    check, target, saved = read_save(preset, head, values)
    conditions = (*action.conditions, *(_preset_condition(preset, each, values) for each in rider))
    return replace(action, save=check, target=target, saved=saved or action.saved, conditions=conditions)


def _with_harm(
    action: Action, preset: Preset, text: str, values: Mapping[str, int], *, heals: bool, fills: Name = ""
) -> Action:
    if not preset.health:
        raise Refused("This game's rules name no counter for damage and healing.")
    if (action.harms and heals != action.heals) or len(action.harms) == MOST_HARMS:
        raise Refused(f"An action deals damage or heals, with {MOST_HARMS} amounts at most.")
    if action.harms and fills != action.fills:
        raise Refused(f"An action gives {fills or action.fills} or heals, and not both.")
    if action.harms and text.startswith("-"):
        raise Refused(f"{quoted(text)} is no amount. Take it off the one before, with no comma between.")
    text = re.sub(r" (?:damage|dmg|hp)$", "", text, flags=re.IGNORECASE)
    kind = action.harms[0].kind if action.harms else ""  # As a sneak attack's dice are the weapon's.
    for name in () if heals else preset.damage.types:
        if found := re.fullmatch(rf"(.+?) *(?<![^\W\d]){re.escape(name)}", text, re.IGNORECASE):
            text, kind = found[1], name
    if found := re.fullmatch(r"\d+ \((.+)\)", text):  # A stat block gives the average first.
        text = found[1]
    text = text.removeprefix("+")
    if not re.search(r"(?<![^\W\d])d[\d%f]", text, re.IGNORECASE):
        stray = re.fullmatch(r"\d+ +([^-+*/].*)", text)
        harm = Damage(
            amount=_refuse_word(preset, stray[1]) if stray else max(0, sum_of(text, values)), kind=kind
        )
    else:
        asked, *others = read_saved(text, values)
        if others or asked.target is not None:
            raise Refused("An amount is one roll, with no target.")
        harm = Damage(asked.formula, _refuse_word(preset, asked.label) if asked.label else 0, kind)
    return replace(action, harms=(*action.harms, harm), heals=heals, fills=fills)


def _refuse_word(preset: Preset, word: str) -> int:
    near = closest(word, {each: each for each in preset.damage.types})
    advice = (
        f"Did you mean {quoted(near)}?"
        if near
        else "A comma goes before any other part, and a colon before a label."
    )
    raise Refused(f"{quoted(word)} isn't a type of damage in this game. {advice}")


def _preset_condition(preset: Preset, text: str, values: Mapping[str, int]) -> Condition:
    condition = read_condition(preset, text, values)
    if condition.name not in preset.conditions:
        near = closest(condition.name, {each: each for each in preset.conditions})
        raise Refused(
            f"{quoted(text)} isn't an attack, a save, damage, healing, a cost or a condition in this game."
            + (f" Did you mean {quoted(near)}?" if near else "")
        )
    return condition


def _complete(action: Action, preset: Preset) -> Action:
    harms = action.harms and not action.heals
    if (action.saved or action.save_ends) and not action.save:
        raise Refused(f"“{action.saved or 'save ends'}” needs a save, as in “NAME save DC 13”.")
    if action.save and harms and not action.saved and not (action.attack is not None and action.conditions):
        raise Refused("Say what a save does to the damage: “half” or “negates”.")
    if action.heals and (action.save or action.attack is not None):
        raise Refused("Healing takes no attack roll or save.")
    if action.concentration and not any(rule.kept_by for rule in preset.conditions.values()):
        raise Refused("This game's rules have no concentration.")
    if action.save_ends:
        ending = (replace(each, save=action.save, target=action.target) for each in action.conditions)
        return replace(action, conditions=tuple(ending))
    return action
