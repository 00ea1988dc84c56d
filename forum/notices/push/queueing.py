"""Notes which new notifications each device is to be pushed."""

from collections.abc import Sequence

import sqlalchemy as sa

from events.store.database import insert_unless_there
from forum.notices.push.tables import devices, pushes
from forum.people.accounts.tables import credentials
from forum.people.inbox.inbox import OF_CALLS, Notification, among
from forum.people.inbox.tables import notifications

PUSHED = ("turn", "mention", "whisper", *OF_CALLS)


def push_later(con: sa.Connection, made: Sequence[Notification]) -> None:
    """Call it before they go in the inboxes: one that is there already, as after an edit, isn't new."""
    if not (urgent := [each for each in made if each.kind in PUSHED]):
        return
    held = sa.select(credentials.c.account, devices.c.session).join_from(devices, credentials)
    sessions = con.execute(held.where(credentials.c.account.in_({each.account for each in urgent}))).all()
    told = {tuple(row) for row in con.execute(sa.select(*notifications.primary_key).where(among(urgent)))}
    rows = [
        each._asdict() | {"session": session}
        for each in urgent
        for account, session in sessions
        if account == each.account and each[:4] not in told
    ]
    insert_unless_there(con, pushes, rows)
