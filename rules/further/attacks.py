"""A fighter's roll in an exchange."""

from rules.decision import Decision
from rules.further.bout import Bout, class_name, owing_dice
from rules.further.character import CLASS
from rules.further.dice import HIGHEST_DIE, CombatPool
from rules.further.naming import read_factors
from rules.further.sources import Factor, Factors, advantages, challenges, pay_for, sources_worded
from rules.moves import Command, Move, Plan
from rules.refusal import Refused
from rules.state import Table
from rules.table.conflicts.acting import act, aim, owed_in
from rules.table.conflicts.reading import read_turn
from rules.table.conflicts.state import live_conflict
from rules.table.house.switches import in_force
from rules.table.rolls.attempt import Attempt
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId


class Attack(Command, frozen=True, tag="attack/2"):
    conflict: int
    character: int
    target: int
    factors: Factors
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, who = decision.table, self.character
        conflict = owed_in(decision, self.conflict, who)
        if who in owing_dice(table, conflict):
            raise Refused("Choose the Class Die that was lost before rolling again.", "[lose CLASS] [attack]")
        target = aim(decision, conflict, who, self.target, conflict.standing_opponents(who))
        left = Bout(table, conflict).left[who]
        factors = (
            *(Factor(CLASS, class_name(table, who, id), dice) for id, dice in left.items() if dice),
            *self.factors,
        )
        sources = pay_for(decision, who, factors, conflict.id)
        pool = CombatPool(
            advantages=advantages(factors),
            challenges=challenges(factors),
            highest=in_force(table, HIGHEST_DIE),
            ordered=decision.sender.overdue,
        )
        return act(decision, conflict, Attempt(pool, who, target, self.label), sources)

    def says(self, table: Table, move: Move) -> Phrase:
        conflict, named = live_conflict(table, self.conflict), sources_worded(move.sources)
        foes = conflict.standing_opponents(self.character)
        target = aim(Decision(table, move.sender), conflict, self.character, self.target, foes)
        dice = f"one die, {named}" if named else "one die"
        return f"{table.name(self.character)} rolls against {table.name(target)}: {dice}."


def read_attack(reader: TagReader) -> Command:
    conflict, character = read_turn(reader)
    target = reader.maybe(reader.cast()) or 0
    factors = read_factors(reader, character, {}, first=False)
    if not (target or factors or reader.done):
        reader.character()
    # A relevant class counts whether it is named or not.
    relevant = {
        class_name(reader.table, character, id) for id in Bout(reader.table, conflict).full.get(character, ())
    }
    helping = [each for each in factors if each.kind == CLASS and each.value > 0]
    if any(each.name not in relevant for each in helping):
        raise Refused("Only the classes fixed as the combat began count, and they need no naming.")
    return Attack(
        conflict.id, character, target, tuple(each for each in factors if each not in helping), reader.label()
    )
