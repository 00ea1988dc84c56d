"""A page of an account's notifications."""

from typing import NamedTuple

from events.site import Site
from forum.notices.notifications.notice import Notice
from forum.notices.notifications.notices import notices
from forum.people.inbox import inbox
from forum.people.inbox.inbox import OF_CALLS, Notification

PAGE = 30
POSTS_IN_VIEW = 3

Shown = list[tuple[Notification, Notice]]


class Group(NamedTuple):
    """Those of one thread, or of one game that belong to no thread."""

    in_view: Shown
    folded: Shown
    """Plain posts past the latest few. Whatever is addressed to the reader stays in view."""


class InboxPage(NamedTuple):
    rows: list[Notification]
    shown: Shown
    older: bool

    @property
    def groups(self) -> list[Group]:
        """Turns and calls lead, since later posts would bury them. The rest go newest first."""
        groups: dict[tuple[str, int], Group] = {}
        for row, notice in sorted(self.shown, key=lambda pair: pair[0].kind not in ("turn", *OF_CALLS)):
            key = "" if row.kind == "report" else row.game, row.thread if notice.thread else 0
            in_view, folded = groups.setdefault(key, Group([], []))
            posts = sum(each.kind == "post" for each, _ in in_view)
            (folded if row.kind == "post" and posts >= POSTS_IN_VIEW else in_view).append((row, notice))
        return list(groups.values())


def list_page(site: Site, account: str, page: int) -> InboxPage:
    """Pages count from 1, newest first."""
    with site.database.read() as con:
        rows = inbox.newest(con, account, PAGE + 1, (min(page, 1_000_000) - 1) * PAGE)
        return InboxPage(rows[:PAGE], notices(site, con, account, rows[:PAGE]), len(rows) > PAGE)
