"""The end of a conflict: a last chance, conceding, and the GM's call on a tie."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.audience import Audience
from rules.component import Component
from rules.decision import Decision
from rules.fursona.backstories import Trigger
from rules.fursona.conflict.exchange import turn_in
from rules.fursona.conflict.stress import (
    CONFLICT,
    LAST_CHANCE,
    TIE,
    TIEBREAK,
    ChanceMissed,
    Conceded,
    Fight,
    TieCalled,
)
from rules.fursona.tokens import ledger_name
from rules.fursona.traits import BACKSTORY, read_own
from rules.moves import Command, Move, Plan, Remark, Why
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import gm_only
from rules.table.characters.revising import SheetChanged
from rules.table.characters.roster import CharacterChanged
from rules.table.conflicts.acting import act
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.facts import ConflictRollsClosed
from rules.table.conflicts.reading import read_conflict, read_turn
from rules.table.conflicts.settling import choose, settle
from rules.table.conflicts.state import conflict_numbered, every_conflict, live_conflict
from rules.table.resources.ledger import BalanceChanged, BalanceRestated
from rules.table.rolls.amending import close_rolls
from rules.table.rolls.attempt import attempt_in
from rules.table.rolls.facts import AttemptDropped, AttemptFact, AttemptScored
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId


class LastChance(Trigger, frozen=True, kw_only=True, tag="last-chance/2"):
    conflict: int

    def plan(self, decision: Decision) -> Plan:
        conflict = turn_in(decision, self.conflict, self.owner, LAST_CHANCE)
        decision.add(conflict.audience, ConflictRollsClosed(conflict.id, conflict.exchange))
        return act(decision, conflict, *self.trigger(decision, conflict.id, LAST_CHANCE))

    def says(self, table: Table, move: Move) -> Phrase:
        return f"{self.spends(table, move)} are a new stress track."


class Concede(Command, frozen=True, tag="concede/1"):
    conflict: int
    character: int
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        conflict = turn_in(decision, self.conflict, self.character, LAST_CHANCE)
        close_rolls(decision, self.character)
        choose(
            decision,
            conflict,
            Conceded(character=self.character, by_order=decision.sender.overdue, label=self.label),
        )
        return Plan(audience=conflict.audience)


class CallTie(Command, frozen=True, tag="call-tie/2"):
    conflict: int
    roll: bool

    def plan(self, decision: Decision) -> Plan:
        gm_only(decision.sender, "rule on a tie")
        conflict = live_conflict(decision.table, self.conflict)
        if conflict.standing.stage not in ((TIE,) if self.roll else (TIE, TIEBREAK)):
            raise Refused(f"Conflict #{conflict.id} has no tie to rule on.")
        choose(decision, conflict, TieCalled(roll=self.roll))
        return Plan(audience=conflict.audience)


def read_last_chance(reader: TagReader) -> Command:
    begun = reader.take("chance")
    conflict, character = read_turn(reader, lambda each: each.standing.stage == LAST_CHANCE)
    if not begun:
        reader.expect("chance", fixes=["[last chance BACKSTORY]"])
    story = read_own(reader, character, BACKSTORY)
    spent_on, label = ledger_name(reader, character, story), reader.label()
    return LastChance(
        owner=character, backstory=story.id, spent_on=spent_on, label=label, conflict=conflict.id
    )


def read_concede(reader: TagReader) -> Command:
    conflict, character = read_turn(reader, lambda each: each.standing.stage == LAST_CHANCE)
    return Concede(conflict.id, character, reader.label())


def read_tie(reader: TagReader) -> Command:
    conflict = read_conflict(reader, lambda each: each.standing.stage in (TIE, TIEBREAK))
    ruling = reader.expect("roll", "fail", fixes=["[tie roll]", "[tie fail]"])
    return CallTie(conflict.id, ruling == "roll", comment=reader.label())


def _lost_by(table: Table, character: int) -> Iterator[Conflict]:
    """Those that wait only for their consequence."""
    for conflict in every_conflict(table):
        lost = conflict.standing.consequence and conflict.side_of(character) != conflict.standing.winner
        if lost and not conflict.ending and conflict.has(character):
            yield conflict


def _keep_lost(decision: Decision, character: int) -> None:
    for conflict in _lost_by(decision.table, character):
        if conflict.terms.judge(decision.table, conflict).stage == LAST_CHANCE:
            choose(decision, conflict, ChanceMissed(character=character))


def _refunded(decision: Decision, fact: BalanceRestated, to: Audience, before: Table) -> None:
    """A token that a ruling gives back was there all along, and so was the last chance."""
    who = fact.account.holder
    for conflict in _lost_by(decision.table, who):
        settle(decision, conflict.id)
        if any(isinstance(each, ChanceMissed) for each in conflict.choices):
            why = Why("chance-missed", number=conflict.id)
            decision.add(conflict.audience, Remark(why, who, conflict.id, override=True))


def _chance_undone(decision: Decision, fact: AttemptFact, to: Audience, before: Table) -> None:
    """Says so where a ruling on an earlier roll leaves a last chance with nothing to do."""
    attempt = attempt_in(before, to, fact.number)
    ruled = attempt and attempt.conflict and attempt.thrown and not attempt.open
    conflict = conflict_numbered(before, attempt.conflict) if attempt and ruled else None
    if conflict and not conflict.ending and conflict.terms.kind == CONFLICT:
        left = Fight(decision.table, live_conflict(decision.table, conflict.id)).chances
        for roll in sorted(Fight(before, conflict).chances.keys() - left.keys() - {fact.number}):
            why = Why("chance-undone", number=roll)
            decision.add(
                conflict.audience, Remark(why, conflict=conflict.id, override=True, roll=fact.number)
            )


class LastChances(Component):
    verbs = MappingProxyType({"last": read_last_chance, "concede": read_concede, "tie": read_tie})
    reactions = (
        (BalanceChanged, lambda decision, fact, *_: _keep_lost(decision, fact.account.holder)),
        (SheetChanged, lambda decision, fact, *_: _keep_lost(decision, fact.character)),
        (CharacterChanged, lambda decision, fact, *_: _keep_lost(decision, fact.character.id)),
        (BalanceRestated, _refunded),
        (AttemptScored, _chance_undone),
        (AttemptDropped, _chance_undone),
    )
    reasons = MappingProxyType(
        {
            "chance-missed": "Play has moved on, so #{number} stays lost, with no last chance for {who}",
            "chance-undone": "Roll {number}'s last chance no longer counts. Void it to return its token",
        }
    )
