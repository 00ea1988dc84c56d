"""The parts that record a thread brought from another site, on one GM's word.

An import takes many events, and its posts are for nobody until `ImportFinished`. An imported post is not a
`Posted`, so nothing that follows from posting can follow from it: no tag, signature, answer or notification.
"""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from events.game.changes import Change
from events.game.state import Game, ThreadImport
from events.log.parts import Part
from rules.audience import Audience, both, key

DIGEST_SIZE = 8


class VoiceCasting(Struct, frozen=True, omit_defaults=True):
    """Who the GM says that a name is. With nothing set, it is only a name."""

    member: int = 0
    character: int = 0
    narrator: bool = False
    left_out: bool = False


class ImportBegun(Change, frozen=True, tag="import-begun/1"):
    """It takes the place of any import that is unfinished."""

    position: int
    by: int
    thread: int
    """`position` for a new one."""
    source: bytes
    """The same for every export of the other site's thread."""
    job: bytes
    """The same for the same file and choices, which may therefore go on with this import."""
    cast: dict[bytes, VoiceCasting]
    """By the digest of each voice's key."""

    def evolve(self, game: Game) -> Game:
        finished = {at: each for at, each in game.thread_imports.items() if each.finished}
        begun = ThreadImport(self.thread, self.by, self.source, self.job)
        return replace(game, thread_imports={**finished, self.position: begun})


class ImportContinued(Change, frozen=True, tag="import-continued/1"):
    """Follows a batch of posts, and says which messages they hold."""

    position: int
    by: int
    begun: int
    previous: int
    """The position of this import's batch before, or 0."""
    posts: int
    """So far."""
    last_post: int
    messages: bytes
    """Their digests, joined."""

    def evolve(self, game: Game) -> Game:
        if (before := game.thread_imports.get(self.begun)) is None:
            return game
        now = replace(before, posts=self.posts, last_post=self.last_post, last_batch=self.position)
        return replace(game, thread_imports={**game.thread_imports, self.begun: now})


class ImportFinished(Change, frozen=True, tag="import-finished/1"):
    """All the posts take their places at the end of the thread at once."""

    by: int
    begun: int
    thread: int
    posts: int
    last_post: int

    def evolve(self, game: Game) -> Game:
        # A player's copy of the log has nothing of an import but its posts and this.
        before = game.thread_imports.get(self.begun, ThreadImport(self.thread, self.by))
        now = replace(before, job=b"", finished=True)
        return replace(game, thread_imports={**game.thread_imports, self.begun: now})


class ImportedPost(Part, frozen=True, tag="imported-post/1"):
    """Its old name is its event's first text."""

    letter = "m"
    post: int
    thread: int
    by: int
    begun: int
    number: int
    """Counts from 0 in its import."""
    written: int
    member: int = 0
    """Who wrote it, as `by` has it."""
    speaker: int = 0
    narrator: bool = False
    whispers: int = 0


class UncheckedRoll(Struct, frozen=True):
    label: str
    formula: str
    dice: str
    total: int


class OldRolls(Part, frozen=True, tag="old-rolls/1"):
    """What the other site showed. They are prose, and no dice of this log's."""

    letter = "o"
    rolls: tuple[UncheckedRoll, ...]

    prose: ClassVar[bool] = True


def import_audience(thread: int, begun: int) -> Audience:
    return both(key("thread", thread), f"import:{begun}")


def is_finished(game: Game, begun: int) -> bool:
    return begun in game.thread_imports and game.thread_imports[begun].finished


def awaits_import(game: Game, audience: Audience) -> bool:
    """Even GMs, who are in every audience, are shown nothing of an unfinished import."""
    return any(
        clause.startswith("import:") and not is_finished(game, int(clause.removeprefix("import:")))
        for clause in audience.split("&")
    )
