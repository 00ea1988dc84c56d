"""Puts what a file says under the names that the shipped presets use."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from rules.freeform.importing.file_sheet import (
    FEATURES,
    MOST_NAMES,
    MOST_ROWS,
    SPELLS,
    FileAction,
    FileCounter,
    FileLine,
    FileNumber,
    FileSheet,
)
from rules.names import fold, plain
from rules.sheet_files.fifth_edition import SKILLS, proficiency_bonus
from rules.sheet_files.monsters.monster import Monster, MonsterAttack
from rules.sheet_files.sheet import ABILITIES, CheckBonus, ListedAttack, OutsideSheet, Supply, modifier
from rules.table.items.stocking import Carried

T = TypeVar("T")
_PACT = "Pact slots"
_LONGEST_NAME = 70


def translate(sheet: OutsideSheet) -> FileSheet:
    notes, pools, fifth = list(sheet.not_carried), _pools(sheet), sheet.game == "5e"

    def first(most: int, what: str, things: Sequence[T]) -> tuple[T, ...]:
        if len(things) > most:
            notes.append(f"Only the first {most} of its {len(things):,} {what} are taken.")
        return tuple(things[:most])

    counters = [
        FileCounter(name, pool.most, name == _PACT, pool.most - pool.left) for name, pool in pools.items()
    ]
    counters += [FileCounter("XP", sheet.xp)] if sheet.xp else []
    counters += [FileCounter("Temporary HP", sheet.temporary_hp)] if sheet.temporary_hp else []
    for each in sheet.uses:
        if fold(name := nameable(each.name)) not in (
            "",
            *(fold(other.name) for other in counters[:MOST_ROWS]),
        ):
            counters.append(FileCounter(name, each.most, each.refill == "any rest", each.spent))
    lines = [FileLine(*each[:2], first(MOST_NAMES, "names", each[2]), each[3]) for each in _lines(sheet)]
    coins = (Carried(coin, count) for coin, count in sheet.coins.items() if count > 0)
    return FileSheet(
        source=sheet.source,
        game=sheet.game,
        name=nameable(sheet.name, keep=",.;"),
        monster=isinstance(sheet, Monster),
        numbers=first(MOST_NAMES, "numbers", list(_numbers(sheet))),
        counters=first(MOST_ROWS, "counters", counters),
        actions=first(MOST_ROWS, "attacks", [_action(sheet, each) for each in sheet.attacks]),
        resistances=first(MOST_ROWS, "resistances", sheet.resistances),
        titles={"Species" if fifth else "Ancestry": sheet.ancestry, "Class": sheet.classes},
        lines=first(MOST_ROWS, "lists", [line for line in lines if any(line.names)]),
        gear=(*coins, *(Carried(each.name, each.count) for each in sheet.gear)),
        notes=tuple(notes[-MOST_NAMES:]),
    )


def nameable(text: str, keep: str = "") -> str:
    """Without what a tag can't hold, or what would end a part of an action."""
    text = re.sub('["`]', "'", plain(text)).replace("[", "(").replace("]", ")")
    kept = "".join(each for each in text if each not in ",.;" or each in keep)
    return " ".join(kept.split())[:_LONGEST_NAME]


def _save_name(save: str) -> str:
    return f"{ABILITIES[save]} save" if save in ABILITIES else save.capitalize()


def _numbers(sheet: OutsideSheet) -> Iterator[FileNumber]:
    fifth, modifiers = sheet.game == "5e", {name: modifier(score) for name, score in sheet.abilities.items()}
    saves, skills, proficiency = sheet.saves, sheet.skills, sheet.proficiency
    if isinstance(sheet, Monster):
        saves = {name: CheckBonus(bonus) for name, bonus in modifiers.items()} | saves
        skills = {skill: CheckBonus(modifiers[by]) for skill, by in SKILLS.items()} | skills
        proficiency = None if sheet.challenge is None else proficiency_bonus(sheet.challenge)
    passive = sheet.passive_perception if isinstance(sheet, Monster) else None
    whole = {"Level": sheet.level, "AC": sheet.ac, "Proficiency": proficiency, "Passive Perception": passive}
    yield from (FileNumber(name, total) for name, total in whole.items() if total is not None)
    for name, score in sheet.abilities.items():
        yield FileNumber(ABILITIES[name], modifiers[name], score if fifth else None)
    for name, bonus in saves.items():
        yield FileNumber(_save_name(name), bonus.total, int(bonus.rank))
    for name, bonus in skills.items():
        yield FileNumber(nameable(name.replace("_", " ").title()), bonus.total, int(bonus.rank))
    if fifth or ("perception" in skills and sheet.initiative != skills["perception"].total):
        yield FileNumber("Initiative", sheet.initiative, 0)


def _slots_name(sheet: OutsideSheet, level: int) -> str:
    return f"{'Level' if sheet.game == '5e' else 'Rank'} {level} slots"


def _pools(sheet: OutsideSheet) -> dict[str, Supply]:
    def summed(pools: dict[int, Supply]) -> Supply:
        return Supply(sum(each.most for each in pools.values()), sum(each.left for each in pools.values()))

    pools = {"HP": Supply(sheet.max_hp, sheet.hp), "Hit dice": summed(sheet.hit_dice)}
    pools |= {_slots_name(sheet, level): pool for level, pool in sorted(sheet.slots.items())}
    pools |= {_PACT: summed(sheet.pact_slots), "Focus points": sheet.focus or Supply(0, 0)}
    return {name: pool for name, pool in pools.items() if pool.most}


def _slot_for(sheet: OutsideSheet, level: int) -> tuple[str, int] | None:
    """The lowest that can pay for a spell. One that none can is cast some other way."""
    slots = {at: _PACT for at, pool in sheet.pact_slots.items() if pool.most}
    slots |= {at: _slots_name(sheet, at) for at, pool in sheet.slots.items() if pool.most}
    lowest = min((at for at in slots if at >= level), default=0)
    return (slots[lowest], 1) if level and lowest else None


def _action(sheet: OutsideSheet, attack: ListedAttack) -> FileAction:
    more = attack if isinstance(attack, MonsterAttack) else MonsterAttack(name="")
    cost = more.cost or next(((each.name, 1) for each in sheet.uses if each.name == attack.name), None)
    return FileAction(
        nameable(attack.name) if fold(nameable(attack.name)) else "Attack",
        "" if attack.to_hit is None else f"{attack.to_hit:+} to hit",
        attack.damage[:MOST_ROWS],
        (_save_name(attack.save), attack.dc) if attack.save and attack.dc is not None else None,
        attack.half_on_save,
        more.conditions,
        more.save_ends,
        (nameable(cost[0]), cost[1]) if cost else _slot_for(sheet, attack.slot),
        ("ranged",) * attack.ranged + ("quick",) * attack.quick,
        attack.heals,
    )


def _lines(sheet: OutsideSheet) -> Iterator[tuple[str, str, Sequence[str], bool]]:
    facts = {
        "Speed": "" if sheet.speed is None else f"{sheet.speed} ft",
        "Hit dice": " + ".join(f"{pool.most}d{sides}" for sides, pool in sheet.hit_dice.items()),
    }
    casting = {
        "Spell DC": "" if sheet.spell_dc is None else str(sheet.spell_dc),
        "Spell attack": "" if sheet.spell_attack is None else f"{sheet.spell_attack:+}",
        "Level of pact slots": ", ".join(str(at) for at, pool in sheet.pact_slots.items() if pool.most),
    }
    spells: dict[str, list[str]] = {}
    for spell in sorted(sheet.spells, key=lambda each: each.level):
        label = _slots_name(sheet, spell.level).removesuffix(" slots") if spell.level else "Cantrips"
        spells.setdefault(label, []).append(spell.name)
    if isinstance(sheet, Monster):
        facts |= {
            "Challenge": ""
            if sheet.challenge is None
            else str(Fraction(sheet.challenge).limit_denominator(8)),
            "Scores": ", ".join(f"{name.title()} {score}" for name, score in sheet.abilities.items()),
            **sheet.details,
        }
        spells |= {often.capitalize(): list(names) for often, names in sheet.innate_spells.items()}
    yield from ((FEATURES, label, [text], False) for label, text in facts.items())
    yield FEATURES, "Traits" if isinstance(sheet, Monster) else "Features", sheet.features, True
    yield from ((SPELLS, label, [text], False) for label, text in casting.items())
    yield from ((SPELLS, label, names, True) for label, names in spells.items())
