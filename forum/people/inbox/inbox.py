"""Each account's notifications, as rows."""

import time
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.site import Site
from events.store.database import insert_unless_there
from events.store.queries import Query
from forum.people.accounts.tables import accounts
from forum.people.inbox.tables import notifications, preferences

Unlogged = Literal["application", "accepted", "declined", "audit", "report", "webhook", "alert"]
Publication = Literal["published", "earlier_published", "thread_opened"]
NotificationKind = Literal[
    "post", "mention", "whisper", "call", "nudge", "answered", "turn", Publication, Unlogged
]
OF_POSTS: tuple[NotificationKind, ...] = ("post", "mention", "whisper", "answered")
OF_CALLS: tuple[NotificationKind, ...] = ("call", "nudge")

MOST_COUNTED = 100
KEPT_FOR = 90 * 24 * 3600


class Notification(NamedTuple):
    account: str
    game: str
    position: int
    kind: NotificationKind
    subject: int
    thread: int
    time: int
    unread: bool = True


_row = notifications.c
_UNREAD = sa.and_(_row.account == given("whose"), sa.text("unread"))
_SOME_UNREAD = sa.select(_row.game).where(_UNREAD).limit(MOST_COUNTED).subquery()
_COUNT = Query(sa.select(sa.func.count()).select_from(_SOME_UNREAD))
_READ = notifications.update().where(_UNREAD).values(unread=False, unsent=False)
_READ_THREAD = Query(
    _READ.where(
        _row.game == given("of"),
        _row.thread == given("within"),
        _row.subject.between(given("first"), given("last")),
        _row.kind.in_(OF_POSTS),
    )
)


def add(con: sa.Connection, made: Sequence[Notification]) -> None:
    """Leaves out what is there already, and what its account doesn't want."""
    chosen = sa.select(accounts.c.id, preferences.c.email, preferences.c.every_post).outerjoin(preferences)
    wishes = {row.id: row for row in con.execute(chosen.where(accounts.c.id.in_({n.account for n in made})))}
    rows = [
        each._asdict() | {"unsent": wish.email not in (None, "off")}
        for each in made
        if (wish := wishes.get(each.account)) and (each.kind != "post" or wish.every_post is not False)
    ]
    insert_unless_there(con, notifications, rows)


def notify(con: sa.Connection, told: Iterable[str], game: str, kind: Unlogged, key: int) -> None:
    """Tells accounts of something that isn't in the log. The same `key`, of 31 bits, tells each only once."""
    add(con, [Notification(account, game, key, kind, 0, 0, int(time.time())) for account in told])


def key_for(subject: str) -> int:
    """The key of a notification about something that has an id."""
    return zlib.crc32(subject.encode()) >> 1


def retract(con: sa.Connection, game: str, kind: Unlogged, key: int) -> None:
    """Someone has dealt with it, so nobody's bell should count it."""
    same = _row.game == game, _row.subject == 0, _row.kind == kind, _row.position == key
    con.execute(notifications.delete().where(*same))


def newest(
    con: sa.Connection, account: str, most: int, skip: int = 0, *, unsent: bool = False
) -> list[Notification]:
    query = sa.select(*(_row[name] for name in Notification._fields)).where(_row.account == account)
    query = query.where(sa.text("unsent")) if unsent else query
    query = query.order_by(_row.time.desc(), _row.game, _row.position.desc(), _row.kind)
    return [Notification(*row) for row in con.execute(query.limit(most).offset(skip))]


def count_unread(con: sa.Connection, account: str) -> int:
    """Stops at `MOST_COUNTED`."""
    return int(_COUNT.scalar(con, {"whose": account}))


def among(some: Sequence[tuple[Any, ...]]) -> sa.ColumnElement[bool]:
    """Each begins with a notification's key. SQLite uses no index for a list of whole keys alone."""
    key = list(notifications.primary_key)
    by_index = (column.in_({each[at] for each in some}) for at, column in enumerate(key))
    return sa.and_(*by_index, sa.tuple_(*key).in_([each[: len(key)] for each in some]))


def mark_read(con: sa.Connection, account: str, some: Sequence[Notification] | None = None) -> None:
    """Those given, or else all. What has been read is not emailed."""
    con.execute(_READ if some is None else _READ.where(among(some)), {"whose": account})


def read_thread(con: sa.Connection, account: str, game: str, thread: int, first: int, last: int) -> None:
    """The account has read the thread's posts whose ids are from `first` to `last`."""
    _READ_THREAD.change(con, {"whose": account, "of": game, "within": thread, "first": first, "last": last})


def forget_old(site: Site) -> None:
    with site.database.write() as con:
        con.execute(notifications.delete().where(_row.time < int(time.time()) - KEPT_FOR))
