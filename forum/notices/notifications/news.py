"""What a run of events means for each member."""

from copy import copy
from functools import cached_property

import sqlalchemy as sa

from events.game.changes import Erased, MemberSeated, OptionsSet, PostDeleted, ThreadSet
from events.game.protocol import Closing
from events.game.reader import Reader
from events.game.replay import Replayed
from events.game.state import Options, State
from events.log.event import Event
from events.log.parts import Facts, Planned, Posted, Segment
from events.projections.posts import revision_of
from events.reading.calls import awaited
from events.view import GameView
from forum.notices.notifications.mentions import mentioned
from forum.people.away.status import who_is_away
from forum.people.inbox.inbox import OF_CALLS, OF_POSTS, Notification, NotificationKind
from forum.people.inbox.tables import notifications
from forum.play.calls.turns import Turn, turns_by_member
from rules.audience import TABLE, key
from rules.table.calls.calls import Call, CallMade, CallNudged, CallReleased, calls_of

_row = notifications.c


class News:
    def __init__(self, view: GameView, start: State) -> None:
        self._head, self._view = view, copy(view)
        self._view.state, self._view.reader = start, Reader.onlooker(view.state)
        self._turns: dict[int, list[Turn]] | None = None
        self._authors: dict[int, int] = {}
        self.made: list[Notification] = []
        self.stale: list[sa.ColumnElement[bool]] = []
        """Matches the game's notifications that have nothing left to show, so that no bell counts them."""
        self.announced: list[tuple[int, NotificationKind]] = []
        """The posts and calls, for a webhook."""

    def apply(self, step: Replayed) -> None:
        event, before = step.event, self._view.state
        if author := event.one(Posted):
            self._authors[event.position] = 0 if author.overdue else author.member
        elif planned := event.one(Planned):
            self._authors[event.position] = 0 if planned.sender.overdue else planned.sender.member
        played = step.after.table is not before.table
        if played and self._turns is None:
            self._turns = turns_by_member(self._view)
        self._view.state = step.after
        calls = calls_of(before.table)
        for part in (
            each for held in event.parts for each in (held.facts if isinstance(held, Facts) else [held])
        ):
            match part:
                case Posted():
                    self._posted(event, part)
                case CallMade(call=call):
                    self.announced.append((call.id, "call"))
                    self._called(event, call, "call", call.by)
                case CallNudged():
                    self._called(event, calls[part.call], "nudge", self._authors.get(event.position, 0))
                case CallReleased():
                    self._released(event, calls[part.call], part)
                case PostDeleted():
                    self._drop(event, _row.kind.in_(OF_POSTS), _row.subject == part.post)
                case Erased():
                    self._drop(event, _row.kind.in_(OF_POSTS), _row.subject.in_({at for at, _ in part.parts}))
                case MemberSeated(member=member) if member.role == "gone":
                    self._drop(event, _row.account == member.account)
                case ThreadSet(thread=thread) if thread.id in before.game.threads:
                    readers = self._accounts(self._readers(key("thread", thread.id)))
                    self._drop(event, _row.thread == thread.id, _row.account.not_in(readers))
                    self._let_in(event, part, before)
                case OptionsSet():
                    self._published(event, part, before.game.options)
        # With none to take back and none left at the head, a turn that came up in between is over already.
        if played and self._turns is not None and (any(self._turns.values()) or self._anyone_owes):
            self._turns = self._turns_changed(event, self._turns)

    @cached_property
    def _anyone_owes(self) -> bool:
        return any(turns_by_member(self._head).values())

    def _posted(self, event: Event, posted: Posted) -> None:
        """Each reader is told once, of what matters most. An edit tells only of a new mention."""
        segments = event.all(Segment)
        kinds: dict[int, NotificationKind] = {}
        if posted.post == event.position:
            self.announced.append((posted.post, "post"))
            has_open_text = any(each.number == 0 for each in segments)
            if has_open_text and not (posted.whispers and revision_of(event).passages[0].blank):
                kinds |= dict.fromkeys(self._readers(posted.to), "post")
            kinds |= {m: "whisper" for each in segments if each.number for m in self._readers(each.to)}
        kinds |= dict.fromkeys(mentioned(self._view, segments), "mention")
        for member, kind in kinds.items():
            if member != posted.member:
                self._tell(event._replace(position=posted.post), member, kind, posted.post, posted.thread)

    def _published(self, event: Event, part: OptionsSet, before: Options) -> None:
        """Those who have left are told too, if it is their writing that is opened."""
        now = part.options
        if not now.public or (before.public and now.public_from >= before.public_from):
            return
        for member in self._view.state.game.members.values():
            if member.id != part.by and not (now.public_from and member.role == "gone"):
                self._tell(event, member.id, "published" if now.public_from else "earlier_published", 0, 0)

    def _let_in(self, event: Event, part: ThreadSet, before: State) -> None:
        """Those who had a private thread to themselves learn that others can now read what they wrote."""
        thread, was = part.thread, before.game.threads[part.thread.id]
        had, have = self._readers(was.readers), self._readers(thread.readers)
        if have - had or thread.readers == TABLE != was.readers:
            for member in (had & have) - {part.by}:
                self._tell(event, member, "thread_opened", 0, thread.id)

    def _called(self, event: Event, call: Call, kind: NotificationKind, by: int) -> None:
        members = set(awaited(self._view.state, call).values()) - {by}
        away = who_is_away(self._view.con, self._accounts(members)) if kind == "nudge" else {}
        for member in members:
            if self._view.state.game.members[member].account not in away:
                self._tell(event, member, kind, call.id, call.thread)

    def _released(self, event: Event, call: Call, part: CallReleased) -> None:
        left = calls_of(self._view.state.table).get(call.id)
        owing = self._accounts(set(awaited(self._view.state, left).values()) if left else set())
        self._drop(event, _row.kind.in_(OF_CALLS), _row.subject == call.id, _row.account.not_in(owing))
        if left is None and part.post and self._authors.get(part.post) != call.by:
            self._tell(event, call.by, "answered", part.post, call.thread)

    def _turns_changed(self, event: Event, before: dict[int, list[Turn]]) -> dict[int, list[Turn]]:
        """Whoever brought a turn on themselves is looking at it already."""
        closing = event.one(Closing)
        author = self._authors.get(closing.declaration if closing else event.position)
        after = turns_by_member(self._view)
        for member, turns in after.items():
            new = [turn for turn in turns if turn not in before.get(member, ())]
            tell = new and member != author
            if tell or (before.get(member) and not turns):
                self._drop(event, _row.kind == "turn", _row.account.in_(self._accounts({member})))
            if tell:
                self._tell(event, member, "turn", 0, new[0].thread)
        return after

    def _readers(self, audience: str) -> set[int]:
        readers = (Reader(self._view.state, member) for member in self._view.state.game.members)
        return {reader.member for reader in readers if reader.member and reader.sees(audience)}

    def _accounts(self, members: set[int]) -> list[str]:
        return [self._view.state.game.members[member].account for member in members]

    def _tell(self, event: Event, member: int, kind: NotificationKind, subject: int, thread: int) -> None:
        account = self._view.state.game.members[member].account
        self.made.append(
            Notification(account, self._view.id, event.position, kind, subject, thread, event.time)
        )

    def _drop(self, event: Event, *conditions: sa.ColumnElement[bool]) -> None:
        self.stale.append(sa.and_(_row.position < event.position, *conditions))
