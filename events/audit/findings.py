"""What an audit finds."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, field

from events.audit.signers import Signers
from events.upgrades import ERRATA

Doubt = Literal["sealed", "unread", "passed"]

_DOUBTS: dict[Doubt, str] = {
    "sealed": "Changes and rolls whose cause is hidden from this reader",
    "passed": "Rolls passed on for want of a nonce, which the host may in fact have had",
    "unread": "Tags that are erased, or can't be read again without something that this reader lacks",
}
_RULINGS = ("derived", "server", "void", "suspect", "sealed", "tags", "decisions", "undecidable")


class Wrong(Exception):
    """The first thing that an audit can't accept. `position` is None where no one event is to blame."""

    def __init__(self, position: int | None, why: str) -> None:
        super().__init__(why if position is None else f"Event {position} is wrong: {why}")
        self.position = position


class Trusted(Struct):
    """Events in which something that the reader sees is only a member's word."""

    doubt: Doubt
    member: int
    """0 where a log from before 0.3.0 doesn't tell this reader."""
    events: list[int] = []


class Report(Struct):
    """What a sound log holds, and how much of it couldn't be checked. Rolls are counted by their numbers."""

    events: int = 0
    rolls: int = 0
    derived: int = 0
    """Rolls whose dice were derived again."""
    server: int = 0
    witnessed: int = 0
    pending: int = 0
    void: int = 0
    suspect: int = 0
    sealed: int = 0
    tags: int = 0
    """Tags that were read again, and gave what was logged."""
    decisions: int = 0
    """Plans, results and forfeits that the rules gave again, whole."""
    undecidable: int = 0
    """Those that may rest on something withheld. Their events are in `trusted`."""
    trusted: list[Trusted] = []
    errata: dict[str, list[int]] = {}
    """The events that need each past fix to the rules, by its id."""
    outdated: int = 0
    """Events whose tags are stored as before 0.3.0, with sentences and details that no audit compares."""
    erased: int = 0
    withheld: int = 0
    restores: list[int] = []
    imports: list[int] = []
    receipts: int = 0
    signers: Signers = field(default_factory=Signers)

    def trust(self, doubt: Doubt, member: int, position: int) -> None:
        found = next((each for each in self.trusted if (each.doubt, each.member) == (doubt, member)), None)
        if found is None:
            self.trusted.append(found := Trusted(doubt, member))
        _add(found.events, position)

    def need(self, erratum: str, position: int) -> None:
        _add(self.errata.setdefault(erratum, []), position)

    def add_rulings(self, earlier: "Report") -> None:
        """Takes in what running the rules found in the events before this report's own."""
        for count in _RULINGS:
            setattr(self, count, getattr(self, count) + getattr(earlier, count))
        trusted, errata, self.trusted, self.errata = self.trusted, self.errata, [], {}
        for each in (*earlier.trusted, *trusted):
            for position in each.events:
                self.trust(each.doubt, each.member, position)
        for erratum, positions in (*earlier.errata.items(), *errata.items()):
            self.errata.setdefault(erratum, []).extend(positions)

    def checked(self) -> list[str]:
        counts = [
            ("Events", self.events),
            ("Rolls", self.rolls),
            ("Rolls whose dice were derived again", self.derived),
            ("Tags that were read again", self.tags),
            ("Decisions that the rules gave again", self.decisions),
        ]
        optional = [
            ("Witnessed rolls", self.witnessed),
            ("Deeds that their members signed", self.signers.signed),
            ("Receipts matched", self.receipts),
        ]
        return [f"{what}: {count:,}" for what, count in counts + [each for each in optional if each[1]]]

    def needed(self, most: int | None = None) -> list[str]:
        """Each erratum, with its first `most` events."""
        return [f"{id}, at {_events(at, most)}. {ERRATA[id].says}" for id, at in self.errata.items()]

    def unchecked(
        self, name: Callable[[int], str] = "member {}".format, most: int | None = None
    ) -> list[str]:
        counts = [
            ("Server rolls, which trust the host", self.server),
            ("Pending rolls", self.pending),
            ("Void rolls", self.void),
            ("Void rolls that may be discards", self.suspect),
            ("Rolls sealed from this reader", self.sealed),
            ("Events from before 0.3.0, checked only for their dice, scores and effects", self.outdated),
            ("Parts withheld from this reader", self.withheld),
            ("Parts erased", self.erased),
            *self.signers.unchecked(),
        ]
        places = [("Restored from a backup", self.restores), ("Imported from another site", self.imports)]
        for each in sorted(self.trusted, key=lambda each: (each.doubt, each.member)):
            who = name(each.member) if each.member else "a member whom the log doesn't name"
            places.append((f"{_DOUBTS[each.doubt]}, on the word of {who}", each.events))
        return [f"{what}: {count:,}" for what, count in counts if count] + [
            f"{what}: at {_events(at, most)}" for what, at in places if at
        ]


def _add(positions: list[int], position: int) -> None:
    if positions[-1:] != [position]:
        positions.append(position)


def _events(positions: list[int], most: int | None) -> str:
    shown = positions[:most]
    more = f" and {len(positions) - len(shown):,} more" if len(shown) < len(positions) else ""
    return f"{'events' if positions[1:] else 'event'} {', '.join(map(str, shown))}{more}"
