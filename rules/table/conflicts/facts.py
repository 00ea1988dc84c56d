"""What happens in a conflict, as its whole audience learns of it."""

from typing import Any, Generic, Literal

from msgspec.structs import replace

from rules.audience import Audience, key
from rules.moves import Entry, Fact, Why
from rules.state import Table
from rules.table.conflicts.conflict import C, Conflict, E, Participant, R, Standing, StatedBy, T
from rules.table.conflicts.fallen import with_fates_of
from rules.table.conflicts.state import CONFLICTS, HeldConflicts, lineup, noun, winners_worded
from rules.table.rolls.attempt import ATTEMPTS, Attempt, prune_attempts
from rules.table.turns.state import forget_wait
from rules.table.turns.wait import CARDS
from rules.texts import NO_TEXT, Phrase, TextId, say
from rules.wording import capitalized, labelled, listed


class ConflictOpened(Fact, Generic[T, E, C, R], frozen=True, tag="conflict-opened/2"):
    conflict: Conflict[T, E, C, R]

    def evolve(self, table: Table, to: Audience) -> Table:
        table = CONFLICTS.put(table, to, {**CONFLICTS.of(table, to), self.conflict.id: self.conflict})
        return CARDS.put(table, to, self.conflict.id)

    def fits(self, before: Table, to: Audience) -> bool:
        opened, standing = self.conflict, self.conflict.standing
        named = {one.character for one in opened.participants}
        return (
            (opened.audience, len(opened.participants)) == (to, len(named))
            and {*standing.owed, *(track.character for track in standing.tracks)} <= named
            and key("thread", opened.thread) in ("thread:0", *to.split("&"))
            and named <= before.characters.keys()
        )

    def follows(self, before: Table) -> bool:
        opened: Conflict = self.conflict
        return opened.seal in (0, opened.seal_of(1)) and opened.standing == opened.terms.judge(before, opened)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        opened: Conflict = self.conflict
        text = f"{capitalized(opened.terms.kind)} #{opened.id}, {lineup(after, opened)}"
        return Entry(labelled(text, opened.title), conflict=opened.id, notable=True)


class ConflictFact(Fact, frozen=True):
    partition = CONFLICTS
    conflict: int

    def after(self, conflict: Conflict) -> Conflict:
        raise NotImplementedError

    def changed(self, held: HeldConflicts) -> HeldConflicts:
        return {**held, self.conflict: self.after(held[self.conflict])}

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry | None:
        """`table` and `conflict` are as it leaves them."""
        return None

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        now, was = (CONFLICTS.of(table, to)[self.conflict] for table in (after, before))
        entry = self.entry(after, now, was)
        return replace(entry, conflict=self.conflict) if entry and entry.text else None


class Acted(ConflictFact, frozen=True, tag="acted/2"):
    """That a character has acted, and nothing of how."""

    character: int
    by: Literal["", "order", "gm"] = ""

    def after(self, conflict: Conflict) -> Conflict:
        return replace(
            conflict, acted=(*conflict.acted, self.character), turns=(*conflict.turns, conflict.exchange)
        )

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        how = {"": "", "order": " by standing order", "gm": ", rolled by the GM"}[self.by]
        text = f"{table.name(self.character)} has acted{how}."
        return Entry(text, self.character, override=self.by == "gm", routine=not self.by)


class TurnReturned(ConflictFact, frozen=True, tag="turn-returned/1"):
    character: int

    def after(self, conflict: Conflict) -> Conflict:
        return replace(conflict, acted=tuple(other for other in conflict.acted if other != self.character))

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        return Entry(f"{table.name(self.character)} acts again.", self.character)


class ParticipantChanged(ConflictFact, Generic[E], frozen=True, tag="participant-changed/2"):
    participant: Participant[E]
    how: Literal["joins", "flees", "flees-by-order", "leaves", "targets"]
    label: TextId = NO_TEXT

    def after(self, conflict: Conflict) -> Conflict:
        everyone = {one.character: one for one in (*conflict.participants, self.participant)}
        return replace(conflict, participants=tuple(everyone.values()))

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        one = self.participant
        does = {
            "joins": f"joins {listed(map(table.name, was.side(one.side))) or 'on a side of their own'}",
            "flees": "flees",
            "flees-by-order": "flees by standing order",
            "leaves": f"leaves the {noun(table)}",
            "targets": f"turns on {table.name(one.target)}",
        }
        return Entry(
            labelled(f"{table.name(one.character)} {does[self.how]}", self.label), one.character, notable=True
        )


class Chose(ConflictFact, Generic[C], frozen=True, tag="chose/1"):
    choice: C
    override: bool = False

    def after(self, conflict: Conflict) -> Conflict:
        return replace(conflict, choices=(*conflict.choices, self.choice))

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        words = self.choice.words(table, conflict)
        return Entry(words, self.choice.character, override=self.override, notable=self.choice.notable)


class StandingChanged(ConflictFact, Generic[R], frozen=True, tag="standing-changed/2"):
    """The open exchange goes on. A consequence that was stated goes when its winner does."""

    standing: Standing[R]

    def after(self, conflict: Conflict) -> Conflict:
        same = self.standing.decided and self.standing.winner == conflict.standing.winner
        conflict = replace(conflict, standing=self.standing)
        if same and conflict.consequence and (self.standing.consequence or not conflict.stated_by):
            return conflict
        intended = dict(conflict.intended).get(self.standing.winner) if self.standing.consequence else None
        return replace(conflict, consequence=intended or NO_TEXT, stated_by="winner" if intended else "")

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry | None:
        # That fewer are owed, as after one of a side concedes, is for the card to say.
        old, new = was.standing, self.standing
        if set(new.owed) < set(old.owed) and replace(old, owed=new.owed) == new:
            return None
        return Entry(self._news(table, conflict, was), notable=True)

    def _news(self, table: Table, conflict: Conflict, was: Conflict, exchange: bool = False) -> Phrase:
        before = {track.character: track.now for track in was.standing.tracks}
        moved = [
            f"{table.name(track.character)}: {conflict.terms.track_moved(track, old)}."
            for track in conflict.standing.tracks
            if (old := before.get(track.character, track.now)) != track.now
        ]
        news = conflict.terms.news(table, conflict) if exchange or moved else ""
        return "\n".join(filter(None, (news, *moved, status_worded(table, conflict))))


class ExchangeClosed(StandingChanged[R], frozen=True, tag="exchange-closed/2"):
    """Lifts the exchange's seal and opens the next, under `seal`. If it `lapsed`, its actions don't count."""

    seal: int = 0
    lapsed: bool = False
    clock: int = 0

    def after(self, conflict: Conflict) -> Conflict:
        return replace(super().after(conflict).closed(self.clock), seal=self.seal)

    def evolve(self, table: Table, to: Audience) -> Table:
        if self.lapsed:
            turn = self.conflict, CONFLICTS.of(table, to)[self.conflict].exchange
            gone: dict[str, Any] = {"open": False, "waiting": (), "dropped": "lapsed"}
            table = prune_attempts(
                table, lambda a: replace(a, **gone) if (a.conflict, a.exchange) == turn else a
            )
        return super().evolve(table, to)

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        if not self.lapsed:
            return Entry(
                f"The dice are in.\n{self._news(table, conflict, was, exchange=True)}".strip(), notable=True
            )
        lapse = " The actions that were already taken don't count." if was.acted else ""
        return Entry((self._news(table, conflict, was) + lapse).strip(), notable=True)


class ConflictRollsClosed(ConflictFact, frozen=True, tag="conflict-rolls-closed/1"):
    """No roll of an exchange before `exchange` can be amended any more."""

    exchange: int

    def evolve(self, table: Table, to: Audience) -> Table:
        def closed(attempt: Attempt) -> Attempt:
            earlier = attempt.conflict == self.conflict and attempt.exchange < self.exchange
            return replace(attempt, open=False, waiting=()) if earlier else attempt

        return prune_attempts(table, closed)


class ConsequenceIntended(ConflictFact, frozen=True, tag="consequence-intended/1"):
    """It becomes the consequence if the character's side wins."""

    character: int
    consequence: TextId

    def after(self, conflict: Conflict) -> Conflict:
        return conflict.intending(conflict.side_of(self.character), self.consequence)

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        return Entry(intention_worded(table, conflict, conflict.side_of(self.character)), self.character)


class ConsequenceStated(ConflictFact, frozen=True, tag="consequence-stated/2"):
    """With no consequence, the GM has turned it down for `reason`."""

    consequence: TextId
    reason: TextId = NO_TEXT
    by: StatedBy = ""

    def after(self, conflict: Conflict) -> Conflict:
        conflict = conflict.intending(conflict.standing.winner, NO_TEXT)
        return replace(conflict, consequence=self.consequence, stated_by=self.by)

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        if self.by == "gm":
            reworded = was.stated_by != "gm" and was.consequence not in (NO_TEXT, self.consequence)
            return Entry(status_worded(table, conflict), override=reworded, notable=True)
        if self.consequence:
            return Entry(f"The winner's choice: {say(self.consequence)}", notable=True)
        return Entry(labelled("The GM asks for another consequence", self.reason))


class ConflictEnded(ConflictFact, frozen=True, tag="conflict-ended/2"):
    """Lifts its seal, and lets go of its actions, its deadline and its standing orders."""

    ending: Why
    override: bool = False

    def after(self, conflict: Conflict) -> Conflict:
        return replace(conflict, ending=self.ending, seal=0)

    def evolve(self, table: Table, to: Audience) -> Table:
        return _released(super().evolve(table, to), to, self.conflict)

    def entry(self, table: Table, conflict: Conflict, was: Conflict) -> Entry:
        return Entry(ending_worded(table, conflict), override=self.override, notable=True)


class ConflictForgotten(Fact, frozen=True, tag="conflict-forgotten/1"):
    conflict: int

    def evolve(self, table: Table, to: Audience) -> Table:
        if forgotten := CONFLICTS.of(table, to).get(self.conflict):
            table = with_fates_of(table, forgotten)
        others = {number: each for number, each in CONFLICTS.of(table, to).items() if number != self.conflict}
        return _released(CONFLICTS.put(table, to, others), to, self.conflict)


def ending_worded(table: Table, conflict: Conflict) -> Phrase:
    return (
        f"{winners_worded(table, conflict)} {conflict.ending.sentence(table)}".strip()
        if conflict.ending
        else ""
    )


def status_worded(table: Table, conflict: Conflict) -> Phrase:
    """The stage or the outcome, with a consequence that stands."""
    stands = Why("consequence", text=conflict.consequence).sentence(table) if conflict.stated_by else ""
    return f"{conflict.terms.status(table, conflict)} {stands}".strip()


def intention_worded(table: Table, conflict: Conflict, side: int) -> Phrase:
    members = conflict.side(side)
    wins = f"If {listed(map(table.name, members))} {'win' if members[1:] else 'wins'}"
    return labelled(wins, dict(conflict.intended)[side])


def _released(table: Table, to: Audience, conflict: int) -> Table:
    table = ATTEMPTS.pruned(table, lambda held: {n: a for n, a in held.items() if a.conflict != conflict})
    return forget_wait(table, to, f"#{conflict}")
