"""`[roll]`: every roll has an opponent, either in a contest or as an obstacle with a difficulty."""

import re
from typing import cast

from rules.decision import Decision
from rules.firan.contests.agreement import RolledUnder, agreement, modifiers_of, stakes_of
from rules.firan.contests.contest import TIED, Contest, Intent, Stakes, outcome_of, targets
from rules.firan.contests.dice import ContestDice
from rules.firan.contests.ties import ThrowInContest
from rules.firan.glossary import ATTRIBUTES, REPUTATION
from rules.firan.harm.scores import fit_to_roll, stamina
from rules.firan.rolls.bonus import Bonus, read_bonus, total, working
from rules.firan.rolls.unopposed import RollUnopposed
from rules.moves import Command, Move, Plan
from rules.names import plain
from rules.refusal import Refused
from rules.state import Table
from rules.table.conflicts.acting import act, aim, owed_in
from rules.table.conflicts.facts import Chose
from rules.table.conflicts.reading import choose_conflict
from rules.table.conflicts.state import live_conflict, visible_conflicts
from rules.table.rolls.attempt import Attempt
from rules.table.rolls.plain import is_dice, read_plain
from rules.table.tags.cursor import VERSUS
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, Phrase, TextId

_SPELT_OUT = re.compile(rf"\s*1?d20\s*\+\s*({'|'.join(f'{a[:3]}({a[3:]})?' for a in ATTRIBUTES)})\b", re.I)
"""`d20 + Charisma + gossip` is the game's own roll, as the rulebook writes it."""


class RollInContest(Command, frozen=True, tag="roll-in-contest/2"):
    conflict: int
    character: int
    bonus: Bonus
    intent: Intent = "attack"
    target: int = 0
    label: TextId = NO_TEXT

    def plan(self, decision: Decision) -> Plan:
        table, who = decision.table, self.character
        fit_to_roll(decision, who)
        contest = owed_in(decision, self.conflict, who)
        if outcome_of(contest).waits:
            raise Refused("The stakes could harm someone else's character, so the GM approves them first.")
        if contest.standing.stage == TIED:
            raise Refused("The lead is tied, so the same rolls are made again.", f"[tiebreak #{contest.id}]")
        sources = (*self.bonus.sources(table, who), *modifiers_of(contest, who))
        intent, target = self._aimed(decision, contest)
        stakes = stakes_of(contest, who) if intent == "attack" else Stakes(goal=stakes_of(contest, who).goal)
        pool = ContestDice(modifier=total(sources), intent=intent, stakes=stakes)
        if agreement(contest).open:
            decision.add(contest.audience, Chose(contest.id, RolledUnder(exchange=contest.exchange)))
        plan = act(decision, contest, Attempt(pool, who, target, self.label), sources)
        step = ThrowInContest(pool, self.label, plan.audience)
        return plan._replace(step=step, formulas=(pool.stakes.dice,) if pool.stakes.dice else ())

    def _aimed(self, decision: Decision, contest: Contest) -> tuple[Intent, int]:
        at_risk, who = contest.terms.at_risk, self.character
        silenced = at_risk == REPUTATION and stamina(decision.table, who, REPUTATION).condition.incapacitated
        intent: Intent = "harmless" if self.intent == "attack" and (silenced or not at_risk) else self.intent
        if intent != "attack" and not self.target:
            return intent, 0
        others = targets(contest, who)
        # A standing order turns from a foe who has fallen, or the fight would never end.
        standing = [each for each in others if decision.sender.overdue and each in outcome_of(contest).left]
        return intent, aim(decision, contest, who, self.target, standing or others, after_vs=True)

    def says(self, table: Table, move: Move) -> Phrase:
        contest = live_conflict(table, self.conflict)
        intent, target = self._aimed(Decision(table, move.sender), contest)
        aside = {"flee": ", to get away", "harmless": ", meaning no harm"}.get(self.intent, "")
        if intent != self.intent and contest.terms.at_risk:
            aside = ", but is socially incapacitated and can cause no harm"
        against = f", against {table.name(target)}" if target else ""
        return f"{table.name(self.character)} rolls d20 with {working(move.sources)}{against}{aside}."

    def answers(self, called: Command) -> bool:
        return (
            isinstance(called, RollInContest)
            and called.conflict == self.conflict
            and self.bonus.covers(called.bonus)
        )


def read_roll(reader: TagReader) -> Command:
    if not reader.next or (is_dice(reader) and not _SPELT_OUT.match(plain(reader.tag.text))):
        return read_plain(reader)
    named, number = reader.named_actor(), reader.trailing_reference()
    running = [each for each in visible_conflicts(reader.scene) if each.running and number in (None, each.id)]
    who = named or reader.maybe_actor() or reader.actor(lambda c: any(c.id in r.awaited for r in running))
    reader.take("d20 +", "1d20 +")
    bonus, target, intent = read_bonus(reader, who), 0, reader.take("harmless", "flee")
    if reader.take("dc"):
        raise Refused(
            "Firan has no number to beat. The obstacle rolls too, so give what it adds, as in “vs +5”."
        )
    if reader.take("vs difficulty", "against difficulty", "difficulty", *VERSUS):
        target = reader.maybe(reader.cast()) or 0
        if not target and (difficulty := reader.maybe_number()) is not None:
            if number is not None or intent:
                raise Refused("A difficulty is for an unopposed roll. In a contest, the other side rolls.")
            return RollUnopposed(who, bonus, difficulty, reader.label())
        target = target or reader.character()
    intent, label = intent or reader.take("harmless", "flee") or "attack", reader.label()
    if number is None and not any(contest.participant(who) for contest in running):
        raise _no_opponent(reader, who, target)
    fits = (lambda c: c.running, lambda c: c.participant(who), lambda c: c.participant(target))
    return RollInContest(
        choose_conflict(reader, number, *fits).id, who, bonus, cast(Intent, intent), target, label
    )


def _no_opponent(reader: TagReader, who: int, target: int) -> Refused:
    contest = f"[contest {reader.typed(who)} vs {reader.typed(target) if target else 'NAME'}: the stakes]"
    if target:
        return Refused("No die falls until the stakes are agreed, so open a contest first.", contest)
    head, colon, label = reader.tag.text.partition(":")
    why = "Every roll has an opponent, if only Luck. Give the GM's difficulty, or open a contest."
    return Refused(why, f"[roll {head.strip()} vs +0{colon}{label}]", contest)
