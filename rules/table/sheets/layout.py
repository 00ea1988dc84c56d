"""How a system describes a sheet or its house rules. The builder, the sheet and `[set]` all follow it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.moves import Command, Source
from rules.scene import Scene
from rules.state import Table
from rules.table.sheets.comparing import Mismatch, Named, SheetRoll
from rules.table.sheets.state import named, sheet_of
from rules.table.sheets.traits import Trait, TraitEdit, Traits, of_kind, trait_of
from rules.texts import Name, Phrase
from rules.views import Line, Meter, ReadyMade


class Bounds(NamedTuple):
    """Where a number's plus and minus stop on a player's sheet. Going past them is for `breaches` to tell."""

    least: int | None = None
    most: int | None = None


UNBOUNDED = Bounds()


class Slot(NamedTuple):
    """One trait with a fixed id. A number or a switch is its `value`; text or a choice is its one text."""

    kind: str
    id: Name
    input: Literal["number", "switch", "text", "paragraph", "choice"] = "number"
    choices: tuple[Name, ...] = ()
    """What a choice allows, or what text suggests. A choice that may be left out includes the empty one."""
    hint: Phrase = ""
    least: int = 0
    signed: bool = False
    """Shown as a modifier, such as +2."""
    start: int = 0
    """What the builder of a new sheet shows."""
    always: bool = False
    """On the sheet even at zero."""
    private: bool = False
    """Its text is for the character's player and the GMs alone."""
    group: str = ""
    """A heading that it shares with its neighbours."""
    bounds: Bounds = UNBOUNDED

    def among(self, traits: Traits) -> Trait:
        return trait_of(traits, self.kind, self.id)


class Column(NamedTuple):
    """A further text on each of some rows."""

    label: str
    choices: tuple[Name, ...] = ()
    """If there are any, it is one of these."""
    hint: str = ""
    check: Callable[[str], object] | None = None
    """Raises `Refused` for text that can't be used, such as a formula that can't be read."""


class Rows(NamedTuple):
    """Any number of traits of one kind, which whoever fills in the form names."""

    kind: str
    number: str = ""
    """The label of each one's value, if they have values."""
    columns: tuple[Column, ...] = ()
    suggestions: tuple[Name, ...] = ()
    """Ids. A row that is given one's name takes its id."""
    least: int = 0
    signed: bool = False
    """Shown as a modifier, such as +2."""
    blank: int = 2
    """How many rows an empty list has. One that is filled in ends in two spare ones at most."""
    most: int | None = None
    """How many rows the form offers, where the rules set a limit."""
    besides: tuple[Name, ...] = ()
    """The ids of this kind that have slots of their own."""
    bounds: Bounds = UNBOUNDED

    def among(self, traits: Traits) -> Traits:
        return tuple(trait for trait in of_kind(traits, self.kind) if trait.id not in self.besides)


class Fieldset(NamedTuple):
    title: str
    items: tuple[Slot | Rows, ...]
    hint: Phrase = ""
    budgets: Callable[[Traits], Iterable[Meter]] | None = None
    """Points left, of how many."""
    shown: Callable[[Table, int, list[tuple[Trait, Line]]], Iterable[Line]] | None = None
    """Its lines on a character's sheet, where they say more than the form does, such as a skill's rank."""
    can_wait: bool = False
    """The builder folds it away while it is empty."""


class Breach(NamedTuple):
    """A limit that a sheet breaks. Once the GM approves one, an equal `limit` isn't asked about again."""

    limit: tuple[object, ...]
    """A rule term, and whatever says how far it is broken."""
    text: Phrase


class SheetRules:
    """What a system says of its sheets."""

    def layout(self, table: Table, traits: Traits) -> Iterable[Fieldset]:
        """For a character who has `traits` so far."""
        return ()

    def npc_layout(self, table: Table, traits: Traits) -> Iterable[Fieldset]:
        """For the builder, where an NPC takes a shorter form."""
        return self.layout(table, traits)

    def ready_made(self, scene: Scene) -> Iterable[ReadyMade]:
        """Each answers only what differs from a blank form. One that a game's rules forbid isn't offered."""
        return ()

    def breaches(self, table: Table, traits: Traits) -> Iterable[Breach]:
        """Of a player's character, who has these open traits."""
        return ()

    def errors(self, scene: Scene, character: int, traits: Traits, edit: TraitEdit) -> Iterable[str]:
        """What nobody may save, spelled out. `traits` is the sheet with `edit` applied."""
        return ()

    def needs_approval(self, table: Table, old: Traits, new: Traits) -> bool:
        """Whether a player's edit to the open traits of an approved sheet waits for the GM."""
        return True

    def spelling(self, scene: Scene, character: int) -> Scene:
        """What spells out a sheet, for a system whose typed texts name traits that can be renamed."""
        return scene

    def rolls_named(self, scene: Scene, character: int, named: Named) -> Iterable[SheetRoll]:
        """What the sheet gives for the things that a label names, to hold typed dice against."""
        return ()

    def typed_extras(self, scene: Scene, command: Command) -> Iterable[tuple[int, Mismatch]]:
        """Where a tag made one of the sheet's attacks other than it is, each with the index of its roll."""
        return ()

    def bettered(self, table: Table, command: Command) -> Iterable[int]:
        """Whom a command leaves better off, where its facts could as well have come from the rules."""
        return ()

    def values(self, table: Table, character: int) -> Iterable[Source]:
        """What `@Name` can stand for in plain dice."""
        traits = sheet_of(table, character)
        return (Source(t.name, t.value) for t in named(table, numbers_in(self.layout(table, traits), traits)))


def items_of(fieldsets: Iterable[Fieldset]) -> list[Slot | Rows]:
    return [item for fieldset in fieldsets for item in fieldset.items]


def grouped(names: Iterable[Name], groups: Mapping[str, Sequence[Name]]) -> dict[Name, str]:
    """Each name with its heading, in the order of `groups`. Those that it leaves out come last."""
    rest = dict.fromkeys(names, "Others" if groups else "")
    placed = {name: heading for heading, members in groups.items() for name in members if name in rest}
    return placed | {name: heading for name, heading in rest.items() if name not in placed}


def only_kinds(fieldsets: Iterable[Fieldset], shows: Callable[[str], bool]) -> list[Fieldset]:
    kept = ((each, tuple(item for item in each.items if shows(item.kind))) for each in fieldsets)
    return [each._replace(items=items) for each, items in kept if items or not each.items]


def starting(fieldsets: Iterable[Fieldset]) -> Traits:
    slots = (item for item in items_of(fieldsets) if isinstance(item, Slot))
    return tuple(Trait(slot.kind, slot.id, slot.start) for slot in slots if slot.start)


def numbers_in(fieldsets: Iterable[Fieldset], traits: Traits) -> dict[Trait, int]:
    """The traits that are numbers, those at zero too, each with the least that it can be."""
    numbers: dict[Trait, int] = {}
    for item in items_of(fieldsets):
        if isinstance(item, Rows) and item.number:
            numbers |= dict.fromkeys(item.among(traits), item.least)
        elif isinstance(item, Slot) and item.input == "number":
            numbers[item.among(traits)] = item.least
    return numbers


def slug(*names: Name) -> str:
    """A field's name, such as `skill-armed-combat`."""
    return "-".join("".join(c if c.isalnum() else " " for c in " ".join(names).lower()).split())
