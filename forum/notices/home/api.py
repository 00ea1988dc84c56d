from typing import Literal

from flask import url_for
from msgspec import Struct

from forum.notices.home.waiting import Waiting, read_home
from forum.web.api import call
from forum.web.context import absolute, signed_in, site
from forum.web.refs import Ref
from rules.wording import counted


class WaitingOut(Struct):
    kind: Literal["call", "turn", "pending", "witness", "applications", "reports", "unread"]
    game: str
    """Empty for an admin's reports."""
    game_name: str
    what: str
    detail: str
    url: str
    call: int | None = None
    """The number by which a call is answered."""


class WaitingList(Struct):
    waiting: list[WaitingOut]


@call("GET", "/me/waiting")
def list_waiting() -> WaitingList:
    """List what waits on you: calls, turns, rolls, applications, reports and unread threads."""
    account = signed_in()
    with site().database.read() as con:
        home = read_home(site(), con, account)
        found = [each for game in home.waiting for each in _of_game(game)]
        if home.reports:
            what = f"{counted(home.reports, 'report')} to look at"
            found.append(WaitingOut("reports", "", "", what, "", absolute(url_for("moderation.queue"))))
        for unread in home.unread:
            name, url = (
                home.games[unread.game].name,
                absolute(url_for("unread.jump", thread=Ref(unread.game, unread.thread))),
            )
            found.append(WaitingOut("unread", unread.game, name, unread.title, f"{unread.count} unread", url))
    return WaitingList(found)


def _of_game(waiting: Waiting) -> list[WaitingOut]:
    game, found = waiting.game, []
    for card in waiting.calls:
        what, detail = f"{card.by} calls for {card.wants}", f"{card.tag} {card.note}".strip()
        url = absolute(url_for("unread.jump", thread=Ref(game.id, card.call.thread)))
        found.append(WaitingOut("call", game.id, game.name, what, detail, url, card.call.id))
    return found + [
        WaitingOut(e.kind, game.id, game.name, e.what, e.where, absolute(e.path)) for e in waiting.errands
    ]
