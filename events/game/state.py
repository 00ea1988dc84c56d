"""What is live in a game. It holds no posts and no text, so it doesn't grow as the story does."""

from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from rules.audience import TABLE, Audience
from rules.state import Table
from rules.texts import NO_TEXT, TextId

Role = Literal["gm", "player", "spectator", "gone"]
ThreadSection = Literal["story", "ooc", "reference"]
SECTIONS: tuple[ThreadSection, ...] = get_args(ThreadSection)
"""In the order that they are listed."""
Colour = Literal["", "red", "orange", "gold", "green", "teal", "blue", "purple", "pink", "slate"]
"""Empty where none is chosen."""
COLOURS: tuple[Colour, ...] = get_args(Colour)[1:]


class Member(Struct, frozen=True):
    id: int
    account: str
    """Empty for a seat that nobody on this site holds."""
    name: TextId
    role: Role


class Thread(Struct, frozen=True, omit_defaults=True):
    id: int
    title: TextId
    member: int
    readers: Audience = TABLE
    pinned: bool = False
    closed: bool = False
    resumed: int = 0
    """Its first post since the game was made public, if the thread is older than that."""
    section: ThreadSection = "story"


class WikiPage(Struct, frozen=True, omit_defaults=True):
    id: int
    title: TextId
    member: int
    readers: Audience = TABLE
    editors: Audience = TABLE
    """Of the players who read it."""
    former: tuple[TextId, ...] = ()
    """Its earlier titles, which links may still use."""
    deleted: bool = False
    latest: int = 0
    """The position of its latest version."""
    versions: int = 0


class Options(Struct, frozen=True, omit_defaults=True):
    name: TextId = NO_TEXT
    about: TextId = NO_TEXT
    public: bool = False
    recruiting: bool = False
    archived: bool = False
    witness_gms: bool = False
    """Every roll by a GM waits for a witness."""
    public_from: int = 0
    """What was written before this position stays with the members."""
    colour: Colour = ""


class Pending(Struct, frozen=True):
    """A declaration that is neither opened nor void."""

    member: int
    commitment: bytes
    number: int
    witnessed: bool
    nonce: bytes = b""
    witness: int = 0
    witness_commitment: bytes = b""
    restored: bool = False
    """It came back from a backup, so its dice may have been seen before."""
    witness_key: bytes = b""
    passed_on: bool = False
    """A nonce that it waited for was given up."""
    own_witness: bool = False
    """It needs a witness only in place of a lost nonce, so its author may be that witness."""
    reserved: bool = False
    """Its author gave up their own nonce, and nobody else may replace it."""
    passed_over: tuple[int, ...] = ()
    """Each member whose nonce a GM has given up, as often as that has happened."""
    passed_by: frozenset[int] = frozenset()
    """Those GMs."""


class MemberKey(Struct, frozen=True, omit_defaults=True):
    member: int
    position: int
    time: int
    first: bool
    """The member's first on this site, which needs no confirming."""
    confirmed_by: tuple[bytes, ...] = ()
    disowned: bool = False


class ThreadImport(Struct, frozen=True, omit_defaults=True):
    """One file's worth of posts from another site."""

    thread: int
    by: int
    source: bytes = b""
    job: bytes = b""
    posts: int = 0
    last_post: int = 0
    last_batch: int = 0
    finished: bool = False


class Game(Struct, frozen=True):
    origin: str = ""
    key: bytes = b""
    options: Options = Options()
    members: dict[int, Member] = {}
    threads: dict[int, Thread] = {}
    pages: dict[int, WikiPage] = {}
    rolls: int = 0
    pending: dict[int, Pending] = {}
    passed_on: frozenset[int] = frozenset()
    """The position of each declaration that ever was."""
    deleted: frozenset[int] = frozenset()
    narrowed: dict[TextId, Audience] = {}
    """The further audience that a reader must be in, for texts that an edit has made private."""
    portraits: dict[int, int] = {}
    """Pictures, by character."""
    speech_colours: dict[int, Colour] = {}
    """By character."""
    banner: int = 0
    """A picture."""
    moved: tuple[int, ...] = ()
    """The position of each restore or import."""
    imported: int = 0
    """Of the latest import."""
    member_keys: dict[bytes, MemberKey] = {}
    """By public key, oldest first."""
    thread_imports: dict[int, ThreadImport] = {}
    """By the position at which each began. One at most is unfinished."""

    @property
    def gms(self) -> list[int]:
        return [member.id for member in self.members.values() if member.role == "gm"]

    def member_of(self, account: str) -> Member | None:
        """The account's seat, which it keeps after leaving."""
        return next((m for m in self.members.values() if account and m.account == account), None)


class State(NamedTuple):
    """The fold of the first `size` events."""

    size: int
    game: Game
    table: Table
