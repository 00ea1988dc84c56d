"""What a system says of one kind of conflict."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rules.decision import Decision
from rules.state import Table
from rules.table.tags.reader import TagReader
from rules.table.turns.wait import Wait
from rules.texts import Name, Phrase
from rules.wording import up_or_down

if TYPE_CHECKING:
    from rules.table.conflicts.conflict import Conflict, Standing, Track


class Terms(Struct, frozen=True, omit_defaults=True, tag_field="terms"):
    """What is fixed as a conflict opens. Each kind of conflict is a stored subclass, with its rules."""

    @property
    def kind(self) -> str:
        """What the rulebook calls it, such as `social contest`."""
        raise NotImplementedError

    @property
    def has_consequence(self) -> bool:
        """Whether a win can bring one, so that a side may state its own beforehand."""
        return True

    def judge(self, table: Table, conflict: Conflict) -> Standing:
        """How it stands after its choices and `actions_in`, which leaves the open exchange's out."""
        raise NotImplementedError

    def read_entrance(self, reader: TagReader, character: int) -> Any:
        """What follows a name in `[join]`. `admit` is given the answer."""
        return None

    def admit(self, decision: Decision, conflict: Conflict, character: int, asked: Any) -> Any:
        """The `Entrance` with which a character comes in. May refuse."""
        return asked

    def may_join(self, conflict: Conflict) -> bool:
        """Whether characters can join, flee and change target now."""
        return conflict.running

    def wait(self, table: Table, conflict: Conflict) -> Wait:
        """A `ConflictWait`, which says what standing orders may do."""
        raise NotImplementedError

    def private_tracks(self, table: Table, conflict: Conflict, character: int) -> Iterable[Track]:
        """For someone whom `judge` gives no track. Only those who can read their sheet are shown them."""
        return ()

    def track_moved(self, track: Track, was: int) -> Phrase:
        """To follow its fighter's name."""
        return f"{track.name} {up_or_down(was, track.now)}"

    def fells(self, track: Track) -> bool:
        """Whether a track leaves its fighter down, where no wound outlasts the conflict to say so."""
        return False

    def live_names(self) -> Iterable[Name]:
        """Those that every action in it is read against."""
        return ()

    def words(self, table: Table, conflict: Conflict) -> Phrase:
        """What is rolled and what is at stake."""
        return ""

    def status(self, table: Table, conflict: Conflict) -> Phrase:
        """The stage or the outcome, as a sentence. It isn't asked of a conflict that has ended."""
        return ""

    def news(self, table: Table, conflict: Conflict) -> Phrase:
        """How the latest exchange went, with a line for each thing that happened."""
        return ""
