"""Who may see what. Every page, reply, quote, notification and export asks here."""

from functools import cached_property

from events.game.imports import is_finished
from events.game.state import Member, Role, State
from events.log.parts import Part, Texts, first_text_id, position_of
from rules.audience import TABLE, Audience, admits, both
from rules.state import Character
from rules.texts import NO_TEXT, TextId


def as_written_at(position: int, audience: Audience) -> Audience:
    """Those of `audience` who may still read the prose of the event at `position`."""
    return both(audience, f"text:{first_text_id(position)}")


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
        self.since = 0 if self.member else state.game.options.public_from
        """What was written before this position isn't for this reader."""
        self._thread = 0
        self._known: dict[Audience, bool] = {}

    @classmethod
    def onlooker(cls, state: State, thread: int = 0) -> "Reader":
        """Someone at the table who is in on no secret, unless it is that they read `thread`."""
        reader = cls(state)
        reader.admitted, reader.since, reader._thread = True, 0, thread
        return reader

    @property
    def identity(self) -> tuple[int, bool, bool, int, int]:
        """All that tells this reader from another of the same state."""
        return self.member, self.gm, self.admitted, self.since, self._thread

    def sees(self, audience: Audience) -> bool:
        if self.gm:
            return True
        if (known := self._known.get(audience)) is None:
            known = self._known[audience] = self.admitted and admits(audience, self._holds)
        return known

    def reads(self, text: TextId, audience: Audience = TABLE) -> bool:
        """`audience` is the one that the text was logged with."""
        if position_of(text) < self.since and text not in self._names:
            return False
        return self.sees(audience) and self.sees(self._game.narrowed.get(text, TABLE))

    def opens(self, part: Part, position: int) -> bool:
        """Whether a part of the event at `position` may be handed over whole."""
        if isinstance(part, Texts) and part.texts:
            return all(self.reads(text, part.to) for text in part.texts)
        return self.reads(first_text_id(position), part.to) if part.prose else self.sees(part.to)

    @cached_property
    def _names(self) -> set[TextId]:
        """What the story can't be followed without, however long ago it was written."""
        game, table = self._game, self._table
        own = game.options.name, game.options.about, first_text_id(game.banner) if game.banner else NO_TEXT
        named: list[Member | Character] = [*game.members.values(), *table.characters.values()]
        titles = (thread.title for thread in game.threads.values())
        return {*own, *(each.name for each in named), *titles, *table.system.headings(table)}

    def _holds(self, kind: str, number: int) -> bool:
        if kind == "thread":
            thread = self._game.threads.get(number)
            if thread is None or max(number, thread.resumed) < self.since:
                return False
            return number == self._thread or self.sees(thread.readers)
        if kind == "page":
            page = self._game.pages.get(number)
            return page is not None and number >= self.since and not page.deleted and self.sees(page.readers)
        if kind == "post":
            return number >= self.since and number not in self._game.deleted
        if kind == "import":
            return is_finished(self._game, number)
        if kind == "text":
            return self.reads(number)
        if kind == "member":
            return 0 < number == self.member
        return kind == TABLE or self._table.system.opens(self._table, kind, number, self)
