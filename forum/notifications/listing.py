"""A page of an account's notifications."""

from typing import NamedTuple

from events.site import Site
from forum.notifications import inbox
from forum.notifications.inbox import Notification
from forum.notifications.notices import Notice, notices

PAGE = 30


class Listing(NamedTuple):
    rows: list[Notification]
    shown: list[tuple[Notification, Notice]]
    older: bool


def list_page(site: Site, account: str, page: int) -> Listing:
    """Pages count from 1, newest first."""
    with site.database.read() as con:
        rows = inbox.newest(con, account, PAGE + 1, (min(page, 1_000_000) - 1) * PAGE)
        return Listing(rows[:PAGE], notices(site, con, account, rows[:PAGE]), len(rows) > PAGE)
