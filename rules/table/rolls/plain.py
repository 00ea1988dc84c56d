"""Plain dice, which change nothing, and the bare `Nd6` that some systems make their own."""

import re
from collections.abc import Callable, Collection
from typing import Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import TABLE, Audience, both
from rules.decision import Decision
from rules.dice import FOREIGN_DICE, Request, Total, explain, read_rolls, roll, rolls_under
from rules.dice.scripted import Scripted
from rules.dice.stored import parse
from rules.dice.tree import terms_in
from rules.moves import Command, Move, Plan, Source, Step, TypedRoll
from rules.names import plain
from rules.odds.notation import notation_prospect
from rules.odds.prospect import Prospect
from rules.outline import Outline
from rules.refusal import Refused
from rules.roll import Dice, Pool, Roll
from rules.state import Table
from rules.table.characters.authority import controlled
from rules.table.rolls.attempt import Attempt, P
from rules.table.sheets.layout import SheetRules
from rules.table.sheets.state import sheet_audience
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId

SUM = "sum"
_DICE = re.compile(rf"(?<![^\W\d_])\d*d(\d|%|f\b)|@|{FOREIGN_DICE}", re.IGNORECASE)


class Formula(Struct, Generic[P], frozen=True, omit_defaults=True):
    """One roll of a tag: notation, or a system's bare pool."""

    text: str
    label: TextId = NO_TEXT
    pool: P | None = None

    def throw(self, dice: Dice) -> Roll:
        return replace(self.pool.throw(dice)[1] if self.pool else roll(self.text, dice), label=self.label)

    def words(self, *, in_sight: bool = False) -> Phrase:
        return (self.pool.words if self.pool else explain)(self.text, in_sight=in_sight)


class FallenTotal(Pool, frozen=True, kw_only=True, tag="fallen-total/1"):
    """A roll of notation, as a correction sees it."""

    formula: str
    total: int

    def throw(self, dice: Dice) -> tuple[Self, Roll]:
        under = rolls_under(self.formula)
        text = re.split(" vs | under ", self.formula)[0]
        text += "" if self.need is None else f" {'under' if under else 'vs'} {self.need}"
        value = self.total + self.modifier
        passed = None if self.need is None else value <= self.need if under else value >= self.need
        return self, Total(text, (), (), value, passed)


class ThrowDice(Step, Generic[P], frozen=True, tag="throw-dice/2"):
    formulas: tuple[Formula[P], ...]

    def resolve(self, decision: Decision, dice: Dice) -> None:
        for formula in self.formulas:
            decision.rolls.append(formula.throw(dice))

    def outlines(self) -> tuple[Outline, ...]:
        return tuple(f.pool.outline(f.label) if f.pool else Outline(f.text, f.label) for f in self.formulas)

    def prospect(self, index: int, table: Table | None) -> Prospect | None:
        formula = self.formulas[index]
        return formula.pool.prospect() if formula.pool else notation_prospect(formula.text)

    def pool(self, index: int, rolled: Roll) -> Pool:
        formula = self.formulas[index]
        if formula.pool:
            return formula.pool.throw(Scripted(rolled.faces))[0]
        return FallenTotal(formula=formula.text, total=rolled.value, need=parse(formula.text).target)


class RollDice(Command, Generic[P], frozen=True, tag="roll-dice/2"):
    formulas: tuple[Formula[P], ...]
    values: tuple[Source, ...] = ()
    """The sheet's numbers that were put into them."""
    character: int = 0
    """Whose sheet that is."""
    readers: Audience = TABLE
    """Narrower where a value is hidden, since the formula and the total would give it away."""
    roller: int = 0
    """Who is named after `as`, where no sheet is used."""

    def plan(self, decision: Decision) -> Plan:
        if named := self.character or self.roller:
            controlled(decision.table, decision.sender, named)
        texts, sources_to = (
            tuple(each.text for each in self.formulas),
            both(sheet_audience(self.character), self.readers),
        )
        actor = named or decision.sender.speaker
        return Plan(ThrowDice(self.formulas), len(texts), self.readers, self.values, sources_to, actor, texts)

    def says(self, table: Table, move: Move) -> Phrase:
        return self._explained(in_sight=False)

    def says_beside_dice(self, table: Table) -> Phrase:
        return self._explained(in_sight=True)

    def _explained(self, *, in_sight: bool) -> Phrase:
        many = f"{len(self.formulas)} rolls." if self.formulas[1:] else ""
        values = ", ".join(f"{each.name} {each.value}" for each in self.values)
        formulas = dict.fromkeys(each.words(in_sight=in_sight) for each in self.formulas)
        return " ".join(filter(None, (many, *formulas, values and f"From the sheet: {values}.")))

    def typed_rolls(self) -> tuple[TypedRoll | None, ...]:
        if self.character:
            return (None,) * len(self.formulas)
        return tuple(
            typed_pool(f.pool, f.label) if f.pool else TypedRoll(f.text, f.label) for f in self.formulas
        )

    def answers(self, called: Command) -> bool:
        """It has the dice and the sheet's numbers that were called for. A player may add to them."""
        if not isinstance(called, RollDice):
            return False
        names = [{each.name for each in command.values} for command in (called, self)]
        return called.sides <= self.sides and names[0] <= names[1]

    @property
    def sides(self) -> set[int]:
        return {term.sides for each in self.formulas for term in terms_in(parse(each.text).expression)}


def typed_pool(pool: Pool, label: TextId) -> TypedRoll:
    return TypedRoll(pool.outline(label).formula, label, pool=True)


def is_dice(reader: TagReader) -> bool:
    """Whether a `[roll]` holds notation, not the names of traits. The label may stand on either side."""
    head, _, label = plain(reader.tag.text).partition(":")
    head = re.sub(r'"[^"]*"', "", head)
    if re.match(r"\s*[\d(]", head):  # Before any name is looked up, since an audit may lack one.
        return True
    names = [name for name in reader.cast().values() if _DICE.search(name)] if _DICE.search(head) else []
    for name in names:
        head = re.sub(rf"\b(as|vs\.?|versus|against)\s+{re.escape(name)}", r"\1", head, flags=re.IGNORECASE)
    for name in _traits_like_dice(reader, head):
        head = re.sub(re.escape(name), "", head, flags=re.IGNORECASE)
    if _DICE.search(head) or re.match(r"\s*[\d(]", head):
        return True
    return "+" not in head and bool(
        re.match(rf"\s*(\w+ +)?([\d(]*d[\d%f]|\(*(?:{FOREIGN_DICE})|\([^()]*\)d\d)", label, re.IGNORECASE)
    )


def _traits_like_dice(reader: TagReader, head: str) -> list[str]:
    """Such as a power called `T20 Blaster`, which another language would read as dice."""
    if not re.search(FOREIGN_DICE, head, re.IGNORECASE):
        return []
    names = (reader.spell(trait.name) for character in reader.cast() for trait in reader.sheet(character))
    return [name for name in names if re.search(FOREIGN_DICE, name, re.IGNORECASE)]


def read_plain(reader: TagReader) -> Command:
    """The `roll` verb of a system in which all notation is plain."""
    return read_dice(reader, reader.maybe_actor())


def read_dice(
    reader: TagReader,
    character: int,
    pool: Callable[[Request], Pool] | None = None,
    attempt: Callable[[Attempt], Command] | None = None,
    modes: Collection[str] = (),
) -> Command:
    """Notation, with `character`'s sheet values.

    `pool` makes a bare `Nd6` the system's own roll, and `modes` are the words that may stand before it.
    `attempt` gives the command for a tag that is one such roll alone, which a character can then amend.
    """
    table, seen = reader.table, character and reader.scene.sees(sheet_audience(character))
    # Needed even without an `@`, so that a value's name can't slip into a label.
    sheet = (
        {reader.spell(each.name): each for each in table.component(SheetRules).values(table, character)}
        if seen
        else {}
    )
    numbers = {name: each.value for name, each in sheet.items()}
    asked = read_rolls(reader.without_actor(), label=reader.tag.label, values=numbers, modes=(SUM, *modes))
    formulas: list[Formula] = []
    for each in asked:
        own = pool and each.mode != SUM
        if own:
            _refuse_doubtful(each)
        made = pool(each) if pool and own and each.pool is not None else None
        formulas.append(Formula(each.formula, reader.scene.store_text(each.label), made))
    if attempt and len(formulas) == 1 and formulas[0].pool:
        playing = character and table.characters[character].status == "active"
        return attempt(Attempt(formulas[0].pool, character if playing else 0, label=formulas[0].label))
    values = tuple(dict.fromkeys(sheet[name] for each in asked for name, _ in each.values))
    if values:
        return RollDice(tuple(formulas), values, character)
    return RollDice(tuple(formulas), roller=character if reader.without_actor() != reader.tag.text else 0)


def _refuse_doubtful(request: Request) -> None:
    if request.padded_pool is not None:
        bare = re.fullmatch(r"(\d+)d6 ?([+-]) ?(\d+)( vs .*)?", request.formula)
        size = max(0, request.padded_pool + int(bare[2] + bare[3])) if bare else request.padded_pool
        target = "" if request.target is None else f" vs {request.target}"
        label, mode = (
            f": {request.label}" if request.label else "",
            f"{request.mode} " if request.mode else "",
        )
        raise Refused(
            f"In this game {request.formula} could be the system's own roll or a plain total. Say which.",
            f"[roll {mode}{size}d6{target}{label}]",
            f"[roll {SUM} {request.formula}{label}]",
        )
    if request.mode and request.pool is None:
        raise Refused(f"“{request.mode}” goes only before a bare pool.", f"[roll {request.mode} 3d6]")
