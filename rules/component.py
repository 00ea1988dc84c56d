"""What a table is made of. A component is a folder, and owns the stored types that are defined in it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from rules.audience import Audience
from rules.decision import Decision
from rules.moves import Command, Fact
from rules.offer import Offer
from rules.scene import Scene
from rules.state import Partition, Table
from rules.texts import Name
from rules.views import Card, Fighter, Form, Sheet

if TYPE_CHECKING:
    from rules.table.sheets.layout import Fieldset
    from rules.table.sheets.traits import Traits
    from rules.table.tags.menu import Menu
    from rules.table.tags.reader import TagReader
    from rules.table.turns.wait import Wait

Verb = Callable[["TagReader"], Command]
"""Reads a tag. It only resolves names: whether the command is legal is for its plan to say."""

Reaction = Callable[[Decision, Any, Audience, Table], None]
"""Answers a fact, given with its audience and the table before it. It may add facts, or refuse."""

Answers = Mapping[str, str]


class Filled(NamedTuple):
    form: Form
    command: Command | None
    """What saves the answers; None while there are errors, or no answers yet."""


class KeyHolder(Protocol):
    @property
    def member(self) -> int:
        """0 for a guest."""

    def sees(self, audience: Audience) -> bool: ...


class Setting(NamedTuple):
    """A number that the GM's `[set]` can name, and the command that gives it a new value."""

    name: str
    command: Callable[[int], Command]
    alias: bool = False
    """It is offered elsewhere: under another name, or with its conflict."""


class Component:
    """Everything has a default. Text that a method gives is a phrase, unless it says otherwise."""

    partitions: Sequence[Partition[Any]] = ()
    verbs: Mapping[str, Verb] = MappingProxyType({})
    """By the word that opens the tag, in lower case. A later component's replaces an earlier one's."""
    spare_verbs: Mapping[str, Callable[[TagReader], Command | None]] = MappingProxyType({})
    """Each reads a tag that a later component's verb has refused, or gives None to let that refusal stand."""
    reactions: Sequence[tuple[type[Fact], Reaction]] = ()
    reasons: Mapping[str, str] = MappingProxyType({})
    """The words for each term of a `Why`, in which {who}, {name} and {number} are filled in."""
    gains: Collection[str] = ()
    """The terms among those for which a player can better their own balance. The desk lists these."""
    keys: Mapping[str, Callable[[Table, int, KeyHolder], bool]] = MappingProxyType({})
    """The kinds of audience key that it hands out, and who holds one."""
    forms: Mapping[str, Callable[[Scene, int, Answers | None], Filled]] = MappingProxyType({})
    """Each is given a character's id, or 0. Without answers it shows what is saved."""

    def offers(self, menu: Menu) -> Iterable[Offer]:
        """The actions that are legal now."""
        return ()

    def waits(self, table: Table) -> Iterable[Wait]:
        """Whatever waits for characters to act, and so can have a deadline and standing orders."""
        return ()

    def card_ids(self, table: Table) -> Iterable[int]:
        return ()

    def cards(self, scene: Scene) -> Iterable[Card]:
        """Spelled out for the scene's reader."""
        return ()

    def fighter(self, scene: Scene, character: int) -> Fighter | None:
        """How a card would show a character who is on none."""
        return None

    def fallen(self, scene: Scene, npcs: Collection[int]) -> Iterable[int]:
        """Those among them whom a fight has left down or dead. Only a GM's scene is asked."""
        return ()

    def house_rules(self, table: Table) -> Iterable[Fieldset]:
        return ()

    def opening_rules(self) -> Traits:
        """The house rules with which a new game begins, where older games have other defaults."""
        return ()

    def on_sheet(self, scene: Scene, character: int, sheet: Sheet) -> Sheet:
        """Adds to a sheet that the scene's reader may see."""
        return sheet

    def settings(self, reader: TagReader, holder: int, card: int | None) -> Iterable[Setting]:
        """Their names are spelled out. `card` is the conflict that the tag names."""
        return ()

    def headings(self, table: Table) -> Iterable[Name]:
        """Those that every sheet has, which a guest reads however long ago they were written."""
        return ()

    def live_names(self, table: Table, gone: Collection[int]) -> Iterable[Name]:
        """Those that tags are read against, which erasure keeps, but for the characters in `gone`."""
        return ()
