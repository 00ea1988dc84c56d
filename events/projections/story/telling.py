"""The story: posts, threads and seats. A write keeps it up to date in its own transaction."""

from typing import Any

import sqlalchemy as sa
from msgspec import json
from msgspec.structs import replace
from sqlalchemy import bindparam as given

from events.game.changes import Erased, MemberSeated, OptionsSet, PostDeleted
from events.game.deeds import deed_of, key_in
from events.game.imports import ImportedPost, ImportFinished
from events.game.keyring import is_signable
from events.game.protocol import Closing
from events.game.reader import as_written_at
from events.game.replay import Replayed
from events.game.signing import Signed
from events.log.event import Event
from events.log.parts import Posted, Showing
from events.projections.acts import close_acts, declared_acts, share_dice
from events.projections.builds import Batch, Projection, RowsByTable
from events.projections.deeds import Signature, deed_row, deeds
from events.projections.mismatches import Mismatches
from events.projections.posts import Post, revision_of
from events.store.batches import MOST_BYTES
from events.store.log import find_declaration, read_event
from events.store.queries import Query
from events.store.states import code_stamp
from events.store.tables import column, metadata, where

NARROW = "audience <> 'table'"

posts = sa.Table(
    "story_posts",
    metadata,
    column("build", sa.Integer, key=True),
    # Posts that are being imported into an older thread wait under their import's position, negated.
    column("thread", sa.Integer, key=True),
    column("place", sa.Integer, key=True),
    column("id", sa.Integer),
    column("changed", sa.Integer),
    column("time", sa.BigInteger),
    column("member", sa.Integer),
    column("audience", sa.Text),
    column("post", sa.LargeBinary),
    sa.Index(None, "build", "id"),
    sa.Index(None, "build", "time", "thread"),
    # Unread posts are counted by taking a member's own, and the few that aren't for everyone, from them all.
    sa.Index(None, "build", "thread", "member", "place"),
    sa.Index(
        "story_posts_narrow_ix", "build", "thread", "place", "member", "audience", "id", **where(NARROW)
    ),
)
threads = sa.Table(
    "story_threads",
    metadata,
    column("build", sa.Integer, key=True),
    column("id", sa.Integer, key=True),
    column("posts", sa.Integer),
    column("last_post", sa.Integer),
    column("last_member", sa.Integer),
    column("last_time", sa.BigInteger),
)
seats = sa.Table(
    "story_seats",
    metadata,
    column("build", sa.Integer, key=True),
    column("member", sa.Integer, key=True),
    column("account", sa.Text),
    column("role", sa.Text),
    sa.Index(None, "account"),
)
listings = sa.Table(
    "story_listings",
    metadata,
    column("build", sa.Integer, key=True),
    column("public", sa.Boolean),
    column("recruiting", sa.Boolean),
    column("archived", sa.Boolean),
)
showings = sa.Table(
    "story_showings",
    metadata,
    column("build", sa.Integer, key=True),
    column("picture", sa.Integer, key=True),
    column("member", sa.Integer, key=True),
    column("audience", sa.Text, key=True),
)

POST_COLUMNS = posts.c.post, posts.c.thread, posts.c.place
_decode = json.Decoder(Post).decode
_ADMIT = (
    posts.update()
    .where(posts.c.build == given("of_build"), posts.c.thread == given("waiting"))
    .values(thread=given("into"), place=posts.c.place + given("after"))
)
_POST = Query(sa.select(*POST_COLUMNS).where(posts.c.build == given("build"), posts.c.id == given("id")))
_COUNT = Query(
    sa.select(threads.c.posts).where(threads.c.build == given("build"), threads.c.id == given("id"))
)
_BESIDE_POST = posts.c.keys()[1:-1]
_BULKY = 20_000
"""Bytes of a post that may have thousands of dice."""


def decode_post(data: bytes, thread: int, place: int) -> Post:
    """From `POST_COLUMNS`. An imported post is moved by its columns alone."""
    post = _decode(data)
    post.thread, post.place = thread, place
    if len(data) > _BULKY:
        share_dice(post.acts)
    return post


def read_post(con: sa.Connection, build: int, post: int) -> Post | None:
    found = _POST.first(con, {"build": build, "id": post})
    return None if found is None else decode_post(*found)


def read_posts_by_id(con: sa.Connection, build: int, ids: list[int]) -> list[Post]:
    """In the order asked for. Each must exist."""
    query = sa.select(*POST_COLUMNS).where(posts.c.build == build, posts.c.id.in_(ids))
    found = {post.id: post for post in (decode_post(*row) for row in con.execute(query))}
    return [found[post] for post in ids]


def count_posts(con: sa.Connection, build: int, thread: int) -> int:
    return _COUNT.scalar(con, {"build": build, "id": thread}) or 0


class _Story:
    def __init__(self, batch: Batch) -> None:
        self._con, self._head, self._build = batch.con, batch.head, batch.build
        self._mismatches = Mismatches(batch)
        self._posts: dict[int, Post] = {}
        self._set_aside: dict[int, dict[str, Any]] = {}
        """The rows of changed posts that were too large to keep decoded."""
        self._bytes_loaded = 0
        self._revised: dict[int, int] = {}
        self._threads: dict[int, dict[str, int]] = {}
        self._seats: dict[int, dict[str, object]] = {}
        self._showings: list[dict[str, object]] = []
        self._listing: list[dict[str, bool]] = []
        self._deeds: dict[int, dict[str, object]] = {}
        self._admitted: dict[int, tuple[int, int]] = {}
        """The thread and the first place for the posts of each import that has finished in this batch."""

    def apply(self, step: Replayed) -> None:
        position = step.event.position
        for part in step.event.parts:
            match part:
                case Posted():
                    self._revise(part, step)
                case ImportedPost():
                    self._import(part, step.event)
                case ImportFinished():
                    self._admit(part, step.event.time)
                case Closing(declaration=declaration):
                    post = self._post_revised_at(declaration, position)
                    close_acts([act for act in post.acts if act.event == declaration], step)
                case Showing(to=to, member=member):
                    shown = {"member": member, "audience": as_written_at(position, to)}
                    self._showings += [shown | {"picture": n} for n in part.pictures]
                case PostDeleted():
                    self._post(part.post, position).deleted_by = part.by
                case Signed():
                    signature = Signature(part.event, part.key, part.genuine, position)
                    self._note_deed(read_event(self._con, self._head, part.event), signature)
                case Erased():
                    self._erase(part, position)
                case MemberSeated(member=seat):
                    self._seats[seat.id] = {"member": seat.id, "account": seat.account, "role": seat.role}
                case OptionsSet(options=options):
                    self._listing = [{c.name: getattr(options, c.name) for c in listings.c[1:]}]
        if is_signable(step.after.game, position):
            self._note_deed(step.event, Signature(position, key_in(step.event)))
        for to, _, entry in step.told:
            number = entry.overrules or entry.revisits
            if number and (at := find_declaration(self._con, self._head.id, number)):
                for act in self._post_revised_at(at, position).acts:
                    if act.covers(number):
                        act.hear(to, entry, position)

    def rows(self) -> RowsByTable:
        return {
            _ADMIT: [{"waiting": w, "into": into, "after": n} for w, (into, n) in self._admitted.items()],
            posts: [*self._set_aside.values(), *map(_row, self._posts.values())],
            threads: list(self._threads.values()),
            seats: list(self._seats.values()),
            listings: self._listing,
            showings: self._showings,
            deeds: list(self._deeds.values()),
        }

    def _revise(self, posted: Posted, step: Replayed) -> None:
        position, time, _, _ = step.event
        revision = revision_of(step.event)
        if posted.post == position:
            place = self._count(posted.thread)
            post = self._posts[position] = Post(
                position, posted.thread, place, posted.member, time, revision, position
            )
            post.speaker, post.narrator, post.overdue = posted.speaker, posted.narrator, posted.overdue
            author = 0 if posted.overdue else posted.member
            last = {"last_post": position, "last_member": author, "last_time": time}
            self._threads[posted.thread] = {"id": posted.thread, "posts": place + 1, **last}
        else:
            post = self._post(posted.post, position)
            post.earlier.append(post.revision.event)
            post.revision = revision
        post.acts += declared_acts(step, self._mismatches)
        self._revised[position] = post.id

    def _import(self, old: ImportedPost, event: Event) -> None:
        """A new thread isn't in the game until its import has finished, so its posts need wait nowhere."""
        thread = old.thread if old.thread == old.begun else -old.begun
        post = Post(old.post, thread, old.number, old.by, old.written, revision_of(event), old.post)
        post.speaker, post.narrator, post.imported, post.attributed = (
            old.speaker,
            old.narrator,
            True,
            old.member,
        )
        self._posts[old.post] = post

    def _admit(self, done: ImportFinished, time: int) -> None:
        before = self._count(done.thread)
        last = {"last_post": done.last_post, "last_member": done.by, "last_time": time}
        self._threads[done.thread] = {"id": done.thread, "posts": before + done.posts, **last}
        if done.thread != done.begun:
            self._admitted[-done.begun] = done.thread, before
            for post in self._posts.values():
                self._place(post)

    def _place(self, post: Post) -> None:
        if post.thread in self._admitted:
            post.thread, before = self._admitted[post.thread]
            post.place += before

    def _count(self, thread: int) -> int:
        known = self._threads.get(thread)
        return known["posts"] if known else count_posts(self._con, self._build, thread)

    def _note_deed(self, event: Event, signature: Signature) -> None:
        if (deed := deed_of(event)) is None or deed.automatic:
            return
        self._deeds[event.position] = deed_row(event, deed, signature)
        if deed.kind in ("post", "edit"):
            self._loaded(deed.subject).signatures[event.position] = signature
        elif deed.kind == "void":
            for act in self._loaded(self._post_at(deed.subject)).acts:
                if act.event == deed.subject and act.numbers:
                    act.voiding = signature

    def _erase(self, erased: Erased, position: int) -> None:
        for at in dict.fromkeys(at for at, _ in erased.parts):
            event = read_event(self._con, self._head, at)
            if (posted := event.one(Posted) or event.one(ImportedPost)) and (
                post := self._post(posted.post, position)
            ).revision.event == at:
                post.revision = revision_of(event)

    def _post_revised_at(self, at: int, position: int) -> Post:
        return self._post(self._post_at(at), position)

    def _post_at(self, revision: int) -> int:
        return self._revised.get(revision) or read_event(self._con, self._head, revision).all(Posted)[0].post

    def _post(self, number: int, position: int) -> Post:
        """The post, to be changed by the event at `position`."""
        post = self._loaded(number)
        post.changed = position
        return post

    def _loaded(self, number: int) -> Post:
        post = self._posts.get(number) or self._load(number)
        self._place(post)
        self._posts[number] = post
        return post

    def _load(self, number: int) -> Post:
        """May set the others aside, so no caller keeps a post while it asks for another."""
        if row := self._set_aside.pop(number, None):
            found = row["post"], row["thread"], row["place"]
        elif (found := _POST.first(self._con, {"build": self._build, "id": number})) is None:
            raise LookupError(f"post {number} is missing")
        if self._bytes_loaded > MOST_BYTES:
            # An imported post has no dice, and may have yet to be given its place.
            for each in [post for post in self._posts.values() if not post.imported]:
                self._set_aside[each.id] = _row(self._posts.pop(each.id))
            self._bytes_loaded = 0
        self._bytes_loaded += len(found[0])
        return decode_post(*found)


def _row(post: Post) -> dict[str, Any]:
    stored = replace(post, thread=0, place=0) if post.imported else post
    return {name: getattr(post, name) for name in _BESIDE_POST} | {"post": json.encode(stored)}


def _project(batch: Batch) -> RowsByTable:
    story = _Story(batch)
    for step in batch.steps:
        story.apply(step)
    return story.rows()


# Its shape goes up by hand. Any other change to the code may change its words, which are then made afresh
# while the threads stay readable.
_SHAPE = "3/"
STORY = Projection(
    "story",
    lambda: _SHAPE + code_stamp(),
    (posts, threads, seats, listings, showings, deeds),
    _project,
    _SHAPE,
)
