"""The game as one member stands in it: what tags are read against and views are drawn from."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.audience import Audience
from rules.moves import Fact, Move, Sender
from rules.refusal import Refused
from rules.roll import Roll
from rules.state import Table
from rules.texts import NO_TEXT, Name, Phrase, TextId, say, spell_out

TEXTS_PER_MOVE = 1024
LONGEST_TEXT = 4000


class Tag(NamedTuple):
    verb: str
    """One of the system's verbs. Every spelling of a roll arrives as `roll`."""
    text: str = ""
    """What follows the verb, as typed."""
    label: str = ""
    """From `[roll=Label]`."""

    def spelt(self) -> str:
        """As someone would type it, without its secrecy."""
        label = f": {self.label}" if self.label else ""
        return f"[{self.verb} {self.text}{label}]"


class NewText(NamedTuple):
    text: str
    audience: Audience | None
    """None for the audience of the tag itself."""
    prose: bool = False
    """It is logged apart from names however short it is, so that it can be erased without them."""


class PastRoll(NamedTuple):
    """A roll fetched from the log, since the state forgets rolls that are closed."""

    move: Move
    audience: Audience
    rolls: tuple[Roll, ...]
    """Those that have this number. Empty if the roll is pending or was never opened."""
    facts: tuple[Fact, ...]
    """Of its tag: those before the dice, and then those after."""


@dataclass(slots=True)
class Scene:
    table: Table
    """The whole state, secrets too: check `sees` before showing any of it."""
    sender: Sender
    members: Mapping[int, TextId]
    """The names of today's players and GMs."""
    sees: Callable[[Audience], bool]
    sight_of: Callable[[int], Callable[[Audience], bool]]
    """What `sees` would be for another member."""
    lookup: Callable[[TextId], str]
    past: Callable[[int], PastRoll | None]
    first_text_id: TextId = 1
    new_texts: dict[TextId, NewText] = field(default_factory=dict)
    owed_only: bool = False
    """Only the offers that are owed will be used, so a component may save itself the others."""
    gms: Collection[int] = ()
    """Those of `members` who are GMs."""
    offers_for: int = 0
    """Only this character's offers will be used, so a component may save itself the others'."""
    only_card: int = 0
    """Only the card with this id will be used, so a component may save itself the others."""

    def spell(self, text: TextId) -> str:
        """Nothing, if it is erased or hidden from this member."""
        return self.new_texts[text].text if text in self.new_texts else self.lookup(text)

    def phrase(self, phrase: Phrase) -> str:
        return spell_out(phrase, self.spell)

    @property
    def next_text_id(self) -> TextId:
        return self.first_text_id + len(self.new_texts)

    def store_text(self, text: str, audience: Audience | None = None) -> TextId:
        """A new id for `text`, which is logged with the command."""
        if not text:
            return NO_TEXT
        if len(text) > LONGEST_TEXT:
            raise Refused(f"A name, label or note can be {LONGEST_TEXT:,} characters long at most.")
        if len(self.new_texts) == TEXTS_PER_MOVE:
            raise Refused(f"One action can hold {TEXTS_PER_MOVE:,} names and labels at most.")
        number = self.next_text_id
        self.new_texts[number] = NewText(text, audience)
        return number

    def store_name(self, text: str, audience: Audience | None = None) -> Name:
        return say(self.store_text(text, audience))

    def store_prose(self, text: str, audience: Audience) -> TextId:
        if number := self.store_text(text, audience):
            self.new_texts[number] = NewText(text, audience, prose=True)
        return number

    def trial(self, **changes: Any) -> "Scene":
        """A copy in which to try a tag, whose texts are then not logged."""
        return dataclasses.replace(self, new_texts=dict(self.new_texts), **changes)
