"""Logs the pictures that came with a file, each once, and counts those that can't be had."""

from collections.abc import Callable
from dataclasses import replace

from events.imports.bundle import Bundle
from events.imports.history import digest
from events.transcripts import OldPicture
from events.writing.pictures import Encoded, add_picture
from events.writing.writer import Actor, written_at
from rules.names import quoted
from rules.refusal import Refused
from rules.wording import counted

Encoder = Callable[[bytes], Encoded]
MOST_NAMED = 5


class PictureImporter:
    def __init__(
        self, actor: Actor, begun: int, bundle: Bundle, encode: Encoder, before_each: Callable[[], None]
    ) -> None:
        self._actor, self._begun, self._bundle = actor, begun, bundle
        self._encode, self._before_each = encode, before_each
        self._missing = 0
        self._refused: dict[str, str] = {}

    def find(self, picture: OldPicture) -> int:
        """Its number in the game, or 0."""
        if (entry := self._bundle.entry_for(picture.path)) is None:
            self._missing += 1
            return 0
        if entry.filename in self._refused:
            return 0
        key = f"import-{self._begun}-{digest(self._actor.game, entry.filename).hex()}"
        actor = replace(self._actor, key=key)
        with actor.site.database.read() as con:
            if number := written_at(con, actor.game, actor.account, key):
                return number
        self._before_each()
        try:
            return add_picture(actor, self._encode(self._bundle.read(entry)))
        except Refused as refusal:
            self._refused[entry.filename] = f"{quoted(picture.name)} was left out. {refusal.message}"
            return 0

    def warnings(self) -> list[str]:
        found = list(self._refused.values())[:MOST_NAMED]
        if more := len(self._refused) - len(found):
            found.append(f"{counted(more, 'more picture')} couldn't be used.")
        return [*found, *missing_pictures(self._missing)]


def missing_pictures(count: int) -> list[str]:
    return [f"No file came for {counted(count, 'picture')}, so only the name is kept."] if count else []
