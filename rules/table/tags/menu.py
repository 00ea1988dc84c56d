"""What offers are built from: the characters within one member's reach, spelled for tags."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from rules.audience import Audience
from rules.decision import Decision
from rules.moves import Command
from rules.offer import Ask, Offer
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.characters.authority import plays
from rules.table.maps.state import MAPS, thread_readers
from rules.table.tags.mobs import mobs
from rules.table.tags.reader import typed, typed_character
from rules.texts import Phrase


class Menu:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.table, self.gm = scene, scene.table, scene.sender.gm
        self.owed_only = scene.owed_only
        active = scene.table.active()
        self.own = [character.id for character in active if plays(scene.sender, character)]
        """The member's own characters; for a GM, the NPCs too."""
        self.controlled = [character.id for character in active] if self.gm else self.own

    def known(self) -> list[int]:
        """The characters in play of whom the member knows."""
        return [character.id for character in self.table.active() if self.scene.sees(character.known_to)]

    def wanted(self, characters: Iterable[int]) -> Iterator[int]:
        """Those of `characters` whose offers will be used."""
        return (one for one in characters if self.scene.offers_for in (0, one))

    def mobs_among(self, characters: Iterable[int]) -> dict[tuple[int, ...], str]:
        """The NPCs among `characters`, by mob."""
        cast = (self.table.characters[one] for one in characters)
        return mobs({one.id: self.scene.spell(one.name) for one in cast if not one.player})

    @cached_property
    def nested_mobs(self) -> set[str]:
        """The names of mobs of which a member was copied into a mob: Goblin, where there is a Goblin 1 2."""
        stems = self.mobs_among(one.id for one in self.table.active()).values()
        return set(mobs(dict(enumerate(stems))).values())

    def answers_for(self, character: int, audience: Audience) -> bool:
        """In something that only `audience` knows of. A GM answers for a player who is outside it."""
        player = self.table.characters[character].player
        return character in self.own or (self.gm and not self.scene.sight_of(player)(audience))

    def in_sight(self, thread: int, character: int, foes: Sequence[int]) -> Sequence[int]:
        """The foes at whom to suggest that `character` aims: those who show on the thread's map.

        With none there, it is all of them, unless `character` stands on a map that has fog. Only what every
        reader of the map sees counts, so a foe in the fog can't be told from one who was never placed.
        """
        held = MAPS.peek(self.table, thread_readers(thread))
        if not held.shown or not self.scene.sees(thread_readers(thread)):
            return foes
        laid = held.maps[held.shown]
        shown = [foe for foe in foes if foe in laid.tokens]
        return shown if shown or (laid.fog and character in laid.tokens) else foes

    def voices(self, character: int) -> bool:
        """A GM has dozens of characters, so only these get a button for each of their rolls."""
        sender = self.scene.sender
        return character == sender.speaker or self.table.characters[character].player == sender.member

    def typed(self, name: Phrase) -> str:
        """A trait's name as a tag should hold it."""
        return typed(self.scene.phrase(name))

    def name(self, character: int) -> str:
        """A character's name as a tag should hold it."""
        return typed_character(self.scene, character)

    def who(self, label: str, characters: Iterable[int], joiner: str = "") -> Ask:
        among = tuple(characters)
        return Ask("NAME", label, lambda: map(self.name, among), joiner)

    def side(self, label: str, characters: Iterable[int]) -> Ask:
        """Any number of them. A mob that is wholly among them is one choice too."""
        among = tuple(characters)

        def choices() -> Iterator[str]:
            for members, stem in self.mobs_among(self.known()).items():
                if members[1:] and set(members) <= set(among):
                    yield f"mob {typed(stem)}"
            yield from map(self.name, among)

        return Ask("NAME", label, choices, ", ")

    def other_than(self, label: str, character: int, joiner: str = "") -> Ask:
        return Ask(
            "NAME", label, lambda: (self.name(one) for one in self.known() if one != character), joiner
        )

    def refusal(self, command: Command) -> Phrase:
        """Why the rules won't accept `command` now, or nothing."""
        return refusal_of(self.scene, command)

    def allows(self, command: Command) -> bool:
        """For an offer whose conditions are best not repeated."""
        return not self.refusal(command)

    def offer(
        self, group: Phrase, label: Phrase, verb: str, *parameters: str | Ask, does: str, **rest: Any
    ) -> Offer:
        """`parameters` are spelled already."""
        return Offer(self.scene.phrase(group), self.scene.phrase(label), verb, parameters, does=does, **rest)

    def act(
        self,
        character: int,
        group: Phrase,
        label: Phrase,
        verb: str,
        *parameters: str | Ask,
        does: str,
        **rest: Any,
    ) -> Offer:
        """An offer whose tag names its actor."""
        return self.offer(
            group,
            label,
            verb,
            *parameters,
            actor=self.name(character),
            character=character,
            does=does,
            **rest,
        )


def refusal_of(scene: Scene, command: Command) -> Phrase:
    decision = Decision(scene.table, scene.sender)
    try:
        command.plan(decision)
        decision.react()
    except Refused as refusal:
        return refusal.message
    return ""
