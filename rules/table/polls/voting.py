"""Asking a question, and voting on it."""

from rules.decision import Decision
from rules.moves import Command, Move, Plan
from rules.refusal import Refused
from rules.state import Table
from rules.table.characters.authority import gm_only
from rules.table.polls.closing import close_if_decided, count_after, open_poll
from rules.table.polls.facts import PollOpened, VoteCast, VoterCounted
from rules.table.polls.poll import Ballot, Poll, held_polls, poll_numbered
from rules.table.turns.clocks import require_period
from rules.texts import Phrase, TextId
from rules.wording import counted, listed

MOST_CHOICES = 20
MOST_POLLS_EACH = 10
"""That aren't put away. A limit on the whole game would let a player count the private ones."""


def has_room(table: Table, member: int) -> bool:
    return sum(p.maker == member and not p.put_away for p in held_polls(table).values()) < MOST_POLLS_EACH


def require_majority_allowed(decision: Decision, secret: bool) -> None:
    gm_only(decision.sender, "let a majority close a poll")
    if secret:
        raise Refused("A majority can't close a secret ballot, since that would show how the last vote went.")


class OpenPoll(Command, frozen=True, tag="open-poll/1"):
    number: int
    """Chosen as its tag is read, since it depends on private threads too."""
    question: TextId
    choices: tuple[TextId, ...]
    most: int = 1
    secret: bool = False
    majority: bool = False
    period: int = 0

    def plan(self, decision: Decision) -> None:
        sender = decision.sender
        if not sender.thread:
            raise Refused("A poll is asked in a post. Put this tag in a reply.")
        if not 1 <= self.most <= len(self.choices):
            raise Refused(f"With {len(self.choices)} choices, a voter can pick 1 to {len(self.choices)}.")
        if self.majority:
            require_majority_allowed(decision, self.secret)
        require_period(self.period)
        if not has_room(decision.table, sender.member):
            raise Refused(
                f"You have {MOST_POLLS_EACH} polls showing, which is the most allowed. Put one away first."
            )
        place = sender.member, sender.thread, sender.audience
        poll = Poll(self.number, self.question, self.choices, *place, self.most, self.secret, self.majority)
        decision.add(poll.audience, PollOpened(poll, self.period))
        if self.period:
            count_after(decision, poll, self.period)


class CastVote(Command, frozen=True, tag="cast-vote/1"):
    poll: int
    ballot: Ballot
    name: TextId
    """The voter's."""
    players: tuple[int, ...]
    """Those who can read the poll as this is cast."""

    def plan(self, decision: Decision) -> Plan:
        poll, member = open_poll(decision, self.poll), decision.sender.member
        if not poll.allows(self.ballot):
            raise Refused(f"You can vote for {counted(poll.most, 'choice')} at most on {poll.worded}")
        decision.add(poll.ballot_audience(member), VoteCast(poll.number, member, self.name, self.ballot))
        if member not in poll.voted:
            decision.add(poll.audience, VoterCounted(poll.number, member, self.name))
        close_if_decided(decision, poll.number, self.players)
        return Plan(audience=poll.ballot_audience(member))

    def says(self, table: Table, move: Move) -> Phrase:
        poll = poll_numbered(table, self.poll)
        names = listed(f"“{name}”" for name in poll.named(self.ballot))
        deed = f"Vote for {names}" if self.ballot else "Abstain"
        return f"{deed}{', in secret,' * poll.secret} on {poll.worded}"
