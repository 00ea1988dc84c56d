"""One account's look at one game, from a single consistent view of the database."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from typing import Any

import sqlalchemy as sa

from events.errors import Forbidden, Missing
from events.game.reader import Reader, as_written_at
from events.game.state import Member, Thread
from events.projections.builds import Build, Projection, read_head_and_builds
from events.projections.catch_up import catch_up
from events.site import Site
from events.store.log import Head, read_head
from events.store.rolls import past_roll
from events.store.texts import TextStore
from rules.audience import Audience, key
from rules.freeform.presets.preset import has_preset, preset_of
from rules.moves import Sender
from rules.refusal import Refused
from rules.scene import Scene
from rules.state import Character, Table
from rules.table.turns.clocks import CardNouns
from rules.texts import Phrase, TextId, spell_out, texts_in

DEADLINE = "Deadline"
"""Heads a post that the site makes. The log has it under a GM, whose authority it borrows."""


class GameView:
    def __init__(
        self, site: Site, con: sa.Connection, head: Head, builds: dict[str, Build], account: str
    ) -> None:
        """`account` is empty for a guest."""
        self.site, self.con, self.head, self.builds, self.account = site, con, head, builds, account
        self.id = head.id
        self.system = head.codec.system
        self.state = site.states.current(con, head)
        self.texts = TextStore(con, head, site.texts)
        seat = self.state.game.member_of(account)
        self.reader = Reader(self.state, seat.id if seat else 0)
        self.time = int(time.time())
        self._bystanders: dict[int, Reader] = {}

    @property
    def viewpoint(self) -> Hashable:
        """Two views with the same one see the same of the log, so what one drew of it will do for both."""
        return self.id, self.head.epoch, self.head.tree.last, self.reader.identity

    def build(self, projection: Projection) -> int:
        return self.builds[projection.name].id

    def spell(self, text_id: TextId) -> str:
        """The text, or nothing if it is erased or not for this reader."""
        found = self.texts.get(text_id) if text_id else None
        return found[0] if found and self.reader.reads(text_id, found[1]) else ""

    def phrase(self, phrase: Phrase) -> str:
        return spell_out(phrase, self.spell)

    @property
    def name(self) -> str:
        return self.spell(self.state.game.options.name) or "Unnamed game"

    @property
    def rules_name(self) -> str:
        """Its preset's title, or else its system's name."""
        return self.phrase(preset_of(self.state.table).title).strip("…") or self.system.name

    @property
    def rules_page(self) -> str:
        """The page of the manual that says how the game plays."""
        return "presets" if has_preset(self.state.table) else self.system.key

    def member_name(self, member: int) -> str:
        seat = self.state.game.members.get(member)
        return (seat and self.spell(seat.name)) or "A former member"

    def author_name(self, member: int) -> str:
        """Where a projection has 0 for what the site did when a deadline passed."""
        return self.member_name(member) if member else DEADLINE

    def character_name(self, character: int) -> str:
        found = self.state.table.characters.get(character)
        if found and not self.reader.sees(found.known_to):
            return "Someone"
        return (found and self.spell(found.name)) or "A forgotten character"

    @property
    def characters(self) -> dict[int, Character]:
        """Those of whom the reader knows."""
        return {n: each for n, each in self.state.table.characters.items() if self.reader.sees(each.known_to)}

    def portrait(self, character: int) -> int:
        """Its picture's number, or 0."""
        picture = self.state.game.portraits.get(character, 0)
        return (
            picture
            if picture
            and self.reader.sees(as_written_at(picture, self.state.table.characters[character].known_to))
            else 0
        )

    def title(self, thread: Thread) -> str:
        return self.spell(thread.title) or "Untitled thread"

    def thread(self, number: int) -> Thread:
        thread = self.state.game.threads.get(number)
        if thread is None or not self.reader.sees(key("thread", number)):
            raise Missing
        return thread

    def is_shut_out_of(self, thread: int) -> bool:
        """Only GMs take part in a closed thread."""
        return self.state.game.threads[thread].closed and not self.reader.gm

    def bystander(self, thread: int) -> Reader:
        """Someone who reads `thread` and is in on no other secret."""
        if thread not in self._bystanders:
            self._bystanders[thread] = Reader.onlooker(self.state, thread)
        return self._bystanders[thread]

    def seen_by(self, reader: Reader, bystanders: dict[int, Reader] | None = None) -> "GameView":
        """The same moment through other eyes."""
        other = copy(self)
        other.reader, other._bystanders = reader, bystanders or self._bystanders
        return other

    @property
    def card_noun(self) -> str:
        """What the system calls a conflict."""
        return self.system.component(CardNouns).noun

    def sender(self, **details: Any) -> Sender:
        return Sender(self.reader.member, self.reader.gm, time=self.time, **details)

    def scene(self, sender: Sender | None = None, table: Table | None = None) -> Scene:
        game = self.state.game
        members = {m.id: m.name for m in game.members.values() if m.role in ("gm", "player")}
        past = partial(past_roll, self.con, self.head, game.rolls)
        table = self.state.table if table is None else table
        sender = sender or self.sender()
        return Scene(table, sender, members, self.reader.sees, self._sight_of, self.spell, past, gms=game.gms)

    def _sight_of(self, member: int) -> Callable[[Audience], bool]:
        return Reader(self.state, member).sees

    def preload_names(self, text_ids: Iterable[TextId] = ()) -> None:
        """Fetches the names of the game, its members and its characters, and `text_ids`, with one query."""
        game = self.state.game
        named: list[Member | Character] = [*game.members.values(), *self.state.table.characters.values()]
        own = game.options.name, game.options.about, *texts_in(preset_of(self.state.table).title)
        self.texts.preload([*text_ids, *own, *(each.name for each in named)])

    def require_admitted(self) -> None:
        if not self.reader.admitted:
            raise Missing

    def require_gm(self) -> None:
        self.require_admitted()
        if not self.reader.gm:
            raise Forbidden("Only a GM of this game can do that.")

    def require_player(self) -> None:
        """A player or a GM, in a game that is still being played."""
        self.require_admitted()
        if not self.reader.plays:
            raise Forbidden("Only this game's players and GMs can do that.")
        if self.state.game.options.archived:
            raise Refused("This game is archived. A GM can reopen it in the game's settings.")


@contextmanager
def open_view(site: Site, game: str, account: str, *projections: Projection) -> Iterator[GameView]:
    """A view in which `projections` are up to date. Raises `Missing` if the game isn't theirs to read."""
    needed = None
    while True:
        with site.database.read() as con:
            head, builds = read_head_and_builds(con, game) if projections else (read_head(con, game), {})
            view = GameView(site, con, head, builds, account)
            view.require_admitted()
            needed = needed or head.tree.size
            if all(p.serves(view.builds.get(p.name), needed) for p in projections):
                yield view
                return
        catch_up(site, game, projections)
