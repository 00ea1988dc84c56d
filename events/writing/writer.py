"""The one transaction that appends to a log: lock the head, load the state, decide, append, project."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Concatenate, ParamSpec

import sqlalchemy as sa
from msgspec import json
from sqlalchemy import bindparam as given

from events.errors import KeyReused
from events.game.layout import shape_of
from events.game.protocol import Result
from events.game.replay import Replayed, replay
from events.log.event import Event, EventType, store
from events.log.merkle import Tree
from events.log.parts import Part, Texts, first_text_id
from events.projections.builds import Batch, live_builds, save_rows
from events.projections.catch_up import catch_up
from events.projections.story import STORY
from events.site import Site
from events.store.database import insert
from events.store.log import Appended, Head, insert_events, read_head
from events.store.queries import Query
from events.store.states import SNAPSHOT_EVERY, save_snapshots
from events.store.tables import games, requests
from events.view import GameView
from rules.audience import Audience
from rules.table.turns.overdue import deadlines
from rules.texts import NO_TEXT, TextId

logger = logging.getLogger(__name__)
A = ParamSpec("A")

_GIVEN = "key:"
_MOVED: dict[str, object] = {name: given(name) for name in ("epoch", "due", *Tree._fields)}
_MOVE_HEAD = Query(games.update().where(games.c.id == given("game")).values(_MOVED))
_REPEATED = Query(
    sa.select(requests.c.digest, requests.c.position).where(
        *(requests.c[name] == given(name) for name in ("game", "account", "key"))
    )
)


class Writer(GameView):
    """A view that holds the game's head. `state` follows its appends, but `reader` doesn't."""

    def __init__(self, site: Site, con: sa.Connection, game: str, account: str) -> None:
        head = read_head(con, game, lock=True)
        super().__init__(site, con, head, live_builds(con, game), account)
        self._tree, self._epoch = head.tree, head.epoch
        self._appended: list[Appended] = []
        self._steps: list[Replayed] = []
        self._new_texts: list[Part] = []
        self.after_append: list[Callable[[], object]] = []
        """Run in the same transaction, once the new events are in the database."""

    @property
    def position(self) -> int:
        """Of the next event."""
        return self._tree.size

    def store_text(self, text: str, to: Audience) -> TextId:
        """A name or title, which the next event logs in a part of its own."""
        if not text:
            return NO_TEXT
        text_id = first_text_id(self.position) + len(self._new_texts)
        self._new_texts.append(Texts(to, {text_id: text}))
        return text_id

    def append(self, kind: EventType, *parts: Part) -> Event:
        if not shape_of(kind, not self.position, tuple(map(type, [*parts, *self._new_texts]))):
            raise ValueError(f"a {kind} can't have these parts")
        stored = store(self.id, self.position, self.time, kind, self._tree.last, [*parts, *self._new_texts])
        # Going on from the stored bytes proves that they can be read, and leaves what a replay would.
        step = replay(self.state, self.head.codec.event(self.position, stored))
        self._tree, hashes = self._tree.add(step.event.leaf)
        self._appended.append(Appended(step.event, stored, hashes))
        self._steps.append(step)
        self.state, self._new_texts = step.after, []
        return step.event

    def forget(self) -> None:
        """Makes every process drop what it remembers of this game."""
        self._epoch += 1

    def flush(self) -> Head | None:
        """Writes what was appended, and gives the new head."""
        if not self._appended:
            return None
        insert_events(self.con, self.id, self._appended)
        for action in self.after_append:
            action()
        due = min((deadline.time for deadline in deadlines(self.state.table)), default=None)
        _MOVE_HEAD.change(
            self.con, {"game": self.id, "epoch": self._epoch, "due": due, **self._tree._asdict()}
        )
        save_snapshots(
            self.con, self.id, [s.after for s in self._steps if s.after.size % SNAPSHOT_EVERY == 0]
        )
        head = self.head._replace(tree=self._tree, epoch=self._epoch)
        build = self.builds[STORY.name]
        try:
            rows = STORY.project(Batch(self.con, head, build.id, self._steps, {}))
        except sa.exc.DBAPIError:
            raise
        except Exception:
            # Undoing dice that have fallen would be a free reroll. The story is left behind instead.
            if not any(appended.event.one(Result) for appended in self._appended):
                raise
            logger.exception("The story of game %s can't show event %d.", self.id, self.position - 1)
        else:
            save_rows(self.con, build, rows, size=self.position)
        return head


@dataclass(frozen=True)
class Actor:
    """An account about to write in a game. The same `key` with the same content writes only once."""

    site: Site
    game: str
    account: str
    key: str = ""
    alongside: Callable[[Writer], None] | None = None
    """A change outside the log, which commits with the write or not at all. It comes before any dice."""

    def write(self, content: object, decide: Callable[[Writer], None], also: Sequence[str] = ()) -> int:
        """Gives the position of the first event that `decide` appended, now or the first time.

        `also` are further idempotency keys.
        """
        keys = [_GIVEN + self.key, *also] if self.key else also
        digest = sha256(json.encode(content, order="sorted")).digest() if keys else b""
        while True:
            with self.site.database.write() as con:
                writer = Writer(self.site, con, self.game, self.account)
                if (position := self._repeated(con, keys, digest)) is not None:
                    return position
                position = writer.position
                if STORY.serves(writer.builds.get(STORY.name), position):
                    if self.alongside:
                        self.alongside(writer)
                    decide(writer)
                    if (head := writer.flush()) and keys:
                        mine = {
                            "game": self.game,
                            "account": self.account,
                            "digest": digest,
                            "position": position,
                        }
                        insert(con, requests, [mine | {"key": key} for key in keys])
                    break
            catch_up(self.site, self.game, [STORY])
        if head:
            self.site.states.remember(head, writer.state)
            self.site.bell.ring(self.game)
        return position

    def _repeated(self, con: sa.Connection, keys: Sequence[str], digest: bytes) -> int | None:
        for key in keys:
            if first := _REPEATED.first(con, {"game": self.game, "account": self.account, "key": key}):
                sent, position = first
                if sent != digest:
                    raise KeyReused
                return int(position)
        return None


def written_at(con: sa.Connection, game: str, account: str, key: str) -> int | None:
    """The position of what was written with an actor's `key`, if anything was."""
    first = _REPEATED.first(con, {"game": game, "account": account, "key": _GIVEN + key})
    return int(first[1]) if first else None


def command(decide: Callable[Concatenate[Writer, A], None]) -> Callable[Concatenate[Actor, A], int]:
    """Turns a function of a `Writer` into a whole transaction, to be called with a `Actor`."""

    @wraps(decide)
    def run(actor: Actor, /, *args: A.args, **kwargs: A.kwargs) -> int:
        return actor.write([decide.__name__, args, kwargs], lambda writer: decide(writer, *args, **kwargs))

    return run
