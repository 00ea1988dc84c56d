"""The component of contests."""

from collections.abc import Iterator
from types import MappingProxyType

from rules.audience import Audience
from rules.component import Component
from rules.decision import Decision
from rules.firan.contests.agreeing import read_modify, read_own_stakes, read_ruling
from rules.firan.contests.offers import contest_offers, opening_offers
from rules.firan.contests.opening import follow_participant, read_contest
from rules.firan.contests.rolling import read_roll
from rules.firan.contests.ties import read_tiebreak
from rules.firan.contests.withdrawing import read_rejection, read_withdrawal
from rules.firan.harm.scores import BodyCondition, stamina
from rules.moves import Entry, Remark, Why
from rules.offer import Offer
from rules.state import Table
from rules.table.conflicts.conflict import Conflict
from rules.table.conflicts.facts import ConflictFact, ParticipantChanged
from rules.table.conflicts.state import conflict_numbered, visible_conflicts
from rules.table.resources.ledger import BalanceRestated
from rules.table.rolls.attempt import attempt_in
from rules.table.rolls.facts import AttemptDropped, AttemptScored
from rules.table.tags.menu import Menu


def tell_hidden_condition(decision: Decision, fact: BalanceRestated, to: Audience, before: Table) -> None:
    """This comes after the outcome, so that a player's audit can judge that without the loser's sheet."""
    table, who = decision.table, fact.account.holder
    contest = conflict_numbered(table, fact.conflict) if fact.conflict and fact.new else None
    if contest and not contest.terms.ongoing and not table.characters[who].shown:
        at_risk = contest.terms.at_risk
        was, now = (stamina(each, who, at_risk).condition for each in (before, table))
        if now and now != was:
            decision.add(contest.audience, HiddenTargetFell(contest.id, who, now))


class HiddenTargetFell(ConflictFact, frozen=True, tag="hidden-target-fell/1"):
    character: int
    condition: BodyCondition

    def after(self, conflict: Conflict) -> Conflict:
        return conflict

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        return Entry(
            f"{table.name(self.character)} is {self.condition.words(conflict.terms.at_risk)}.",
            self.character,
            notable=True,
        )


def leave_later_rounds(
    decision: Decision, fact: AttemptScored | AttemptDropped, to: Audience, before: Table
) -> None:
    """They might never have been played, had the round gone as it now does."""
    attempt = attempt_in(before, to, fact.number)
    ruled = fact.how == "corrected" if isinstance(fact, AttemptScored) else fact.why == "void"
    contest = conflict_numbered(before, attempt.conflict) if ruled and attempt and attempt.conflict else None
    if (
        attempt
        and contest
        and not contest.ending
        and contest.terms.ongoing
        and contest.turns[-1] > attempt.exchange
    ):
        decision.add(
            to, Remark(Why("rounds-stand", number=contest.id), 0, contest.id, override=True, roll=fact.number)
        )


class Contests(Component):
    verbs = MappingProxyType(
        {
            "roll": read_roll,
            **dict.fromkeys(("contest", "conflict", "social contest", "physical contest"), read_contest),
            "stakes": read_own_stakes,
            "approve": read_ruling,
            "impose": read_ruling,
            "reject": read_rejection,
            "withdraw": read_withdrawal,
            "modify": read_modify,
            "tiebreak": read_tiebreak,
        }
    )
    reactions = (
        (ParticipantChanged, follow_participant),
        (BalanceRestated, tell_hidden_condition),
        (AttemptScored, leave_later_rounds),
        (AttemptDropped, leave_later_rounds),
    )
    reasons = MappingProxyType(
        {
            "contest-withdrawn": "{name} withdraws contest #{number}, so nothing is won or lost",
            "stakes-rejected": "The GM rejects the stakes, which ends the contest",
            "rounds-stand": "The later rolls in contest #{number} stand as they were made",
        }
    )

    def offers(self, menu: Menu) -> Iterator[Offer]:
        for contest in visible_conflicts(menu.scene):
            yield from contest_offers(menu, contest) if contest.running else ()
        yield from () if menu.owed_only else opening_offers(menu)
