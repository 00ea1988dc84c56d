"""The amending window: a character's latest roll can be changed until something closes it."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules.audience import Audience, both, key
from rules.decision import Decision
from rules.moves import Command, Plan, Remark, Source, Step, Why
from rules.refusal import Moot, Refused
from rules.roll import Amendment, Dice, Roll
from rules.state import Table
from rules.table.characters.appearing import naming
from rules.table.characters.authority import acting, stands_in
from rules.table.characters.roster import CharacterChanged
from rules.table.rolls.attempt import Attempt, Closed, attempt_numbered, is_open, open_roll
from rules.table.rolls.facts import AmendmentDeclared, RollsClosed
from rules.table.rolls.throwing import counting, rescore
from rules.table.sheets.state import sheet_audience
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, TextId

_CLOSES = "A roll closes when its character acts again or passes, the session ends, or the GM closes it."


def amendable(table: Table, character: int, number: int) -> Attempt:
    """For a plan: the roll that `open_roll` found when the tag was read, or 0 if it found none."""
    attempt = attempt_numbered(table, number) if number else None
    if attempt is None or not is_open(table, attempt):
        raise Moot(f"{table.name(character)} has no roll that can still be amended. {_CLOSES}")
    return attempt


class Amend(Step, frozen=True):
    """The base of a step that amends roll `number`."""

    binding = True
    number: int

    def draw(self, dice: Dice) -> tuple[Roll, int, int]:
        """The amendment's own roll, and the `value` and `die` of its `Amendment`."""
        raise NotImplementedError

    def resolve(self, decision: Decision, dice: Dice) -> None:
        roll, value, die = self.draw(dice)
        decision.rolls.append(roll)
        attempt, by = (
            counting(decision, attempt_numbered(decision.table, self.number)),
            decision.sender.number,
        )
        amendments = (*attempt.pool.amendments, Amendment(by, value, die))
        rescore(decision, attempt, replace(attempt.pool, amendments=amendments), by, "amended")

    def forfeit(self, decision: Decision) -> None:
        with suppress(Refused):
            attempt = counting(decision, attempt_numbered(decision.table, self.number))
            rescore(decision, attempt, attempt.pool, decision.sender.number, "")


def amend(decision: Decision, character: int, step: Amend, sources: Iterable[Source] = ()) -> Plan:
    """Ends the plan of an amendment, which is as sealed as the roll that it amends."""
    attempt = attempt_numbered(decision.table, step.number)
    assert attempt, "`amendable` has found it"
    sender = decision.sender
    aside = sender.blind or both(attempt.audience, sender.audience) != both(attempt.audience)
    decision.add(attempt.audience, AmendmentDeclared(step.number, sender.number, aside))
    return Plan(step, 1, attempt.audience, tuple(sources), sheet_audience(character), character)


def close_rolls(decision: Decision, character: int, why: Why | None = None) -> None:
    """For an action that draws no dice."""
    decision.add(key("character", character), RollsClosed(character, Closed(decision.sender.number), why))


def close_rolls_of_retired(decision: Decision, fact: CharacterChanged, to: Audience, before: Table) -> None:
    if fact.how == "retired":
        close_rolls(decision, fact.character.id)


class Pass(Command, frozen=True, tag="pass/1"):
    character: int
    number: int
    reason: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        acting(decision, self.character)
        attempt = amendable(decision.table, self.character, self.number)
        if stands_in(decision, self.character):
            why = Why("gm-closes", number=attempt.number, text=self.reason)
            decision.add(attempt.audience, Remark(why, self.character, attempt.conflict, override=True))
            close_rolls(decision, self.character)
        else:
            close_rolls(decision, self.character, Why("lets-stand", text=self.reason))
        return naming(decision.table, self.character)


def read_pass(reader: TagReader) -> Command:
    """`[pass]`, and the GM's `[close Mara]`."""
    character = reader.subject() if reader.tag.verb == "close" else reader.actor()
    attempt = open_roll(reader.scene, character)
    return Pass(character, attempt.number if attempt else 0, reader.label())
