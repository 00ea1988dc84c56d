"""The reply box: its text, who it can speak as, and the actions that are legal now."""

from dataclasses import dataclass, field

from events.markup import TagError
from events.visit import Visit
from events.writing.drafts import Voice
from forum.posts.preview import Preview
from rules.refusal import Refused
from rules.views import Offer


@dataclass
class Composer:
    thread: int
    text: str
    voice: str = ""
    voices: dict[str, str] = field(default_factory=dict)
    offers: list[Offer] = field(default_factory=list)
    preview: Preview | None = None
    refusal: Refused | None = None

    @property
    def culprit(self) -> str:
        """The tag that was refused."""
        return self.text[self.refusal.start : self.refusal.end] if isinstance(self.refusal, TagError) else ""

    def fixed(self, fix: str) -> str:
        """The text with `fix` in place of the tag that was refused."""
        assert isinstance(self.refusal, TagError)
        return self.text[: self.refusal.start] + fix + self.text[self.refusal.end :]


def blank_composer(visit: Visit, thread: int, text: str = "") -> Composer | None:
    """None for someone who can't post here. A player speaks as their character by default."""
    reader = visit.reader
    if (
        not reader.plays
        or visit.state.game.options.archived
        or (visit.thread(thread).closed and not reader.gm)
    ):
        return None
    mine = (reader.member, 0) if reader.gm else (reader.member,)
    characters = [
        c for c in visit.state.table.characters.values() if c.player in mine and c.status != "retired"
    ]
    voices = {"narrator": "Narrator"} if reader.gm else {}
    voices |= {str(character.id): visit.character_name(character.id) for character in characters}
    voices["self"] = f"{visit.member_name(reader.member)} (yourself)"
    offers = [
        o for o in visit.system.offers(visit.scene(visit.call(thread=thread))) if o.thread in (0, thread)
    ]
    return Composer(thread, text, next(iter(voices)), voices, offers)


def voice_named(name: str) -> Voice:
    """From one of `Composer.voices`."""
    return Voice(int(name[:9])) if name.isdecimal() else Voice(narrator=name == "narrator")
