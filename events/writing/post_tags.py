"""Plans a post's tags in order. An edit keeps those that it has had, and a mob's tag becomes several."""

import dataclasses
import re
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache

from events import markup
from events.log.parts import TagId
from events.markup.draft import MOST_TAGS
from events.view import GameView
from events.writing.planning import Planner
from rules.moves import Sender
from rules.names import plain
from rules.refusal import Refused
from rules.scene import Tag
from rules.table.conflicts.untargeted import Untargeted
from rules.table.tags.mobs import ForEach, member_keys, mob_keys


class EarlierTags:
    """Every tag that a post has had, each of which an edit can keep once."""

    def __init__(self, tags: Iterable[tuple[TagId, str]] = (), typed: Callable[[], str] = str) -> None:
        """`typed` gives the text of the latest revision."""
        self._sources = dict(tags)
        self._typed = cache(lambda: _essence(typed()))
        self._left: dict[str, deque[TagId]] = {}
        for id, source in self._sources.items():
            self._left.setdefault(_essence(source), deque()).append(id)
        self._members: dict[str, list[str]] | None = None

    def take(self, source: str) -> TagId | None:
        same = self._left.get(_essence(source))
        return same.popleft() if same else None

    def take_copies(self, found: markup.FoundTag) -> dict[TagId, str]:
        """Those that a mob's tag became, whatever has happened to the mob since."""
        keys = mob_keys(found.source) if self._sources else set()
        if not keys or _essence(found.source) not in self._typed():
            return {}
        if self._members is None:
            self._members = {}
            for essence in self._left:
                for key in member_keys(essence):
                    self._members.setdefault(key, []).append(essence)
        taken = (self.take(essence) for key in keys for essence in self._members.get(key, ()))
        return {id: self._sources[id] for id in sorted(filter(None, taken))}


class PostTags:
    def __init__(self, view: GameView, draft: markup.Draft, earlier: EarlierTags) -> None:
        self._view, self._draft, self._earlier = view, draft, earlier
        # Taken first, so that a mob's tag gets none that is also written out in the post.
        self._kept = [earlier.take(found.source) for found in draft.tags]
        self._copies: list[list[markup.FoundTag]] = []
        self.planner = Planner(view)
        self.slots: list[TagId] = []

    @property
    def draft(self) -> markup.Draft:
        """With a tag for each of `slots`."""
        return markup.with_copies(self._draft, self._copies)

    def add(self, found: markup.FoundTag, sender: Sender) -> None:
        """Call it for each of the draft's tags."""
        kept = self._kept[len(self._copies)]
        self._copies.append([])
        if kept:
            self._fill(found, kept)
        elif copies := self._earlier.take_copies(found):
            for id, source in copies.items():
                self._fill(dataclasses.replace(found, source=source), id)
        else:
            try:
                self._plan(found, sender)
            except ForEach as each:
                self._require_room(len(each.copies))
                _require_traceable(found, each.copies)
                each.carry_out(lambda copy: self._add_copy(found, copy, sender), found.secrecy)

    def _add_copy(self, found: markup.FoundTag, tag: Tag, sender: Sender) -> None:
        source = found.with_secrecy(tag.spelt())
        # Read from its source, as an audit will read it.
        read = markup.read_tag(source, frozenset(self._view.system.verbs))
        copy = dataclasses.replace(found, tag=read.tag, source=read.source)
        if kept := self._earlier.take(copy.source):
            self._fill(copy, kept)
        else:
            self._plan(copy, sender)

    def _plan(self, found: markup.FoundTag, sender: Sender) -> None:
        system, index = self._view.system, len(self.slots)
        try:
            self.planner.add(index, found.source, sender, lambda scene: system.read(scene, found.tag))
        except Untargeted as refusal:
            raise refusal.with_fixes(found.tag, self.planner.phrase) from None
        self._fill(found, TagId(self._view.state.size, index))

    def _fill(self, found: markup.FoundTag, id: TagId) -> None:
        self._require_room(1)
        self._copies[-1].append(found)
        self.slots.append(id)

    def _require_room(self, more: int) -> None:
        if len(self.slots) + more > MOST_TAGS:
            raise Refused(
                f"A post can hold {MOST_TAGS} tags at most, and a tag for a mob counts once for each copy."
            )


def _require_traceable(found: markup.FoundTag, copies: Iterable[Tag]) -> None:
    """An audit, and the author's browser, hold each copy to the tag as it was typed."""
    keys, plain_form = mob_keys(found.source), found.tag.spelt()
    if found.source.count("[") != 1 and keys == mob_keys(found.with_secrecy(plain_form)):
        raise Refused("A tag for a mob is written in plain square brackets, with no others inside it.")
    if not all(keys & member_keys(found.with_secrecy(copy.spelt())) for copy in copies):
        if keys != mob_keys(found.with_secrecy(plain_form)):
            raise Refused("A tag for a mob has to be in its plain form.", plain_form)
        raise Refused("This tag can't be used for a whole mob. Write a tag for each copy.")


def _essence(source: str) -> str:
    """What is left of a tag when case and spacing are ignored."""
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(plain(source).casefold().split()))
