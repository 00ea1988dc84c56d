"""The reply box: its text, who it can speak as and whisper to, and the sheet and offers beside it."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from events import markup
from events.game.reader import Reader
from events.markup import TagError
from events.reading.at_hand import at_hand
from events.reading.posts import SeenPost
from events.reading.stamps import scene_stamp
from events.store.memory import Memory
from events.view import GameView
from events.writing.clashes import Clash
from events.writing.drafts import Voice
from events.writing.npcs import recent_npcs
from forum.play.drafts.drafts import LONGEST_VOICE, new_key
from forum.play.posts.offers import SortedOffers, sort_offers
from forum.play.posts.preview import Preview
from rules.audience import TABLE, key
from rules.refusal import Refused
from rules.table.characters.fallen import fallen_npcs
from rules.views import Sheet

NPC = "npc:"
"""Before a passing NPC's name, in a voice. Alone, it stands for the one that is typed beside the menu."""
_FITS_IN_A_WHISPER = re.compile(r"[\w'’. -]+")

_fallen: Memory[Hashable, set[int]] = Memory(10_000, lambda down: 10 + len(down))


@dataclass
class Composer:
    view: GameView
    thread: int
    text: str = ""
    asked_voice: str = ""
    key: str = field(default_factory=new_key)
    known: int | None = None
    """How many posts the thread had when the writer last saw it."""
    saved: str = ""
    """The version of the draft on the server."""
    overtaken_by: int = 0
    """A post of the writer's own, made since `text` was begun."""
    merged: bool = False
    """`text` has two devices' versions in it."""
    added: str = ""
    """The end of `text`, where a link has put a quotation or a tag there."""
    unsaved: bool = False
    editing: SeenPost | None = None
    version: str = ""
    """Of the post that the edit began from."""
    missed: Sequence[SeenPost] = ()
    preview: Preview | None = None
    refusal: Refused | None = None
    witnessed: bool = False

    @cached_property
    def speakers(self) -> list[int]:
        reader = self.view.reader
        mine = (reader.member, 0) if reader.gm else (reader.member,)
        characters = self.view.state.table.characters.values()
        return [c.id for c in characters if c.player in mine and c.status != "retired"]

    @cached_property
    def fallen(self) -> list[int]:
        """The speakers who are left out of `voices`. A draft that is written as one keeps its voice."""
        if not self.view.reader.gm:
            return []
        down = _fallen.recall(scene_stamp(self.view), lambda: fallen_npcs(self.view.scene()))
        return [speaker for speaker in self.speakers if speaker in down and str(speaker) != self.asked_voice]

    @cached_property
    def voices(self) -> dict[str, str]:
        """The first is the usual one."""
        fallen = set(self.fallen)
        voices = {"narrator": "Narrator"} if self.view.reader.gm else {}
        voices |= {
            str(speaker): self.view.character_name(speaker)
            for speaker in self.speakers
            if speaker not in fallen
        }
        if self.view.reader.gm and not self.editing:
            voices |= {NPC + name: f"{name} (passing)" for name in recent_npcs(self.view)}
            voices[NPC] = "A passing NPC…"
        return voices | {"self": f"{self.view.member_name(self.view.reader.member)} (yourself)"}

    @cached_property
    def voice(self) -> str:
        if self.asked_voice in self.voices:
            return self.asked_voice
        return NPC if self.asked_voice.startswith(NPC) and NPC in self.voices else next(iter(self.voices))

    @cached_property
    def stamp(self) -> Hashable:
        """Of all that its offers, its sheet and its listeners are made from."""
        return scene_stamp(self.view), self.thread, self.voice, bool(self.editing)

    @property
    def new_npc(self) -> str:
        return self.asked_voice.removeprefix(NPC) if self.voice == NPC else ""

    @property
    def speaker(self) -> int:
        return voice_named(self.voice).character

    @cached_property
    def menu(self) -> SortedOffers:
        if not self.view.reader.plays:
            return SortedOffers([], [], [], [], {})
        return sort_offers(at_hand(self.view), self.thread, self.speaker, self.speakers)

    @property
    def sheet(self) -> Sheet | None:
        if not self.speaker:
            return None
        return self.view.system.sheet(at_hand(self.view).scene(), self.speaker)

    @cached_property
    def listeners(self) -> tuple[tuple[str, str], ...]:
        """Whom a whisper can go to besides the GMs: each name as the tag takes it, and as it is offered."""
        view, state = self.view, self.view.state
        everyone = view.thread(self.thread).readers == TABLE
        others = {
            seat.id: view.member_name(seat.id)
            for seat in state.game.members.values()
            if seat.role in ("player", "spectator") and seat.id != view.reader.member
            if everyone or Reader(state, seat.id).sees(key("thread", self.thread))
        }
        cast = [c for c in state.table.characters.values() if c.player in others and c.status != "retired"]
        choices = []
        for character in cast:
            name, player = view.character_name(character.id), others[character.player]
            choices.append(
                (name if _FITS_IN_A_WHISPER.fullmatch(name) else f"@{player}", f"{name} ({player})")
            )
        playing = {character.player for character in cast}
        return (*choices, *((f"@{name}", name) for member, name in others.items() if member not in playing))

    @property
    def clash(self) -> Clash | None:
        return self.refusal if isinstance(self.refusal, Clash) else None

    @property
    def culprit(self) -> str:
        """The tag that was refused."""
        return self.text[self.refusal.start : self.refusal.end] if isinstance(self.refusal, TagError) else ""


def can_reply(view: GameView, thread: int) -> bool:
    closed = view.thread(thread).closed and not view.reader.gm
    return view.reader.plays and not (closed or view.state.game.options.archived)


def voice_named(name: str, new_npc: str = "") -> Voice:
    """From one of `Composer.voices`."""
    if name.startswith(NPC):
        return Voice(npc=markup.clean(name.removeprefix(NPC) or new_npc)[: LONGEST_VOICE - len(NPC)])
    return Voice(int(name[:9])) if name.isdecimal() else Voice(narrator=name == "narrator")


def name_of(voice: Voice) -> str:
    if voice.npc is not None:
        return NPC + voice.npc
    return "narrator" if voice.narrator else str(voice.character or "self")


def joined(text: str, more: str) -> str:
    return "\n\n".join(filter(None, [text.rstrip(), more])) if more else text
