"""The parts that change a game's members, threads and options. Each changes one thing."""

from typing import Literal

from msgspec.structs import replace

from events.game.state import Colour, Game, Member, Options, Thread
from events.log.parts import Part
from rules.audience import Audience
from rules.texts import TextId


class Change(Part, frozen=True):
    def folds(self) -> bool:
        return True

    def evolve(self, game: Game) -> Game:
        raise NotImplementedError


class GameOpened(Change, frozen=True, tag="game-opened/1"):
    letter = "G"
    system: str
    origin: str
    key: bytes
    revision: int = 1

    def evolve(self, game: Game) -> Game:
        return replace(game, origin=self.origin, key=self.key)


class OriginStarted(Change, frozen=True, tag="origin-started/1"):
    """The log goes on under a new name, so that nobody mistakes this for a silent rewrite."""

    letter = "O"
    reason: Literal["restore", "import"]
    origin: str
    key: bytes
    previous_note: str
    previous_key: bytes

    def evolve(self, game: Game) -> Game:
        pending = {at: replace(roll, restored=True) for at, roll in game.pending.items()}
        position = int(self.previous_note.split("\n")[1])
        game = replace(game, imported=position) if self.reason == "import" else game
        return replace(game, origin=self.origin, key=self.key, pending=pending, moved=(*game.moved, position))


class OptionsSet(Change, frozen=True, tag="options-set/1"):
    by: int
    options: Options

    def evolve(self, game: Game) -> Game:
        return replace(game, options=self.options)


class MemberSeated(Change, frozen=True, tag="member-seated/1"):
    """Someone joined, left, changed role or took over a seat."""

    by: int
    member: Member

    def evolve(self, game: Game) -> Game:
        return replace(game, members={**game.members, self.member.id: self.member})


class ThreadSet(Change, frozen=True, tag="thread-set/1"):
    """A thread was opened or changed."""

    by: int
    thread: Thread

    def evolve(self, game: Game) -> Game:
        return replace(game, threads={**game.threads, self.thread.id: self.thread})


class PostDeleted(Change, frozen=True, tag="post-deleted/1"):
    by: int
    post: int

    def evolve(self, game: Game) -> Game:
        return replace(game, deleted=game.deleted | {self.post})


class Narrowed(Change, frozen=True, tag="narrowed/1"):
    """An edit has changed who may read some of a post's earlier texts."""

    by: int
    post: int
    texts: tuple[TextId, ...]
    """The first id of a revision's event stands for its segments, and for the pictures in them."""
    readers: Audience

    def evolve(self, game: Game) -> Game:
        return replace(game, narrowed=game.narrowed | dict.fromkeys(self.texts, self.readers))


class PortraitSet(Change, frozen=True, tag="portrait-set/1"):
    by: int
    character: int
    picture: int
    """0 takes the portrait away."""

    def evolve(self, game: Game) -> Game:
        return replace(game, portraits={**game.portraits, self.character: self.picture})


class SpeechColourSet(Change, frozen=True, tag="speech-colour-set/1"):
    by: int
    character: int
    colour: Colour

    def evolve(self, game: Game) -> Game:
        return replace(game, speech_colours={**game.speech_colours, self.character: self.colour})


class BannerSet(Change, frozen=True, tag="banner-set/1"):
    by: int
    picture: int
    """0 takes the banner away."""

    def evolve(self, game: Game) -> Game:
        return replace(game, banner=self.picture)


class Erased(Part, frozen=True, tag="erased/1"):
    letter = "E"
    by: int
    parts: tuple[tuple[int, int], ...]
    """The position of each part's event, and its index there."""
