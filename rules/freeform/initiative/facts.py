"""What happens in an initiative order."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from rules.audience import Audience
from rules.freeform.initiative.order import INITIATIVE, Initiative, Seat
from rules.moves import Entry, Fact
from rules.state import Table
from rules.table.turns.state import forget_wait
from rules.table.turns.wait import CARDS
from rules.texts import NO_TEXT, Phrase, TextId, say
from rules.wording import labelled, listed


def _names(table: Table, characters: Iterable[int]) -> Phrase:
    return listed(map(table.name, characters))


class InitiativeFact(Fact, frozen=True, kw_only=True):
    partition = INITIATIVE
    override: bool = False
    reason: TextId = NO_TEXT

    def words(self, table: Table, fight: Initiative) -> Phrase:
        """Both are from before it. The reason and the full stop are added."""
        return ""

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        fight = INITIATIVE.of(before, to)
        if not fight or not (words := self.words(before, fight)):
            return None
        reason = f" ({say(self.reason)})" if self.reason else ""
        return Entry(f"{words}{reason}.", conflict=fight.id, override=self.override)


class InitiativeBegan(Fact, frozen=True, tag="initiative-began/1"):
    initiative: Initiative

    def evolve(self, table: Table, to: Audience) -> Table:
        return CARDS.put(INITIATIVE.put(table, to, self.initiative), to, self.initiative.id)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        new = self.initiative
        title = f": {say(new.title)}" if new.title else ""
        called = f" {_names(after, new.called)} to roll." if new.called else ""
        return Entry(f"Initiative #{new.id} begins{title}.{called}", conflict=new.id, notable=True)


class InitiativeDeclared(InitiativeFact, frozen=True, tag="initiative-declared/1"):
    characters: tuple[int, ...]

    def changed(self, held: Initiative) -> Initiative:
        return replace(held.without(*self.characters), rolling=held.rolling + self.characters)


class InitiativeVoided(InitiativeFact, frozen=True, tag="initiative-voided/1"):
    """They are called on afresh, but for those who had left, who only lose their score."""

    characters: tuple[int, ...]

    def _again(self, fight: Initiative) -> tuple[int, ...]:
        return tuple(one for one in self.characters if one not in fight.gone)

    def changed(self, held: Initiative) -> Initiative:
        return replace(held.without(*self.characters), called=held.called + self._again(held))

    def words(self, table: Table, fight: Initiative) -> Phrase:
        return f"{_names(table, again)} to roll for initiative again" if (again := self._again(fight)) else ""


class SeatsTaken(InitiativeFact, frozen=True, tag="seats-taken/1"):
    seats: tuple[tuple[Seat, int], ...]
    """Each with its place among the others, once those before it here are seated."""
    how: Literal["scored", "back", "placed", "delayed"] = "scored"
    beside: int = 0
    """The character next to whom it was asked for."""

    def changed(self, held: Initiative) -> Initiative:
        for seat, at in self.seats:
            held = (held.without(*seat.characters) if self.how == "delayed" else held).with_seat(seat, at)
        return held

    def words(self, table: Table, fight: Initiative) -> Phrase:
        if self.how == "scored":
            scores = (f"{_names(table, seat.characters)} at {seat.score}" for seat, _ in self.seats)
            return f"Initiative: {'; '.join(scores)}"
        who = _names(table, (one for seat, _ in self.seats for one in seat.characters))
        if self.how == "back":
            return f"{who} {'are' if self.seats[1:] else 'is'} back"
        ((seat, at),) = self.seats
        where = f"at {seat.score}"
        if self.beside:
            behind = at > fight.without(*seat.characters).place(self.beside)
            where = f"{'after' if behind else 'before'} {table.name(self.beside)}"
        return f"{who} waits until {where}" if self.how == "delayed" else f"The GM places {who} {where}"


class SeatsLeft(InitiativeFact, frozen=True, tag="seats-left/1"):
    characters: tuple[int, ...]
    kept: tuple[Seat, ...] = ()
    """Their scores, should they come back. A correction gives it again, for those who had left already."""

    def changed(self, held: Initiative) -> Initiative:
        rest = held.without(*self.characters)
        early = tuple(one for one in rest.early if one not in self.characters)
        return replace(rest, left=rest.left + self.kept, early=early)

    def words(self, table: Table, fight: Initiative) -> Phrase:
        if self.characters[0] in fight.gone:
            return ""
        return f"{_names(table, self.characters)} {'leave' if self.characters[1:] else 'leaves'} the order"


class TurnEnded(InitiativeFact, frozen=True, tag="turn-ended/1"):
    """Before round 1, it ends the wait for rolls."""

    characters: tuple[int, ...]
    how: Literal["ended", "skipped", "missed", "early", "unable"] = "ended"

    def changed(self, held: Initiative) -> Initiative:
        acting = tuple(one for one in held.acting if one not in self.characters)
        early = tuple(one for one in held.early if one not in self.characters)
        missed = held.missed + (self.how == "missed") if self.how in ("missed", "early", "unable") else 0
        acted = held.acted + self.characters if acting else ()
        unable = held.unable + self.characters * (self.how == "unable") if acting else ()
        return replace(held, acting=acting, acted=acted, early=early, missed=missed, unable=unable)

    def words(self, table: Table, fight: Initiative) -> Phrase:
        who = _names(table, self.characters)
        if self.how == "ended":
            return f"The GM ends {who}'s turn" if self.override else ""
        others = _names(table, (one for one in fight.acting if one not in self.characters))
        return {
            "missed": f"Time is up for {who}",
            "skipped": f"The GM moves on without {who}",
            "early": f"{who} {'have' if self.characters[1:] else 'has'} acted already",
            "unable": f"{who} can't act" + f", which leaves {others}" * bool(others),
        }[self.how]


class EndedEarly(InitiativeFact, frozen=True, tag="ended-early/1"):
    characters: tuple[int, ...]

    def changed(self, held: Initiative) -> Initiative:
        return replace(held, early=held.early + self.characters)

    def words(self, table: Table, fight: Initiative) -> Phrase:
        return f"The turn of {_names(table, self.characters)} is ended in advance, and will be skipped"


class SeatsSorted(InitiativeFact, frozen=True, tag="seats-sorted/1"):
    """Each side's seats are brought together."""

    firsts: tuple[int, ...]
    """The first character of each seat."""

    def changed(self, held: Initiative) -> Initiative:
        return replace(held, seats=tuple(held.seats[held.place(one)] for one in self.firsts))


class TurnBegan(InitiativeFact, frozen=True, tag="turn-began/1"):
    round: int
    characters: tuple[int, ...]

    def changed(self, held: Initiative) -> Initiative:
        return replace(held, round=self.round, acting=self.characters, acted=(), unable=(), resumed=())

    def words(self, table: Table, fight: Initiative) -> Phrase:
        return f"Round {self.round}: {_names(table, self.characters)} to act"


class TurnResumed(InitiativeFact, frozen=True, tag="turn-resumed/1"):
    """They were skipped while they were down, and their allies still have the turn."""

    character: int

    def changed(self, held: Initiative) -> Initiative:
        who = self.character
        return replace(
            held,
            acting=tuple(one for one in held.seated if one in (*held.acting, who)),
            acted=tuple(one for one in held.acted if one != who),
            unable=tuple(one for one in held.unable if one != who),
            resumed=(*held.resumed, who),
        )

    def words(self, table: Table, fight: Initiative) -> Phrase:
        return f"{table.name(self.character)} gets the turn back"


class TendedChanged(InitiativeFact, frozen=True, tag="tended-changed/1"):
    tended: tuple[tuple[int, int], ...]

    def changed(self, held: Initiative) -> Initiative:
        return replace(held, tended=self.tended)


class MissesForgiven(InitiativeFact, frozen=True, tag="misses-forgiven/1"):
    def changed(self, held: Initiative) -> Initiative:
        return replace(held, missed=0)


class InitiativeEnded(InitiativeFact, frozen=True, tag="initiative-ended/1"):
    def evolve(self, table: Table, to: Audience) -> Table:
        fight = INITIATIVE.of(table, to)
        assert fight
        ended = replace(fight, over=True, reason=self.reason, called=(), rolling=(), acting=(), missed=0)
        ended = replace(ended, acted=(), early=(), unable=(), resumed=(), tended=())
        return forget_wait(INITIATIVE.put(table, to, ended), to, fight.key)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        fight = INITIATIVE.of(after, to)
        return Entry(ending_of(fight), conflict=fight.id, notable=True) if fight else None


def ending_of(fight: Initiative) -> Phrase:
    when = f" in round {fight.round}" if fight.round else ""
    return labelled(f"Initiative #{fight.id} ends{when}", fight.reason)
