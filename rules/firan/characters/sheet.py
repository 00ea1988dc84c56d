"""What a sheet shows beyond what was bought: scores now, ranks, conditions and Injuries."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.firan.characters.limits import level, unspent
from rules.firan.characters.status import rung, status_of
from rules.firan.glossary import (
    ATTRIBUTE,
    CLASS,
    DAMAGE_TO,
    GAINED,
    HEALTH,
    LEVEL,
    LOST,
    POINTS,
    POINTS_FOR,
    REPUTATION,
    RESTS_ON,
    SKILL,
    STEP_DOWN,
)
from rules.firan.harm.injuries import injuries_of
from rules.firan.harm.scores import BASE, BodyCondition, score, stamina
from rules.state import Table
from rules.table.resources.balance import balance_of
from rules.table.sheets.state import sheet_of
from rules.table.sheets.traits import Trait, of_kind, value_of
from rules.views import Block, Line, Meter, Sheet

_BY_FIVES = {
    LEVEL: ("inexperienced", "competent", "expert and notable", "heroic and famous"),
    SKILL: ("novice", "trained", "master", "expert", "legendary"),
}


def lines_in_play(table: Table, character: int, lines: list[tuple[Trait, Line]]) -> Iterator[Line]:
    for trait, line in lines:
        if names := _BY_FIVES.get(trait.kind):
            yield replace(line, note=names[min(max(0, trait.value - 1) // 5, len(names) - 1)])
        elif trait.kind == ATTRIBUTE:
            now = score(table, character, trait.id)
            yield replace(
                line, value=f"{now:+}", note="" if now == trait.value else f"bought at {line.value}"
            )
        elif trait.kind == POINTS:
            yield _working(
                table, character, next(name for name in POINTS_FOR if POINTS_FOR[name] == trait.id)
            )
        else:
            yield line


def _working(table: Table, character: int, name: str) -> Line:
    sheet = sheet_of(table, character)
    terms = (
        (RESTS_ON[name], score(table, character, RESTS_ON[name])),
        ("from levels", value_of(sheet, POINTS, POINTS_FOR[name])),
        *((f"for leaving {step.id}", step.value) for step in of_kind(sheet, STEP_DOWN) if name == REPUTATION),
        ("gained", balance_of(table, character, GAINED[name])),
        ("lost", -balance_of(table, character, LOST[name])),
    )
    working = "".join(f" {'+' if value > 0 else '-'} {abs(value)} {why}" for why, value in terms if value)
    return Line(name, str(score(table, character, name)), working and f"{BASE}{working}")


def completed(table: Table, character: int, sheet: Sheet) -> Sheet:
    traits, left = sheet_of(table, character), unspent(table, character).values()
    now = {name: stamina(table, character, name) for name in DAMAGE_TO}
    classes = (f"{trait.name} {trait.value}" for trait in of_kind(traits, CLASS))
    conditions = (each.condition.words(name) for name, each in now.items())
    summary = ", ".join(
        filter(None, (f"Level {level(traits).value}", *classes, status_of(traits), *conditions))
    )
    meters = []
    for name, each in now.items():
        meters += [Meter(name, each.score), Meter(DAMAGE_TO[name], each.damage)]
    meters += [Meter("Points to place", sum(each.now for each in left))] if left else []
    injuries = Counter(each.words for each in injuries_of(table, character))
    ailments = _conditions(now[HEALTH].condition, now[REPUTATION].condition, status_of(traits))
    blocks = (
        Block("Condition", tuple(ailments)),
        Block("Injuries", tuple(Line(name, f"× {n}" if n > 1 else "") for name, n in injuries.items())),
        Block("To place", tuple(Line(each.name, str(each.now)) for each in left)),
    )
    return Sheet(summary, tuple(meters), (*sheet.blocks, *blocks))


def _conditions(health: BodyCondition, reputation: BodyCondition, status: str) -> Iterator[Line]:
    if health.ruined:
        yield Line("Dead", note="Only divine intervention undoes it.")
    elif health.incapacitated:
        yield Line("Incapacitated", note="Can roll only for a reset, and loses any contest.")
    if reputation.ruined:
        yield Line("Shunned", note=status and f"Treated as {rung(status, 2)} by {rung(status)} and above.")
    if reputation.incapacitated:
        yield Line("Socially incapacitated", note="Still rolls, but causes no social harm.")
