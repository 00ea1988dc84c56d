"""The path from a tag to the next state: command, plan, step, facts.

Commands, steps and facts are stored for good. Each has a stable name with a version, given as
`tag="acted/2"`, and holds only numbers, rule terms and ids. Their words are made when they are shown.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from msgspec import Struct

from rules.audience import TABLE, Audience
from rules.odds.prospect import Prospect
from rules.outline import Outline
from rules.roll import Dice, Pool, Roll
from rules.state import Partition, Table
from rules.texts import NO_TEXT, Name, Phrase, TextId, say
from rules.wording import labelled

if TYPE_CHECKING:
    from rules.decision import Decision


class Sender(Struct, frozen=True, omit_defaults=True):
    """Who gives a command, where and when."""

    member: int
    gm: bool = False
    speaker: int = 0
    """The character that the post is written as, who acts unless the tag names another."""
    thread: int = 0
    post: int = 0
    time: int = 0
    """Seconds since 1970, UTC."""
    number: int = 0
    """The number that the command's first roll takes, if it rolls."""
    audience: Audience = TABLE
    """Who may read the tag, going by its thread, its whisper and `secret` or `blind`."""
    blind: bool = False
    overdue: bool = False
    """Given by the site on a member's behalf, because a deadline passed."""


class Why(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Why something happened: one of the terms in some component's `reasons`, and what fills it in."""

    term: str
    name: Name = ""
    number: int = 0
    text: TextId = NO_TEXT
    """Someone's own label or reason."""

    def words(self, table: Table, who: int = 0) -> Phrase:
        return table.system.reasons[self.term].format(who=table.name(who), name=self.name, number=self.number)

    def clause(self, table: Table, who: int = 0) -> Phrase:
        return self.words(table, who) + (f": {say(self.text)}" if self.text else "")

    def sentence(self, table: Table, who: int = 0) -> Phrase:
        return labelled(self.words(table, who), self.text)


class Source(Struct, frozen=True, array_like=True):
    """Where some dice or a modifier came from. One that has no name was typed as a bare number."""

    name: Name
    value: int


class Verdict(Struct, frozen=True, omit_defaults=True):
    """An entry in brief, to stand beside the roll that decided it. Rolls go by their place in the tag."""

    roll: int | None
    """None where it needs no roll, or waits for one."""
    target: Phrase
    band: Phrase
    passed: bool
    amount: Phrase = ""
    unused: tuple[int, ...] = ()
    """The rolls that fell only in case they were wanted, as damage does before a miss."""
    save: Phrase = ""
    """What the target rolls and against what, where that decides it."""
    critical: bool = False


class Rescore(Struct, frozen=True):
    """What a roll comes to now."""

    outcome: Phrase
    passed: bool | None
    how: Literal["amended", "corrected", "rescored"]


class Entry(Struct, frozen=True, omit_defaults=True):
    """A fact as people read it: under its tag, in a character's history and in the ledger."""

    text: Phrase
    character: int = 0
    conflict: int = 0
    resource: Phrase = ""
    """Set for a ledger line, with `change` and the `balance` after it."""
    change: int = 0
    balance: int = 0
    override: bool = False
    """The GM overruled the rules."""
    overrules: int = 0
    """The number of the roll that this voids, corrects or amends."""
    routine: bool = False
    """It is news only to those who can't see the dice that go with it."""
    only: Audience = TABLE
    """Narrows the fact's audience."""
    verdict: Verdict | None = None
    gain: bool = False
    """The character gains something that a player can give them without a GM."""
    notable: bool = False
    """A reader mustn't miss it, so it isn't folded away with the post's bookkeeping."""
    rescore: Rescore | None = None
    """Of the roll that it `overrules`."""
    revisits: int = 0
    """The number of a roll whose verdict this replaces, after a ruling."""
    unused: tuple[int, ...] = ()
    """It takes the place of that verdict's `unused`."""


class TypedRoll(NamedTuple):
    """Dice whose numbers are only their sender's word."""

    formula: str
    label: TextId
    pool: bool = False
    character: int = 0
    """Where it isn't the tag's actor."""


class Fact(Struct, frozen=True, omit_defaults=True, tag_field="fact"):
    """Something that happened, with its result. It changes its audience's value of `partition`."""

    partition: ClassVar[Partition[Any]]

    def changed(self, held: Any) -> Any:
        """That value, afterwards. Decides nothing."""
        raise NotImplementedError

    def evolve(self, table: Table, to: Audience) -> Table:
        return self.partition.put(table, to, self.changed(self.partition.of(table, to)))

    def fits(self, before: Table, to: Audience) -> bool:
        """Whether any command could have led to it, for an audit that can't see which did."""
        return True

    def follows(self, before: Table) -> bool:
        """Whether today's rules give what it has worked out from the rest of it. May raise `Withheld`."""
        return True

    def tell(self, before: Table, after: Table, to: Audience) -> Entry | None:
        """What to show the fact's audience, or None for mere bookkeeping. Both tables are whole."""
        return None

    def agrees_with(self, spell: Callable[[TextId], str]) -> bool | None:
        """For an audit: whether what a form read from a text is what that text says. None if it is erased."""
        return True


class Remark(Fact, frozen=True, tag="remark/1"):
    """Puts something on the record that no other fact tells, such as that the GM rolled for a player."""

    why: Why
    character: int = 0
    conflict: int = 0
    override: bool = False
    roll: int = 0
    """The roll that it rules on."""

    def evolve(self, table: Table, to: Audience) -> Table:
        return table

    def tell(self, before: Table, after: Table, to: Audience) -> Entry:
        text = self.why.sentence(after, self.character)
        return Entry(text, self.character, self.conflict, override=self.override, overrules=self.roll)


class Step(Struct, frozen=True, omit_defaults=True, tag_field="step"):
    """What a plan leaves to do. All who may see its dice read it, so it names nothing from a hidden sheet."""

    takes_need: ClassVar[bool] = True
    """Whether a correction can give its roll a target."""
    moves_by_total: ClassVar[bool] = False
    """Whether the changes that it makes to balances are by its roll's total."""
    ruled_apart: ClassVar[bool] = False
    """Whether voiding one of its rolls takes back only the changes that name that roll."""
    binding: ClassVar[bool] = False
    """Whether a player could gain by acting while they hold its dice back. If so they may not."""

    def resolve(self, decision: Decision, dice: Dice) -> None:
        """Adds its rolls to `decision` before it reads the table, which may be days newer than the plan.

        What it changes with `change_balance` counts from when it was declared.
        Raises `Refused` where the game has moved on. The rolls then stand, and change nothing.
        """
        raise NotImplementedError

    def outlines(self) -> tuple[Outline, ...]:
        """One for each roll that `resolve` will add."""
        return ()

    def prospect(self, index: int, table: Table | None) -> Prospect | None:
        """What one of its rolls may come to. `table` is what a reader holds of it once this is planned.

        Raises `Withheld` if that rests on more. Without a table, the odds are those of the dice alone.
        """
        return None

    def allows(self, fact: Fact, move: Move) -> bool:
        """Whether a plan that ends in this could add `fact`, for an audit that can't see the command."""
        return True

    def sealed(self) -> Self:
        """As a sealed tag has it, all of whose rolls share one number."""
        return self

    def forfeit(self, decision: Decision) -> None:
        """Lets play go on when the dice will never fall. The cost and the turn stay spent."""

    def pool(self, index: int, rolled: Roll) -> Pool | None:
        """What one of its rolls was scored from, if a GM can correct that."""
        return None


class Plan(NamedTuple):
    step: Step | None = None
    """Runs in the order written, so after the dice of the post's earlier tags."""
    rolls: int = 0
    audience: Audience = TABLE
    """Narrows who may read the tag and its dice, as a conflict does until its exchange settles."""
    sources: tuple[Source, ...] = ()
    sources_to: Audience = TABLE
    """Narrows who may read the command and `sources`, as an NPC's hidden sheet does."""
    actor: int = 0
    """The character who rolls."""
    formulas: tuple[str, ...] = ()
    """The plain dice that it will roll, for the limits on a whole post."""


class Command(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="command"):
    untyped: ClassVar[bool] = False
    """A form, a button or the site may give it with no tag. Its plan then trusts none of its fields."""
    comment: TextId = NO_TEXT
    """The label of a tag that has no other use for one. It is shown with what the tag did."""

    def plan(self, decision: Decision) -> Plan | None:
        """Adds the facts that come before any dice: the cost, the turn, a new conflict.

        Raises `Refused`, whose message and fixes may be phrases.
        """
        raise NotImplementedError

    def allows(self, fact: Fact) -> bool:
        """Whether its plan could add `fact`, for an audit that lacks something which the plan reads first."""
        return True

    def says(self, table: Table, move: Move) -> Phrase:
        """How the tag was read, where its facts don't tell that. `table` is whole, from before the tag."""
        return ""

    def says_beside_dice(self, table: Table) -> Phrase | None:
        """What is left of `says` once its rolls and their formulas are in sight. With None, all of it is."""
        return None

    def typed_rolls(self) -> tuple[TypedRoll | None, ...]:
        """Its rolls in order, with None for one that takes anything from a sheet and so says what."""
        return ()

    def answers(self, called: Command) -> bool:
        """Whether this is the roll that a GM called for. `called` was read for the same character."""
        return type(called) is type(self)


class Move(NamedTuple):
    """A planned command. A reader who may not know its sources has no `command`."""

    sender: Sender
    command: Command | None
    sources: tuple[Source, ...] = ()
    step: Step | None = None
    rolls: int = 0
    actor: int = 0

    def allows(self, fact: Fact) -> bool:
        """Whether `fact` could come before its dice, going by as much of it as is held."""
        return (not self.command or self.command.allows(fact)) and (
            not self.step or self.step.allows(fact, self)
        )
