"""Starting and ending a session. A system hands things out by reacting to these facts."""

from collections.abc import Iterator
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from rules.audience import TABLE, Audience
from rules.component import Component
from rules.decision import Decision
from rules.moves import Command, Entry, Fact
from rules.offer import Offer
from rules.refusal import Refused
from rules.state import Partition, Table
from rules.table.characters.authority import gm_only
from rules.table.rolls.attempt import prune_attempts
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader
from rules.texts import NO_TEXT, TextId
from rules.wording import labelled


class Session(Struct, frozen=True):
    number: int = 0
    """Of the open session, or of the last one."""
    open: bool = False


SESSION: Partition[Session] = Partition("session", Session, Session())


def session_of(table: Table) -> Session:
    return SESSION.peek(table, TABLE)


class SessionStarted(Fact, frozen=True, tag="session-started/1"):
    partition = SESSION
    number: int
    title: TextId = NO_TEXT

    def changed(self, held: Session) -> Session:
        return Session(self.number, open=True)

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        return Entry(labelled(f"Session {self.number} starts", self.title))


class SessionEnded(Fact, frozen=True, tag="session-ended/2"):
    """Closes every roll. Conflicts go on."""

    award: int | None = None
    """The number in `[session end 3]`."""

    def evolve(self, table: Table, to: Audience) -> Table:
        table = SESSION.put(table, to, Session(session_of(table).number))
        return prune_attempts(table, lambda attempt: replace(attempt, open=False))

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        return Entry(f"Session {session_of(before).number} ends.")


class StartSession(Command, frozen=True, tag="start-session/1"):
    title: TextId = NO_TEXT

    def plan(self, decision: Decision) -> None:
        gm_only(decision.sender, "start a session")
        session = session_of(decision.table)
        if session.open:
            raise Refused(f"Session {session.number} is still open.", "[session end]")
        decision.add(TABLE, SessionStarted(session.number + 1, self.title))


class EndSession(Command, frozen=True, tag="end-session/1"):
    award: int | None = None

    def plan(self, decision: Decision) -> None:
        gm_only(decision.sender, "end a session")
        if not session_of(decision.table).open:
            raise Refused("No session is open.", "[session start]")
        if self.award is not None and not decision.table.component(Sessions).awards:
            raise Refused("Nothing is awarded at the end of a session in this game.", "[session end]")
        decision.add(TABLE, SessionEnded(self.award))


def read_session(reader: TagReader) -> Command:
    if reader.take("start", "open", "begin"):
        return StartSession(reader.label())
    if not reader.take("end", "close"):
        reader.refuse("“start” or “end”", "[session start]", "[session end]")
    award = reader.maybe_number()
    reader.take("exp", "xp")
    return EndSession(award, comment=reader.label())


class Sessions(Component):
    partitions = (SESSION,)
    verbs = MappingProxyType({"session": read_session})

    def __init__(self, *, awards: bool = False) -> None:
        self.awards = awards

    def offers(self, menu: Menu) -> Iterator[Offer]:
        session = session_of(menu.table)
        if menu.gm and session.open:
            yield menu.offer(
                "Session",
                f"End session {session.number}",
                "session",
                "end",
                button=True,
                does="Ends the session, and hands out any rewards that the rules give.",
            )
        elif menu.gm:
            yield menu.offer(
                "Session",
                f"Start session {session.number + 1}",
                "session",
                "start",
                button=True,
                does="Starts the session, and hands out anything that the rules give for it.",
            )
