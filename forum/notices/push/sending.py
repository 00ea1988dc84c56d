"""Words each waiting push at the moment of sending it, through its reader's eyes."""

import threading
import time
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from msgspec import json

from events.site import Site
from forum.notices.notifications.notices import notices
from forum.notices.push.subscribing import TEST
from forum.notices.push.tables import devices, pushes
from forum.people.accounts.accounts import in_good_standing
from forum.people.accounts.tables import accounts, credentials
from forum.people.inbox.inbox import Notification, among
from forum.people.inbox.tables import notifications
from forum.people.mail.retrying import Delivery, attempt_each
from forum.people.mail.undelivered import Undelivered

FRESH_FOR = 24 * 3600
MOST_TAKEN = 50
LONGEST_TITLE, LONGEST_BODY = 150, 400
"""Characters. At six bytes each they still fit the 4 kB that every service takes."""

_WAITING = devices.c.session.in_(sa.select(pushes.c.session))
_KEY = ("game", "position", "kind")


class PushMessage(NamedTuple):
    title: str
    body: str
    path: str
    tag: str
    """A device shows one notification for each tag, so a message that arrives twice shows once."""


_TEST = PushMessage("Rollbook", "This is a test. Pushes reach this device.", "/notifications", TEST)


class Pusher:
    """Each service has a thread of its own, so that a slow one holds up nothing else."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.threads: dict[str, threading.Thread] = {}

    def send_waiting(self) -> None:
        due = sa.select(devices.c.service).where(_WAITING, devices.c.due <= int(time.time())).distinct()
        with self._site.database.read() as con:
            services = con.scalars(due).all()
        self.threads = {service: each for service, each in self.threads.items() if each.is_alive()}
        for service in set(services) - self.threads.keys():
            work = (
                self._site,
                devices,
                _WAITING & (devices.c.service == service),
                partial(_prepare, self._site),
            )
            self.threads[service] = threading.Thread(target=attempt_each, args=work, daemon=True)
            self.threads[service].start()


def _prepare(site: Site, con: sa.Connection, device: Any) -> Delivery:
    """The oldest that has something to say. Those that no longer have are dropped with it."""
    now, own = int(time.time()), pushes.c.session == device.session
    waiting = con.execute(sa.select(*(pushes.c[name] for name in _KEY), pushes.c.time).where(own)).all()
    taken = sorted(waiting, key=lambda each: (each.kind != TEST, each.time, each.position))[:MOST_TAKEN]
    holder = sa.select(accounts.c.id, credentials.c.expires).join_from(credentials, accounts)
    signed_in = con.execute(
        holder.where(
            credentials.c.digest == device.session, credentials.c.expires > now, in_good_standing(now)
        )
    ).first()
    if not signed_in:
        return Delivery(None, devices.delete().where(devices.c.session == device.session))
    messages = _messages(site, con, signed_in.id, [each[:3] for each in taken if each.time > now - FRESH_FOR])
    chosen = next((each[:3] for each in taken if messages.get(each[:3])), None)
    done = [each[:3] for each in taken if each[:3] == chosen or each[:3] not in messages]
    finish = pushes.delete().where(own, sa.tuple_(*(pushes.c[name] for name in _KEY)).in_(done))
    if not (message := chosen and messages[chosen]):
        return Delivery(None, finish)
    return Delivery(partial(_send, site, device, message, min(FRESH_FOR, signed_in.expires - now)), finish)


def _messages(
    site: Site, con: sa.Connection, account: str, keys: list[tuple[Any, ...]]
) -> dict[tuple[Any, ...], PushMessage | None]:
    """Leaves out what has been read or overtaken. None stands for one whose dice are about to fall."""
    row = notifications.c
    unread = sa.select(*(row[name] for name in Notification._fields)).where(
        row.unread, among([(account, *key) for key in keys])
    )
    found: dict[tuple[Any, ...], PushMessage | None] = {key: _TEST for key in keys if key[2] == TEST}
    for each, notice in notices(site, con, account, [Notification(*each) for each in con.execute(unread)]):
        if not notice.plain_post:
            title, body = f"{notice.game}: {notice.sentence}"[:LONGEST_TITLE], notice.excerpt[:LONGEST_BODY]
            message = PushMessage(title, body, notice.path, f"{each.game}-{each.position}-{each.kind}")
            found[each[1:4]] = None if notice.dice_falling else message
    return found


def _send(site: Site, device: Any, message: PushMessage, seconds: int) -> None:
    # The library is large, and many sites never send a push.
    from forum.notices.push.posting import Gone, post_push

    same = devices.c.session == device.session, devices.c.endpoint == device.endpoint
    note: sa.Executable = devices.update().where(*same).values(failure="")
    try:
        post_push(site, device, json.encode(message._asdict()), seconds)
    except Gone:
        note = devices.delete().where(*same)
    except Undelivered as error:
        note = devices.update().where(*same).values(failure=error.reason)
        error.final |= message is _TEST
        raise
    finally:
        with site.database.write() as con:
            con.execute(note)
