"""What happens to a poll. Each fact has the poll's audience, but for a secret vote."""

from msgspec.structs import replace

from rules.audience import Audience
from rules.moves import Entry, Fact
from rules.state import Table
from rules.table.polls.poll import (
    BALLOTS,
    POLLS,
    Ballot,
    Ballots,
    Poll,
    PollEnding,
    count_votes,
    poll_numbered,
    tally_of,
)
from rules.table.polls.wording import poll_worded, result_worded
from rules.table.turns.state import forget_wait
from rules.texts import Phrase, TextId, say
from rules.wording import duration, listed

POLLS_KEPT = 20
"""Of those that are put away, for each audience."""


class PollOpened(Fact, frozen=True, tag="poll-opened/1"):
    partition = POLLS
    poll: Poll
    period: int = 0

    def changed(self, held: dict[int, Poll]) -> dict[int, Poll]:
        return {**held, self.poll.number: self.poll}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        return Entry(poll_worded(self.poll, self.period))


class VoteCast(Fact, frozen=True, tag="vote-cast/1"):
    """It replaces the member's earlier one."""

    partition = BALLOTS
    poll: int
    member: int
    name: TextId
    ballot: Ballot

    def changed(self, held: Ballots) -> Ballots:
        return {**held, self.poll: {**held.get(self.poll, {}), self.member: self.ballot}}

    def fits(self, before: Table, to: Audience) -> bool:
        poll = poll_numbered(before, self.poll)
        return not poll.ending and poll.allows(self.ballot) and to == poll.ballot_audience(self.member)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        poll = poll_numbered(after, self.poll)
        old = BALLOTS.peek(before, to).get(self.poll, {}).get(self.member, self.ballot)
        names = listed(f"“{name}”" for name in poll.named(self.ballot))
        deed = f"votes for {names}" if self.ballot else "abstains"
        manner = ", in secret," if poll.secret else ""
        return Entry(f"{say(self.name)} {'now ' * (old != self.ballot)}{deed}{manner} on {poll.worded}")


class PollFact(Fact, frozen=True):
    partition = POLLS
    poll: int

    def made_of(self, poll: Poll) -> Poll:
        return poll

    def words(self, poll: Poll) -> Phrase:
        """`poll` is as this leaves it."""
        return ""

    def changed(self, held: dict[int, Poll]) -> dict[int, Poll]:
        return {**held, self.poll: self.made_of(held[self.poll])}

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        words = self.words(self.made_of(POLLS.of(before, to)[self.poll]))
        return Entry(words, notable=True) if words else None


class VoterCounted(PollFact, frozen=True, tag="voter-counted/1"):
    """That a member has voted is never secret."""

    member: int
    name: TextId

    def made_of(self, poll: Poll) -> Poll:
        return replace(poll, voted=(*poll.voted, self.member))

    def fits(self, before: Table, to: Audience) -> bool:
        poll = POLLS.of(before, to)[self.poll]
        return not poll.ending and self.member not in poll.voted

    def words(self, poll: Poll) -> Phrase:
        return f"{say(self.name)} has voted on {poll.worded}" if poll.secret else ""


class PollDeadlineMoved(PollFact, frozen=True, tag="poll-deadline-moved/1"):
    period: int

    def words(self, poll: Poll) -> Phrase:
        when = f"closes in {duration(self.period)}" if self.period else "has no deadline"
        return f"The poll {poll.worded} now {when}."


class MajorityAllowed(PollFact, frozen=True, tag="majority-allowed/1"):
    allowed: bool

    def made_of(self, poll: Poll) -> Poll:
        return replace(poll, majority=self.allowed)

    def words(self, poll: Poll) -> Phrase:
        return f"A majority {'now' if self.allowed else 'no longer'} closes the poll {poll.worded}"


class VotingEnded(PollFact, frozen=True, tag="voting-ended/1"):
    ending: PollEnding

    def made_of(self, poll: Poll) -> Poll:
        return replace(poll, ending=self.ending)

    def evolve(self, table: Table, to: Audience) -> Table:
        return forget_wait(super().evolve(table, to), to, POLLS.of(table, to)[self.poll].key)

    def fits(self, before: Table, to: Audience) -> bool:
        return bool(self.ending) and not POLLS.of(before, to)[self.poll].ending

    def words(self, poll: Poll) -> Phrase:
        if self.ending == "cancelled":
            return f"The poll {poll.worded} is cancelled, and its votes aren't counted."
        return f"Voting is over on {poll.worded}" if poll.secret else ""


class VotesCounted(PollFact, frozen=True, tag="votes-counted/1"):
    tally: tuple[int, ...]

    def made_of(self, poll: Poll) -> Poll:
        return replace(poll, tally=self.tally)

    def evolve(self, table: Table, to: Audience) -> Table:
        return forget_wait(super().evolve(table, to), to, POLLS.of(table, to)[self.poll].key)

    def fits(self, before: Table, to: Audience) -> bool:
        """It has every ballot that is held, and no more votes than the others could add."""
        poll = POLLS.of(before, to)[self.poll]
        held = [one for each in BALLOTS.held(before).values() for one in each.get(self.poll, {}).values()]
        hidden = len(poll.voted) - len(held)
        rest = [votes - known for votes, known in zip(self.tally, tally_of(poll, held), strict=True)]
        return all(0 <= votes <= hidden for votes in rest) and sum(rest) <= hidden * poll.most

    def follows(self, before: Table) -> bool:
        return self.tally == count_votes(before, poll_numbered(before, self.poll))

    def words(self, poll: Poll) -> Phrase:
        return result_worded(poll)


class TieBroken(PollFact, frozen=True, tag="poll-tie-broken/1"):
    choice: int

    def made_of(self, poll: Poll) -> Poll:
        return replace(poll, casting=self.choice)

    def words(self, poll: Poll) -> Phrase:
        return result_worded(poll)


class PollPutAway(PollFact, frozen=True, tag="poll-put-away/1"):
    """It leaves its thread. The highest number is never forgotten, so none is used twice."""

    announced: bool = False

    def made_of(self, poll: Poll) -> Poll:
        return replace(poll, put_away=True)

    def evolve(self, table: Table, to: Audience) -> Table:
        polls = self.changed(POLLS.of(table, to))
        old = sorted(number for number, poll in polls.items() if poll.put_away)[:-POLLS_KEPT]
        table = POLLS.put(table, to, {number: poll for number, poll in polls.items() if number not in old})
        return BALLOTS.pruned(table, lambda held: {n: each for n, each in held.items() if n not in old})

    def words(self, poll: Poll) -> Phrase:
        return result_worded(poll) if self.announced else ""
