"""What an action does, read from its sentences. What hangs on a circumstance is never made automatic."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.sheet_files.fifth_edition import DAMAGE_TYPES
from rules.sheet_files.monsters.defences import CONDITIONS
from rules.sheet_files.monsters.monster import MonsterAttack
from rules.sheet_files.sheet import ABILITIES, DamageRoll


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,3}(?:d\d{1,3})?){0,3}"
_TYPE = "|".join(DAMAGE_TYPES)
_OF_TYPE = rf"(?:magical )?(?:(?:{_TYPE})\b(?! or )(?: damage)?+|damage)"
_ONE = rf"(?:\d{{1,4}} ?\({_DICE}\)|\(?{_DICE}\)?|\d{{1,4}}(?: \(\d{{1,4}}\))?) {_OF_TYPE}"
_ONLY_IF = r",? (?:if|when|while|against|to an?|at the (?:start|end)|for each|for every|per|every|each)\b"
_LATER = r",? (?:if|when|at the (?:start|end))\b"
_MORE = rf"(?:,? (?:plus|and) (?:an extra )?{_ONE}(?!{_ONLY_IF})){{0,3}}"
_RUN = rf"{_ONE}(?:,? (?:plus|and) {_ONE}){{0,3}}"
_AMOUNT = _pattern(rf"(?:\d+ ?\((?=\d+ ?d))?({_DICE}|\d+)(?: \(\d+\))?\)? (?:magical )?(?:({_TYPE})|damage)")
_ATTACK = _pattern(
    r"\b(?:(?P<how>melee or ranged|melee|ranged)(?: (?:weapon|spell|or|power)){0,3}(?: attack)?|attack)"
    r"(?: roll)? ?[:.] ?(?P<bonus>[-+] ?\d{1,2})\b(?P<aside>(?: to hit)? \()?"
)
_HIT = _pattern(
    rf"(?:(?:the target takes )?(?P<first>{_ONE}{_MORE})(?!{_LATER})(?: in melee)?"
    rf"(?:,? or (?P<other>{_RUN})(?P<when> [^.,]{{1,80}}?)(?=[.,]|$| plus ))?(?P<both>{_MORE}))?"
)
_ABILITY = "|".join(f"{name}|{short}" for short, name in ABILITIES.items())
_SAVE = _pattern(
    rf"DC ?(?P<dc>\d{{1,2}}) (?P<ability>{_ABILITY}) sav(?:ing throw|e)\b"
    rf"|\b(?P<ability2>{_ABILITY}) Saving Throw: DC ?(?P<dc2>\d{{1,2}})\b"
)
_FAILING = _pattern(
    r"(?: against [\w ']{1,40}?)?"
    r"(?:,? or |, (?=taking)|\. (?:On a fail(?:ed save|ure), |(?=[\w ]{1,20} takes)))"
)
_TAKES = _pattern(
    rf"(?:(?:it|an?|the|that|each) (?:\w+ )?)?(?:tak(?:es?|ing) )?({_ONE}{_MORE})(?!{_ONLY_IF})"
    r"(?: on a fail(?:ed save|ure))?"
)
_HALF = _pattern(
    r",? (?:or |and )?half (?:as much|the|that)(?: damage)? on a success(?:ful (?:one|save))?"
    r"|Success: Half damage(?: only)?"
    r"|On a success(?:ful save)?, [\w ]{0,20}takes (?:only )?half[\w ]{0,30}"
)
_CONDITION = "|".join(CONDITIONS)
_AFFLICTS = _pattern(
    r"[,.]? ?(?:and )?(?:(?:it|the target|the creature|a creature) )?(?:is|be|becomes?|falls?|has|have) "
    rf"(?:the |knocked |magically )?(?P<names>(?:{_CONDITION})(?: and (?:{_CONDITION}))?)(?: conditions?)?"
    r"(?: for (?P<length>\d{1,2} (?:round|minute|hour|day)s?)"
    r"| until the (?P<edge>start|end) of (?P<whose>its|their|the [\w -]{1,30}'s?) next turn)?"
)
_REPEATS = _pattern(
    r"[\w ]{0,30}repeats? the sav(?:e|ing throw) at the end of each of (?:its|their) turns, "
    r"ending the [\w ]{1,40} on a success|^ ?\(save ends(?: at (?:the )?end of turn)?\)"
)
_ANY_TARGET = _pattern(
    r"[,.]? ?(?:and )?(?:If the target is a creature, )?(?:it|the target) (?:must (?:succeed on|make) an? "
    r"|is subjected to the following effect\. )"
)
_SOME_TARGETS = _pattern(r"\. If the target is [^.,]{1,80}, (?=it (?:is|has) )")


class ActionReading(NamedTuple):
    attacks: list[MonsterAttack]
    notes: list[str]
    whole: bool
    """Nothing else that it does is left over."""


def read_attacks(name: str, text: str) -> ActionReading:
    text = re.sub(r"(?<=[a-z])- (?=[a-z])", "", " ".join(text.split()))
    if found := _ATTACK.search(text):
        return _attack(name, found, text[found.end() :])
    saving, rest = _saving(name, text)
    unread = saving and len(re.findall(_ONE, text, re.IGNORECASE)) > len(saving.damage)
    return ActionReading([saving] if saving else [], [], not unread and _is_nothing(rest))


def _attack(name: str, head: re.Match[str], text: str) -> ActionReading:
    after = re.split(r"(?<!to )\bHit(?: ?[:.] ?| (?=\d))", text, maxsplit=1, flags=re.IGNORECASE)
    hit = _HIT.match(after[-1] if after[1:] else "")
    assert hit, "all of it is optional"
    how = (head["how"] or ("ranged" if " range " in after[0] else "melee")).lower()
    both, notes = _damage(hit["both"]), []
    main = MonsterAttack(
        name=name,
        to_hit=int(head["bonus"].replace(" ", "")),
        damage=_damage(hit["first"]) + both,
        ranged=how == "ranged",
    )
    rest = after[-1][hit.end() :]
    if extra := re.match(rf",? (?:plus|and) (?:an extra )?({_ONE})[^.]*", rest, re.IGNORECASE):
        notes.append(f"{name} deals {_worded(extra[1])} more only sometimes. Add it in the tag when it does.")
        rest = rest[extra.end() :]
    if not main.damage and re.search(r"\dd\d|damage", rest.partition(". ")[0]):
        notes.append(f"{name} has no damage that could be read.")
    main, follow_up, rest = _with_rider(main, rest)
    attacks, when = [main], (hit["when"] or "").lower()
    other = _damage(hit["other"]) + both
    if how == "melee or ranged":
        damage = other if "at range" in when else main.damage
        attacks.append(replace(main, name=f"{name} ranged", ranged=True, damage=damage))
    if "two hands" in when:
        attacks.append(replace(main, name=f"{name} two-handed", damage=other))
    elif when and "at range" not in when:
        attacks.append(replace(main, name=f"{name} alternative", damage=other))
        notes.append(
            f"{name} sometimes deals {_worded(hit['other'])} instead. Use “{name} alternative” then."
        )
    if follow_up:
        attacks.append(follow_up)
        notes.append(f"{name} has a second step. Use “{follow_up.name}” after a hit, where it applies.")
    return ActionReading(attacks, notes, _is_nothing(rest) and not head["aside"])


def _with_rider(main: MonsterAttack, text: str) -> tuple[MonsterAttack, MonsterAttack | None, str]:
    """An action's save would halve all its damage, so a save against only some of it is an action apart."""
    second = MonsterAttack(name=f"{main.name} effect", quick=True)
    conditions, rest = _conditions(text)
    if conditions:
        return replace(main, conditions=conditions), None, rest
    if (some := _SOME_TARGETS.match(text)) and (found := _conditions(text[some.end() :]))[0]:
        return main, replace(second, conditions=found[0]), found[1]
    saving, rest = _saving(second.name, text)
    if not saving:
        return main, None, text
    lead = _ANY_TARGET.match(text)
    if lead and _SAVE.match(text, lead.end()) and saving.conditions and not saving.damage:
        return (
            replace(saving, name=main.name, to_hit=main.to_hit, damage=main.damage, ranged=main.ranged),
            None,
            rest,
        )
    return main, replace(saving, quick=True), rest if lead else text


def _saving(name: str, text: str) -> tuple[MonsterAttack | None, str]:
    """The first save that it calls for, and what it says after."""
    if not (save := _SAVE.search(text)):
        return None, text
    ability, rest = (save["ability"] or save["ability2"])[:3].lower(), text[save.end() :]
    made = MonsterAttack(name=name, save=ability, dc=int(save["dc"] or save["dc2"]))
    failing = re.match(r".{0,400}?\bFailure: ", rest) if save["dc2"] else _FAILING.match(rest)
    if not failing:
        return made, text
    rest = rest[failing.end() :]
    if takes := _TAKES.match(rest):
        made, rest = replace(made, damage=_damage(takes[1])), rest[takes.end() :]
    conditions, rest = _conditions(rest)
    rest, repeats = _REPEATS.subn("", rest, count=1) if conditions else (rest, 0)
    halved = bool(
        made.damage and re.search(r"\bhalf (?:as much|damage|the \w* ?damage|that damage)", rest, re.I)
    )
    made = replace(made, conditions=conditions, save_ends=bool(repeats), half_on_save=halved)
    return made, _HALF.sub("", rest)


def _conditions(text: str) -> tuple[tuple[str, ...], str]:
    found = _AFFLICTS.match(text)
    if not found or re.match(r",? (?:if|unless)\b", text[found.end() :]):
        return (), text
    length = found["length"] or ""
    if found["edge"]:
        bearer = found["whose"].lower() in ("its", "their", "the target's", "the creature's")
        length = f"until the {found['edge']} of {'its' if bearer else 'your'} next turn"
    names = found["names"].lower().split(" and ")
    return tuple(f"{name} {length}".strip() for name in names), text[found.end() :]


def _damage(text: str | None) -> tuple[DamageRoll, ...]:
    amounts = _AMOUNT.findall(text or "")
    return tuple(
        DamageRoll(re.sub("([-+])", r" \1 ", dice.replace(" ", "").lower()), type.lower())
        for dice, type in amounts
    )


def _worded(text: str) -> str:
    return " and ".join(f"{each.dice} {each.type}".strip() for each in _damage(text))


def _is_nothing(text: str) -> bool:
    return not re.search(r"\w", text)
