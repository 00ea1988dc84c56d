"""Tells when a post looks to one reader as it did to another, or as it did before the log moved.

It does if its row, the `setting_stamp` and its `further_stamp` are the same, and its clearance fits.
"""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec import msgpack

from events.game.reader import Reader
from events.markup import MENTION
from events.markup.links import PAGE_LINK
from events.projections.posts import Post
from events.reading.stamps import names_stamp
from events.view import GameView
from rules.audience import TABLE, Audience

Keys = tuple[tuple[Audience, bool], ...]

_encode = msgpack.Encoder().encode


class Clearance(NamedTuple):
    """The audience keys that decided what was shown of a post, each with whether it was held."""

    reader: Keys
    bystander: Keys

    def fits(self, view: GameView, thread: int) -> bool:
        sides = (view.reader, self.reader), (view.bystander(thread), self.bystander)
        return all(reader.sees(key) == held for reader, keys in sides for key, held in keys)


def fingerprint(post: Post) -> int:
    """Of all that the story holds of it. Python's hash of bytes is keyed with a secret of the process."""
    return hash(_encode(post))


def further_stamp(view: GameView, post: Post) -> Hashable:
    """None where the setting and a clearance decide all, as they do without pictures, mentions and links."""
    pieces = (piece for passage in post.revision.passages.values() for piece in passage.pieces)
    html = "".join([piece for piece in pieces if isinstance(piece, str)])
    if "<img " in html:
        return view.viewpoint
    return names_stamp(view) if MENTION in html or PAGE_LINK in html else None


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
