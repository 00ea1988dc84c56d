"""Injuries. The rulebook has no table of them, so this one is Rollbook's own, and a game can replace it."""

from collections.abc import Iterable

from msgspec import Struct

from rules.audience import Audience
from rules.decision import Decision
from rules.firan.glossary import ATTRIBUTES, HEALTH
from rules.moves import Entry, Fact
from rules.state import Partition, Table
from rules.table.sheets.layout import Column, Fieldset, Rows
from rules.table.sheets.state import house, sheet_audience
from rules.texts import Name, Phrase


class Injury(Struct, frozen=True, array_like=True):
    name: Name
    lowers: str
    loss: int

    @property
    def words(self) -> Phrase:
        return f"{self.name} ({self.lowers} -{self.loss})" if self.loss else self.name


OUR_INJURIES = (
    Injury("Deep scar", HEALTH, 1),
    Injury("Torn shoulder", "Strength", 1),
    Injury("Lame leg", "Dexterity", 1),
    Injury("Cracked skull", "Intelligence", 1),
    Injury("Clouded eye", "Wisdom", 1),
    Injury("Marred face", "Charisma", 1),
    Injury("Pierced lung", "Constitution", 1),
    Injury("Wound that never closes", HEALTH, 3),
)
_ROWS = Rows("injury", "Loss", (Column("Lowers", (HEALTH, *ATTRIBUTES)),))
_OURS = ", ".join(each.words for each in OUR_INJURIES)
INJURY_TABLE = Fieldset(
    "Injury table",
    (_ROWS,),
    f"Each row is as likely as the next. With none, Rollbook's own table is used: {_OURS}.",
)

INJURIES: Partition[dict[int, Injury]] = Partition("injuries", dict[int, Injury], {})
"""A character's, by the roll of the reset that brought each."""


def injury_table(table: Table) -> tuple[Injury, ...]:
    return tuple(Injury(row.name, row.text(), row.value) for row in _ROWS.among(house(table))) or OUR_INJURIES


def injuries_of(table: Table, character: int) -> Iterable[Injury]:
    return INJURIES.of(table, sheet_audience(character)).values()


class InjuryChanged(Fact, frozen=True, tag="injury-changed/1"):
    partition = INJURIES
    character: int
    roll: int
    injury: Injury
    void: bool = False

    def changed(self, held: dict[int, Injury]) -> dict[int, Injury]:
        others = {roll: each for roll, each in held.items() if roll != self.roll}
        return others if self.void else {**others, self.roll: self.injury}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        was, now = ([*INJURIES.of(table, to).values()].count(self.injury) for table in (before, after))
        name, who = f"Injury: {self.injury.words}", after.name(self.character)
        text = f"The roll is void, so {who} loses an {name}." if self.void else f"{who} takes an {name}."
        return Entry(text, self.character, 0, name, now - was, now, self.void)


def undo_injury(decision: Decision, roll: int) -> None:
    """One that is withheld from an audit changes nothing else, so this search may miss it."""
    for character in decision.table.characters if INJURIES.held(decision.table) else ():
        if injury := INJURIES.peek(decision.table, to := sheet_audience(character)).get(roll):
            decision.add(to, InjuryChanged(character, roll, injury, void=True))
