"""Turns a batch of events into the story's rows."""

from typing import Any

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
from events.log.parts import Posted, Showing, Texts, position_of
from events.projections.acts import close_acts, declared_acts
from events.projections.builds import Batch, RowsByTable
from events.projections.deeds import Signature, deed_row, deeds
from events.projections.mismatches import Mismatches
from events.projections.posts import Post, revision_of
from events.projections.story.fetching import (
    count_posts,
    decode_post,
    stored_post,
)
from events.projections.story.tables import listings, posts, presets, seats, showings, threads
from events.store.batches import MOST_BYTES
from events.store.log import find_declaration, read_event
from rules.freeform.presets.preset import preset_of
from rules.texts import Name, TextId, spell_out, texts_in

_ADMIT = (
    posts.update()
    .where(posts.c.build == given("of_build"), posts.c.thread == given("waiting"))
    .values(thread=given("into"), place=posts.c.place + given("after"))
)
_READ_WITH_THEIR_POST = "tswpqdf"
"""The letters of most parts, which would be slow to try against every case."""
_BESIDE_POST = posts.c.keys()[1:-1]


class Telling:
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
        self._preset: list[dict[str, bytes]] = []
        self._deeds: dict[int, dict[str, object]] = {}
        self._admitted: dict[int, tuple[int, int]] = {}
        """The thread and the first place for the posts of each import that has finished in this batch."""

    def apply(self, step: Replayed) -> None:
        position = step.event.position
        for part in step.event.parts:
            if part is None or part.letter in _READ_WITH_THEIR_POST:
                continue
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
        if (title := preset_of(step.after.table).title) and _may_retitle(step.event, title):
            self._preset = [{"title": spell_out(title, self._spell).encode()}]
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
            presets: self._preset,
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

    def _spell(self, text: TextId) -> str:
        held = read_event(self._con, self._head, position_of(text)).all(Texts)
        return next((part.texts[text] for part in held if text in part.texts), "")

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
        row = self._set_aside.pop(number, None)
        found = (
            (row["post"], row["thread"], row["place"]) if row else stored_post(self._con, self._build, number)
        )
        if found is None:
            raise LookupError(f"post {number} is missing")
        if self._bytes_loaded > MOST_BYTES:
            # An imported post has no dice, and may have yet to be given its place.
            for each in [post for post in self._posts.values() if not post.imported]:
                self._set_aside[each.id] = _row(self._posts.pop(each.id))
            self._bytes_loaded = 0
        self._bytes_loaded += len(found[0])
        return decode_post(*found)


def _may_retitle(event: Event, title: Name) -> bool:
    """It is the event that holds the title, or erases something of that one."""
    touched = {event.position, *(at for erased in event.all(Erased) for at, _ in erased.parts)}
    return not touched.isdisjoint(map(position_of, texts_in(title)))


def _row(post: Post) -> dict[str, Any]:
    stored = replace(post, thread=0, place=0) if post.imported else post
    return {name: getattr(post, name) for name in _BESIDE_POST} | {"post": json.encode(stored)}
