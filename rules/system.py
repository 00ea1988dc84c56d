"""A rule system: a list of components."""

import dataclasses
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from typing import Any

from typing_extensions import TypeVar

from rules.component import Component, KeyHolder, Reaction
from rules.moves import Command, Fact
from rules.offer import Offer
from rules.refusal import Refused, Unknown
from rules.scene import Scene, Tag
from rules.state import Table
from rules.table.sheets.layout import SheetRules
from rules.table.sheets.state import sheet_audience, with_unapproved_sheet
from rules.table.tags.menu import Menu, refusal_of
from rules.table.tags.mobs import MOST_COPIES, ForEach, NotOne
from rules.table.tags.reader import read
from rules.table.turns.wait import Wait
from rules.texts import TextId, texts_in
from rules.views import Card, Fighter, Sheet

C = TypeVar("C")


class System:
    def __init__(self, key: str, name: str, blurb: str, revision: int, *components: Component) -> None:
        """`revision` goes up whenever a fix changes what some command or dice lead to."""
        self.key, self.name, self.blurb, self.revision = key, name, blurb, revision
        self.components = components
        self.offering = components[::-1]
        """In the order of their offers. The system's own come first, since it lists them last."""
        self.start = Table(self, {})
        self.partitions = [partition for each in components for partition in each.partitions]
        self.verbs = {verb: reads for each in components for verb, reads in each.verbs.items()}
        self._spare_verbs = {verb: reads for each in components for verb, reads in each.spare_verbs.items()}
        self.forms = {name: form for each in components for name, form in each.forms.items()}
        self.keys = {kind: holds for each in components for kind, holds in each.keys.items()}
        self.reasons = {term: words for each in components for term, words in each.reasons.items()}
        self.gains = {term for each in components for term in each.gains}
        self.reactions: dict[type[Fact], list[Reaction]] = {}
        for kind, reaction in (pair for each in components for pair in each.reactions):
            self.reactions.setdefault(kind, []).append(reaction)
        self._by_class: dict[type, Any] = {kind: each for each in components for kind in type(each).__mro__}

    def component(self, kind: type[C]) -> C:
        found: C = self._by_class[kind]
        return found

    def uses(self, kind: type[Component]) -> bool:
        return kind in self._by_class

    @property
    def folders(self) -> set[str]:
        """The packages in which its components, and those that they extend, are defined."""
        return {
            kind.__module__.rpartition(".")[0] for kind in self._by_class if kind not in Component.__mro__
        }

    def read(self, scene: Scene, tag: Tag) -> Command:
        """May raise `ForEach`."""
        try:
            return self._read(scene, tag)
        except NotOne as refusal:
            copies = refusal.mob.copies(tag)[:MOST_COPIES]
            fixes = [*islice(filter(partial(self.accepts, scene), copies), 3)] or copies[:1]
            raise Refused(refusal.message, *(fix.spelt() for fix in fixes)) from None

    def _read(self, scene: Scene, tag: Tag) -> Command:
        try:
            return read(scene, tag, self.verbs[tag.verb])
        except ForEach:
            raise
        except Refused as refusal:
            try:
                if (spare := self._spare_verbs.get(tag.verb)) and (command := read(scene, tag, spare)):
                    return command
            except Unknown as too:
                if isinstance(refusal, Unknown):
                    both = f"{too.message} The tag's other use doesn't fit either: {refusal.message}"
                    raise Unknown(both, *too.fixes, *refusal.fixes) from None
            raise

    def accepts(self, scene: Scene, tag: Tag) -> bool:
        try:
            return tag.verb in self.verbs and not refusal_of(scene, self._read(scene.trial(), tag))
        except Refused:
            return False

    def opens(self, table: Table, kind: str, number: int, holder: KeyHolder) -> bool:
        return kind in self.keys and self.keys[kind](table, number, holder)

    def offers(self, scene: Scene) -> Iterator[Offer]:
        menu = Menu(scene)
        return (offer for each in self.offering for offer in each.offers(menu))

    def waits(self, table: Table) -> Iterator[Wait]:
        return (wait for each in self.components for wait in each.waits(table))

    def card_ids(self, table: Table) -> set[int]:
        return {number for each in self.components for number in each.card_ids(table)}

    def cards(self, scene: Scene) -> list[Card]:
        cards = (card for each in self.components for card in each.cards(scene))
        return sorted(cards, key=lambda card: card.id)

    def fighters(self, scene: Scene, thread: int, characters: Collection[int]) -> dict[int, Fighter]:
        """Each as a running card in the thread has them, or as one would."""
        cards = (card for card in self.cards(scene) if card.thread == thread and not card.over)
        carded = {each.character: each for card in cards for side in card.sides for each in side.fighters}

        def idle(character: int) -> Fighter:
            shown = filter(None, (each.fighter(scene, character) for each in self.components))
            return next(shown, Fighter(character, scene.phrase(scene.table.name(character))))

        return {character: carded.get(character) or idle(character) for character in characters}

    def sheet(self, scene: Scene, character: int) -> Sheet:
        if character not in scene.table.characters or not scene.sees(sheet_audience(character)):
            return Sheet("This sheet is hidden.")
        scene, sheet = (
            dataclasses.replace(scene, table=with_unapproved_sheet(scene.table, character)),
            Sheet(),
        )
        for each in self.components:
            sheet = each.on_sheet(scene, character, sheet)
        return sheet.spelled(self.component(SheetRules).spelling(scene, character).phrase)

    def headings(self, table: Table) -> set[TextId]:
        return {text for each in self.components for name in each.headings(table) for text in texts_in(name)}

    def live_names(self, table: Table, gone: Collection[int] = ()) -> set[TextId]:
        return {
            text
            for each in self.components
            for name in each.live_names(table, gone)
            for text in texts_in(name)
        }
