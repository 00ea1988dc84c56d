"""Who may see what. Every page, reply, quote, notification and export asks here."""

from events.game.state import Role, State
from rules.audience import TABLE, Audience, admits


class Reader:
    """One member, or with 0 a guest, in the game as it stands."""

    def __init__(self, state: State, member: int = 0) -> None:
        self._game, self._table = state.game, state.table
        seat = state.game.members.get(member)
        self.role: Role = seat.role if seat else "gone"
        self.member = 0 if self.role == "gone" else member
        self.gm = self.role == "gm"
        self.plays = self.role in ("gm", "player")
        self.admitted = self.member != 0 or state.game.options.public
        self._thread = 0
        self._known: dict[Audience, bool] = {}

    @classmethod
    def onlooker(cls, state: State, thread: int = 0) -> "Reader":
        """Someone at the table who is in on no secret, unless it is that they read `thread`."""
        reader = cls(state)
        reader.admitted, reader._thread = True, thread
        return reader

    @property
    def identity(self) -> tuple[int, bool, bool, int]:
        """All that tells this reader from another of the same state."""
        return self.member, self.gm, self.admitted, self._thread

    def sees(self, audience: Audience) -> bool:
        if self.gm:
            return True
        if (known := self._known.get(audience)) is None:
            known = self._known[audience] = self.admitted and admits(audience, self._holds)
        return known

    def _holds(self, kind: str, number: int) -> bool:
        if kind == "thread":
            thread = self._game.threads.get(number)
            return thread is not None and (number == self._thread or self.sees(thread.readers))
        if kind == "post":
            return number not in self._game.deleted
        if kind == "member":
            return 0 < number == self.member
        return kind == TABLE or bool(self._table.opens(kind, number, self.member))
