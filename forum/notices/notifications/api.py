from typing import Annotated

from flask import url_for
from msgspec import Meta, Struct

from events.writing.clashes import version_of
from forum.notices.notifications.listing import list_page
from forum.notices.notifications.notice import Notice
from forum.people.inbox import inbox
from forum.people.inbox.preferences import Email, change, read_preferences
from forum.people.mail.addresses import read_addresses
from forum.people.mail.outbox import mail_is_set_up
from forum.web.api import call
from forum.web.context import absolute, signed_in, site
from forum.web.refs import Ref


class NotificationsQuery(Struct):
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class NotificationOut(Struct):
    kind: inbox.NotificationKind
    game: str
    game_name: str
    thread: str | None
    says: str
    excerpt: str
    url: str
    time: int
    unread: bool


class Notifications(Struct):
    notifications: list[NotificationOut]
    unread: int
    """Counted up to 100."""
    next: str | None


class PreferencesIn(Struct):
    email: Email | None = None
    every_post: bool | None = None
    version: str = ""


class PreferencesOut(Struct):
    email: Email
    every_post: bool
    mail_is_set_up: bool
    address: str | None
    unconfirmed_address: str | None
    version: str


@call("GET", "/notifications")
def list_notifications(query: NotificationsQuery) -> Notifications:
    """List your notifications, newest first. This marks none of them as read."""
    account = signed_in().id
    listing = list_page(site(), account, query.page)
    shown = [_notification_out(row, notice) for row, notice in listing.shown]
    older = (
        absolute(url_for("api.notifications_list_notifications", page=query.page + 1))
        if listing.older
        else None
    )
    with site().database.read() as con:
        return Notifications(shown, inbox.count_unread(con, account), older)


@call("POST", "/notifications/read", 204)
def read_notifications() -> None:
    """Mark all your notifications as read."""
    account = signed_in().id
    with site().database.write() as con:
        inbox.mark_read(con, account)


@call("GET", "/notifications/settings")
def show_preferences() -> PreferencesOut:
    """Get what you are told of, and how."""
    account = signed_in().id
    with site().database.read() as con:
        chosen, (confirmed, unconfirmed, _) = read_preferences(con, account), read_addresses(con, account)
    return PreferencesOut(
        *chosen, mail_is_set_up(), confirmed or None, unconfirmed or None, version_of(chosen._asdict())
    )


@call("PATCH", "/notifications/settings")
def change_preferences(body: PreferencesIn) -> PreferencesOut:
    """Choose what you are told of, and how. Email goes only to a confirmed address."""
    account = signed_in().id
    with site().database.write() as con:
        change(con, account, body.version, body.email, body.every_post)
    return show_preferences()


def _notification_out(row: inbox.Notification, notice: Notice) -> NotificationOut:
    thread = str(Ref(row.game, row.thread)) if notice.thread else None
    words = notice.sentence, notice.excerpt, absolute(notice.path)
    return NotificationOut(row.kind, row.game, notice.game, thread, *words, row.time, row.unread)
