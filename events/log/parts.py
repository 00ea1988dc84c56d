"""The parts that posts and rolls are made of. Those that change the state are in `events.game`."""

from typing import Any, ClassVar, Generic, NamedTuple

from msgspec import Struct, field
from typing_extensions import TypeVar

from rules.audience import Audience
from rules.moves import Command, Entry, Fact, Move, Sender, Source, Step
from rules.outline import Outline
from rules.play import Lapse
from rules.roll import Roll
from rules.state import Table
from rules.texts import Phrase, TextId

C = TypeVar("C", bound=Command, default=Any)
S = TypeVar("S", bound=Step, default=Any)
F = TypeVar("F", bound=Fact, default=Any)
R = TypeVar("R", bound=Roll, default=Any)


class Part(Struct, frozen=True, omit_defaults=True, tag_field="part", gc=False):
    to: Audience

    prose: ClassVar[bool] = False
    """Holds text that a person wrote, and so may be erased."""
    letter: ClassVar[str] = "c"
    """What stands for it in `events.game.layout`."""
    outdated: ClassVar[bool] = False
    """An earlier release wrote it."""

    def upgraded(self, position: int) -> "Part":
        """What an outdated part of the event at `position` is read as."""
        return self

    def folds(self) -> bool:
        """Whether a replay into the game's state has to read it."""
        return False


class Texts(Part, frozen=True, tag="words/1"):
    letter = "w"
    texts: dict[TextId, str] = field(name="words")

    prose: ClassVar[bool] = True


class Text(Part, frozen=True, tag="text/1"):
    """A post as it was typed, secrets and all."""

    letter = "t"
    text: str

    prose: ClassVar[bool] = True


class Segment(Part, frozen=True, tag="segment/1"):
    """A post's open text, which is number 0, or one of its whispers: Markdown with slots."""

    letter = "s"
    number: int
    source: str
    npc: str = ""
    """The passing NPC whom the narrator voices. A post that is all whispers has it only in those."""

    prose: ClassVar[bool] = True


class Picture(Part, frozen=True, tag="picture/1"):
    """An uploaded image, whose id is its event's position. It may be erased like prose."""

    letter = "i"
    member: int
    width: int
    height: int
    webp: bytes

    prose: ClassVar[bool] = True


class Showing(Part, frozen=True, tag="showing/1"):
    """The pictures in a segment. Those that `member` uploaded open to the segment's audience."""

    letter = "h"
    member: int
    pictures: tuple[int, ...]


class TagId(NamedTuple):
    event: int
    tag: int

    @classmethod
    def of(cls, text_id: TextId) -> "TagId":
        return cls(position_of(text_id), (text_id >> 10 & 1023) - 2)


class Posted(Part, frozen=True, tag="post/1"):
    """A new post, or a new revision of the post whose id is `post`."""

    letter = "P"
    post: int
    thread: int
    member: int
    slots: tuple[TagId, ...] = ()
    """The tag that fills each slot of the segments. An edit keeps the ids of unchanged tags."""
    speaker: int = 0
    narrator: bool = False
    overdue: bool = False
    whispers: int = 0
    links: bool = False
    """Without this, `[[a name]]` is only text, as it was before games had wikis."""


class Planned(Part, Generic[S, C], frozen=True, tag="plan/2"):
    """What a tag will do, for all who may see its dice. A command that fewer may know is `Sourced`."""

    letter = "p"
    tag: int
    revision: int
    sender: Sender
    dice_to: Audience
    step: S | None = None
    rolls: int = 0
    actor: int = 0
    command: C | None = None
    sources: tuple[Source, ...] = ()
    outlines: tuple[Outline, ...] = ()
    """The step's, for a checker that can't run the rules."""

    @property
    def move(self) -> Move:
        return Move(self.sender, self.command, self.sources, self.step, self.rolls, self.actor)

    @property
    def kinds(self) -> set[str]:
        """The stored names of its step and its command."""
        return {str(each.__struct_config__.tag) for each in (self.step, self.command) if each}

    def says(self, table: Table, move: Move) -> Phrase:
        """`move` is its own, with the command. `table` is from before the tag."""
        return move.command.says(table, move) if move.command else ""


class Sourced(Part, Generic[C], frozen=True, tag="sources/1"):
    letter = "q"
    tag: int
    command: C
    sources: tuple[Source, ...] = ()


class Facts(Part, Generic[F], frozen=True, tag="facts/2"):
    letter = "f"
    tag: int
    facts: tuple[F, ...] = ()
    by: int = 0
    """The member whose command it was, for readers who can't see its plan. Padding has none."""

    def folds(self) -> bool:
        return bool(self.facts)

    def tell(self, index: int, before: Table, after: Table) -> Entry | None:
        return self.facts[index].tell(before, after, self.to)


class Thrown(Part, Generic[R], frozen=True, tag="dice/2"):
    """What came of one tag when its declaration was opened."""

    letter = "d"
    tag: int
    secret: bytes = b""
    drawn: tuple[tuple[int, int], ...] = ()
    """The sides and the face of every die, in the order drawn."""
    rolls: tuple[R, ...] = ()
    lapsed: Lapse = ""


def first_text_id(position: int, tag: int = -1) -> TextId:
    """The id of a tag's first text, which is the tag as typed; or of the event's own texts."""
    return position << 20 | (tag + 2) << 10


def position_of(text_id: TextId) -> int:
    return text_id >> 20
