"""Fetches names and labels from the log. A text's id says which event holds it."""

from collections.abc import Iterable

import sqlalchemy as sa
from msgspec import json
from sqlalchemy import bindparam as given

from events.log.parts import Texts, position_of
from events.store.log import Head
from events.store.memory import Memory
from events.store.queries import Query
from events.store.tables import parts
from rules.audience import Audience
from rules.texts import TextId

Spellings = dict[TextId, tuple[str, Audience]]
TextMemory = Memory[tuple[str, int, int], Spellings]

_TEXTS = Query(
    sa.select(parts.c.position, parts.c.data).where(
        parts.c.game == given("game"),
        parts.c.position.in_(given("at", expanding=True)),
        parts.c.kind == "words",
        parts.c.data.is_not(None),
    )
)
_decode = json.Decoder(Texts).decode


def text_memory() -> TextMemory:
    """Counted in characters, since one event can hold a whole post. 500 games in play use 2.7 million."""
    return Memory(4_000_000, lambda found: 400 + sum(100 + len(text) for text, _ in found.values()))


class TextStore:
    def __init__(self, con: sa.Connection, head: Head, memory: TextMemory) -> None:
        self._con, self._head, self._memory = con, head, memory

    def get(self, text_id: TextId) -> tuple[str, Audience] | None:
        """The text and its audience, unless it is erased."""
        position = position_of(text_id)
        found = self._memory.get((self._head.id, self._head.epoch, position))
        if found is None:
            found = self._fetch([position]).get(position, {})
        return found.get(text_id)

    def preload(self, text_ids: Iterable[TextId]) -> None:
        """Fetches with one query what `get` would fetch with many."""
        game, epoch = self._head.id, self._head.epoch
        positions = {position_of(text_id) for text_id in text_ids}
        if missing := [at for at in positions if self._memory.get((game, epoch, at)) is None]:
            self._fetch(missing)

    def _fetch(self, positions: list[int]) -> dict[int, Spellings]:
        # An event past the head may yet be rolled back, and its position used again.
        found: dict[int, Spellings] = {at: {} for at in positions if at < self._head.tree.size}
        for position, data in _TEXTS.all(self._con, {"game": self._head.id, "at": list(found)}):
            part = _decode(data)
            found[position].update({text_id: (text, part.to) for text_id, text in part.texts.items()})
        for position, spellings in found.items():
            self._memory.put((self._head.id, self._head.epoch, position), spellings)
        return found
