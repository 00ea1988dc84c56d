"""Rolling on a table. The plan copies every table that the roll can reach, so no edit changes its result."""

from collections.abc import Callable
from functools import cache

from rules.audience import both
from rules.decision import Decision
from rules.dice import roll
from rules.dice.stored import parse
from rules.dice.tree import terms_in
from rules.moves import Command, Move, Plan, Step
from rules.odds.notation import notation_prospect
from rules.odds.prospect import Prospect
from rules.outline import Outline, Scoring, TableLookup
from rules.refusal import Refused
from rules.roll import Dice, Roll, Throw
from rules.state import Table
from rules.table.random_tables.table import (
    InnerRoll,
    RandomTable,
    RandomTablesById,
    TableRow,
    inner_rolls,
    table_with_id,
)
from rules.texts import NO_TEXT, Name, Phrase, TextId, say

DEEPEST = 5
"""How many tables deep a roll goes, the first included."""
MOST_TABLE_DICE = 500
MOST_REACHED_PIECES = 3_000
LONGEST_RESULT = 64_000
"""In characters. It lets “roll twice” go to the full depth among entries of the greatest length."""


class TableResult(Roll, frozen=True, tag="table-result/1"):
    pieces: tuple[TextId | tuple[int, str] | Name, ...] = ()
    """Words, a total with its formula, or the name of a table that lay too deep to roll on."""
    tables: tuple[TextId, ...] = ()
    """For each throw that ends a table's own dice, its name."""

    def outcome(self) -> Phrase:
        return "".join(map(_worded, self.pieces))

    def note(self, throw: int) -> Phrase:
        return say(self.tables[throw])

    def critical(self) -> None:
        return None


def _worded(piece: TextId | tuple[int, str] | Name) -> Phrase:
    if isinstance(piece, tuple):
        return f"{piece[0]} ({piece[1]})"
    return say(piece) if isinstance(piece, int) else f"(another roll on {piece})"


class ThrowOnTable(Step, frozen=True, tag="throw-on-table/1"):
    tables: tuple[RandomTable, ...]
    """The first is rolled on."""
    formula: str
    """Its dice, with any modifier."""
    label: TextId = NO_TEXT

    def resolve(self, decision: Decision, dice: Dice) -> None:
        tables = {each.id: each for each in self.tables}
        throws, names, pieces = list[Throw](), list[TextId](), list[TextId | tuple[int, str] | Name]()

        def total_of(formula: str, name: TextId = NO_TEXT) -> int:
            rolled = roll(formula, dice)
            throws.extend(rolled.throws)
            names.extend([NO_TEXT] * (len(rolled.throws) - 1) + [name])
            return rolled.value

        def look_up(table: RandomTable, formula: str, depth: int) -> int:
            total = total_of(formula, table.name)
            for piece in table.row_for(total)[2]:
                if not isinstance(piece, InnerRoll):
                    pieces.append(piece)
                elif piece.formula:
                    pieces.append((total_of(piece.formula), piece.formula))
                elif depth < DEEPEST:
                    look_up(tables[piece.table], tables[piece.table].formula, depth + 1)
                else:
                    pieces.append(say(tables[piece.table].name))
            return total

        value = look_up(self.tables[0], self.formula, 1)
        faces = tuple(die.face for throw in throws for die in throw.dice)
        decision.rolls.append(
            TableResult(
                self.formula, tuple(throws), faces, value, None, self.label, tuple(pieces), tuple(names)
            )
        )

    def prospect(self, index: int, table: Table | None) -> Prospect:
        """Of the total that chooses the first entry."""
        return notation_prospect(self.formula)

    def outlines(self) -> tuple[Outline, ...]:
        places = {each.id: at for at, each in enumerate(self.tables)}

        def lookup(table: RandomTable) -> TableLookup:
            runs: list[tuple[int, tuple[str | int, ...]]] = []
            for row in table.rows:
                then = tuple(inner.formula or places[inner.table] for inner in inner_rolls(row))
                runs[len(runs) - bool(runs and runs[-1][1] == then) :] = [(row[1], then)]
            return TableLookup(table.formula, tuple(runs))

        nested = any(map(inner_rolls, self.tables[0].rows))
        lookups, depth = (tuple(map(lookup, self.tables)), DEEPEST) if nested else ((), 0)
        scoring = Scoring((self.formula,), looked_up=True, lookups=lookups, depth=depth)
        return (Outline(self.formula, self.label, scoring),)


def reached_from(first: RandomTable, find: Callable[[TextId], RandomTable]) -> tuple[RandomTable, ...]:
    """It and all that it names, however indirectly. Refuses if a roll on it could cost too much."""
    reached, waiting = {first.id: first}, [first]
    for table in waiting:
        for id in table.named_tables():
            if id not in reached:
                reached[id] = find(id)
                waiting.append(reached[id])
    if sum(len(row[2]) for table in waiting for row in table.rows) > MOST_REACHED_PIECES:
        raise Refused(
            f"{first.worded} and the tables that it names can have {MOST_REACHED_PIECES:,} entries, "
            "dice and stretches of words in all."
        )

    if (most := _at_worst(reached, lambda table: _dice_in(table.formula), _dice_in)) > MOST_TABLE_DICE:
        raise Refused(
            f"One roll on {first.worded} could throw {most:,} dice, and {MOST_TABLE_DICE} is the most. "
            "Put fewer dice or tables in an entry."
        )
    if (most := _at_worst(reached, lambda table: table.longest, lambda _: 0)) > LONGEST_RESULT:
        raise Refused(
            f"One roll on {first.worded} could give {most:,} characters, and {LONGEST_RESULT:,} is the most. "
            "Shorten the longest entries, or put fewer tables in one."
        )
    return tuple(waiting)


def _at_worst(
    reached: RandomTablesById, of_table: Callable[[RandomTable], int], of_dice: Callable[[str], int]
) -> int:
    """The most that a roll on the first table adds up, from each table and each entry's dice on its way."""

    @cache
    def most(id: TextId, depth: int) -> int:
        def of_row(row: TableRow) -> int:
            return sum(
                of_dice(i.formula) if i.formula else most(i.table, depth + 1) for i in inner_rolls(row)
            )

        return of_table(reached[id]) + max(map(of_row, reached[id].rows)) if depth <= DEEPEST else 0

    return most(next(iter(reached)), 1)


def _dice_in(formula: str) -> int:
    """`0d6` counts as one, since it is work all the same."""
    return sum(term.count or 1 for term in terms_in(parse(formula).expression))


class RollOnTable(Command, frozen=True, tag="roll-on-table/1"):
    id: TextId
    modifier: int = 0
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        first = table_with_id(decision.table, self.id)
        tables = reached_from(first, lambda id: table_with_id(decision.table, id))
        formula = f"{first.formula}{self.modifier:+}" if self.modifier else first.formula
        audience = both(*(each.audience for each in tables))
        return Plan(ThrowOnTable(tables, formula, self.label), 1, audience)

    def says(self, table: Table, move: Move) -> Phrase:
        modifier = f", with {self.modifier:+}" if self.modifier else ""
        return f"Roll on the table {table_with_id(table, self.id).worded}{modifier}."

    def says_beside_dice(self, table: Table) -> Phrase:
        return ""
