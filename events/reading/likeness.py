"""Tells when a post looks to one reader as it did to another, or as it did before the log moved."""

from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from events.game.reader import Reader
from events.markup import MENTION
from events.markup.links import PAGE_LINK
from events.projections.posts import Post
from events.store.memory import Memory
from events.view import GameView
from rules.audience import TABLE, Audience
from rules.table.rolls.voiding import VOIDED

Keys = tuple[tuple[Audience, bool], ...]

_encode = msgpack.Encoder().encode
_stamps = count()
_settings: Memory[Hashable, tuple[object, int]] = Memory(256)


class Clearance(NamedTuple):
    """The audience keys that decided what was shown of a post, each with whether it was held."""

    reader: Keys
    bystander: Keys

    def fits(self, view: GameView, thread: int) -> bool:
        sides = (view.reader, self.reader), (view.bystander(thread), self.bystander)
        return all(reader.sees(key) == held for reader, keys in sides for key, held in keys)


def setting_of(view: GameView) -> Hashable:
    """Changes with all that `see_post` reads of a view, but for the audience keys in a `Clearance`."""
    game, table, reader = view.state.game, view.state.table, view.reader
    if reader.since:
        return view.viewpoint
    inputs = replace(game, rolls=0, pending={}), table.characters, VOIDED.peek(table, TABLE)
    slot = view.site.settings.data, view.id, view.head.epoch
    latest = _settings.get(slot)
    # States share the parts that are unchanged, so this compares little but addresses.
    if latest is None or latest[0] != inputs:
        _settings.put(slot, latest := (inputs, next(_stamps)))
    return latest[1], reader.gm, reader.admitted


def fingerprint(post: Post) -> int:
    """Of all that the story holds of it. Python's hash of bytes is keyed with a secret of the process."""
    return hash(_encode(post))


def looks_further(post: Post) -> bool:
    """Its mentions, links to the wiki or pictures depend on more than its setting and its clearance."""
    return any(
        MENTION in html or PAGE_LINK in html or "<img " in html
        for passage in post.revision.passages.values()
        for html in passage.pieces
        if isinstance(html, str)
    )


class NotingView:
    """Its `view` answers as the one given does, and notes the keys that it is asked about."""

    def __init__(self, view: GameView, thread: int) -> None:
        self._readers = _NotingReader(view.reader), _NotingReader(view.bystander(thread))
        self.view = view.seen_by(self._readers[0], {thread: self._readers[1]})

    def take_clearance(self) -> Clearance:
        """Since it was last taken."""
        return Clearance(*(reader.take_keys() for reader in self._readers))


class _NotingReader(Reader):
    def __init__(self, reader: Reader) -> None:
        vars(self).update(vars(reader))
        self._reader, self._known = reader, {}
        self._keys: dict[Audience, bool] = {}

    def take_keys(self) -> Keys:
        keys, self._keys, self._known = self._keys, {}, {}
        return tuple(keys.items())

    def _holds(self, kind: str, number: int) -> bool:
        if kind in (TABLE, "post"):  # The setting decides these.
            return self._reader._holds(kind, number)
        key = f"{kind}:{number}"
        held = self._keys[key] = self._reader.sees(key)
        return held
