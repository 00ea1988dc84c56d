"""What an audit finds."""

from msgspec import Struct

MOST_LISTED = 20


class Wrong(Exception):
    """The first thing that an audit can't accept. `position` is None where no one event is to blame."""

    def __init__(self, position: int | None, why: str) -> None:
        super().__init__(why if position is None else f"Event {position} is wrong: {why}")
        self.position = position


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
    decisions: int = 0
    """Plans, results and forfeits that the rules gave again."""
    undecidable: int = 0
    """Those that may rest on something withheld."""
    superseded: int = 0
    """Those that an older revision of the rules decided otherwise."""
    superseded_at: list[int] = []
    erased: int = 0
    withheld: int = 0
    restores: list[int] = []
    imports: list[int] = []
    receipts: int = 0

    def checked(self) -> list[str]:
        counts = [
            ("Events", self.events),
            ("Rolls", self.rolls),
            ("Rolls whose dice were derived again", self.derived),
            ("Decisions that the rules gave again", self.decisions),
        ]
        optional = [("Witnessed rolls", self.witnessed), ("Receipts matched", self.receipts)]
        return [f"{what}: {count:,}" for what, count in counts + [each for each in optional if each[1]]]

    def unchecked(self) -> list[str]:
        counts = [
            ("Server rolls, which trust the host", self.server),
            ("Pending rolls", self.pending),
            ("Void rolls", self.void),
            ("Void rolls that may be discards", self.suspect),
            ("Rolls sealed from this reader", self.sealed),
            ("Decisions that may rest on something hidden from this reader", self.undecidable),
            ("Decisions that differ under a later fix", self.superseded),
            ("Parts withheld from this reader", self.withheld),
            ("Parts erased", self.erased),
        ]
        places = [
            ("Differs under a later fix", self.superseded_at),
            ("Restored from a backup", self.restores),
            ("Imported from another site", self.imports),
        ]
        return [f"{what}: {count:,}" for what, count in counts if count] + [
            f"{what}: at event {', '.join(map(str, at))}" for what, at in places if at
        ]
