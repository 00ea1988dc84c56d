"""Attributes, Reputation and Health as play leaves them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from rules.audience import Audience
from rules.decision import Decision
from rules.firan.glossary import (
    ATTRIBUTE,
    DAMAGE_TO,
    GAINED,
    HEALTH,
    LOST,
    POINTS,
    POINTS_FOR,
    REPUTATION,
    RESTS_ON,
    STEP_DOWN,
)
from rules.moves import Entry, Fact
from rules.refusal import Moot
from rules.state import Table
from rules.table.characters.authority import acting
from rules.table.resources.balance import ResourceAccount, balance_of
from rules.table.sheets.state import sheet_audience, sheet_of
from rules.table.sheets.traits import of_kind, value_of
from rules.wording import listed

BASE = 10

Balances = Callable[[ResourceAccount], int]
"""Stands in for the table's, to see a character as some contest leaves them."""


def score(table: Table, character: int, name: str, balances: Balances | None = None) -> int:
    sheet = sheet_of(table, character)
    change = _held(table, character, GAINED[name], balances) - _held(table, character, LOST[name], balances)
    if name not in RESTS_ON:
        return value_of(sheet, ATTRIBUTE, name) + change
    change += sum(step.value for step in of_kind(sheet, STEP_DOWN) if name == REPUTATION)
    points = value_of(sheet, POINTS, POINTS_FOR[name])
    return BASE + score(table, character, RESTS_ON[name], balances) + points + change


def _held(table: Table, character: int, resource: str, balances: Balances | None) -> int:
    return (
        balances(ResourceAccount(character, resource)) if balances else balance_of(table, character, resource)
    )


class BodyCondition(Struct, frozen=True, array_like=True):
    ruined: bool = False
    """Shunned, or dead."""
    incapacitated: bool = False

    def __bool__(self) -> bool:
        return self.ruined or self.incapacitated

    def words(self, name: str) -> str:
        """What the rulebook calls someone whose Reputation or Health is in this state."""
        if name == HEALTH:
            return "dead" if self.ruined else "incapacitated" * self.incapacitated
        return listed(["shunned"] * self.ruined + ["socially incapacitated"] * self.incapacitated)

    def clause(self, name: str) -> str:
        return f", and is {self.words(name)}" if self else ""


class Stamina(NamedTuple):
    """Reputation with its Social Damage, or Health with its Physical Damage."""

    score: int
    damage: int

    @property
    def condition(self) -> BodyCondition:
        return BodyCondition(self.score < 1, self.damage > self.score)


def stamina(table: Table, character: int, name: str, balances: Balances | None = None) -> Stamina:
    return Stamina(
        score(table, character, name, balances), _held(table, character, DAMAGE_TO[name], balances)
    )


def is_dead(table: Table, character: int) -> bool:
    return score(table, character, HEALTH) < 1


def alive(table: Table, character: int) -> None:
    if is_dead(table, character):
        raise Moot(f"{table.name(character)} is dead. Only the GM's divine intervention undoes that.")


def acting_alive(decision: Decision, character: int) -> None:
    acting(decision, character)
    alive(decision.table, character)


def fit_to_roll(decision: Decision, character: int) -> None:
    acting_alive(decision, character)
    name, health = decision.table.name(character), stamina(decision.table, character, HEALTH)
    if health.condition:
        raise Moot(
            f"{name} is incapacitated, with {health.damage} Physical Damage against Health {health.score}, "
            "and can't roll. A reset clears the damage for an Injury.",
            f'[reset physical as "{name}"]',
        )


class ScoreChanged(Fact, frozen=True, tag="score-changed/1"):
    """Reputation and Health are worked out and never kept, so this only records what one has come to."""

    character: int
    name: str
    score: int
    condition: BodyCondition

    def evolve(self, table: Table, to: Audience) -> Table:
        return table

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        has = f"{after.name(self.character)} now has {self.name} {self.score}"
        return Entry(f"{has}{self.condition.clause(self.name)}.", self.character, notable=True)


def record_scores(decision: Decision, before: Table, character: int) -> None:
    for name in DAMAGE_TO:
        now = stamina(decision.table, character, name)
        if now.score != score(before, character, name):
            decision.add(sheet_audience(character), ScoreChanged(character, name, now.score, now.condition))
