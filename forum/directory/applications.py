"""Asking to play in a game that is recruiting. Only the applicant and its GMs can read an application."""

import time
from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from events.errors import Missing
from events.site import Site
from events.store.database import upsert
from events.visit import Visit
from events.writing.limits import paragraphs
from events.writing.members import seat
from events.writing.writer import Pen, Writer
from forum.accounts.accounts import in_good_standing
from forum.accounts.tables import accounts
from forum.directory.listings import listing_of
from forum.directory.tables import applications
from forum.notifications.inbox import notify
from rules.refusal import Refused

LONGEST, MOST_WAITING = 4000, 200
DAYS_AFTER_A_NO = 30


class Application(NamedTuple):
    account: str
    name: str
    text: str
    created: int
    declined: int


_APPLICATIONS = sa.select(
    accounts.c.id, accounts.c.name, applications.c.text, applications.c.created, applications.c.declined
).join_from(applications, accounts)


def apply(site: Site, game: str, account: str, text: str) -> None:
    """Applying again rewrites an application that is still waiting."""
    text = paragraphs(text, "An application", LONGEST)

    def decide(writer: Writer) -> None:
        listing = listing_of(site, writer.con, account, game)
        if listing.playing or not listing.recruiting:
            raise Refused(
                "You already play in this game." if listing.playing else "This game isn't recruiting."
            )
        if not text:
            raise Refused("Tell the GM a little about yourself, or whom you would like to play.")
        earlier = own_application(writer.con, game, account)
        if earlier and earlier.declined:
            raise Refused(f"The GM said no. You can apply again {DAYS_AFTER_A_NO} days after that answer.")
        if not earlier and len(_waiting(writer.con, game)) >= MOST_WAITING:
            raise Refused("This game has all the applications that it can hold. Try again later.")
        row = {"game": game, "account": account, "text": text, "declined": 0}
        upsert(writer.con, applications, [row | {"created": earlier.created if earlier else writer.time}])
        if not earlier:
            gms = [m.account for m in writer.state.game.members.values() if m.role == "gm" and m.account]
            notify(writer.con, gms, game, "application", writer.time % 2**31)

    Pen(site, game, account).write("apply", decide)


def withdraw(site: Site, game: str, account: str) -> None:
    with site.database.write() as con:
        con.execute(applications.delete().where(_of(game, account), applications.c.declined == 0))


def answer(pen: Pen, account: str, *, accepted: bool) -> None:
    def decide(writer: Writer) -> None:
        found = next((each for each in waiting_for(writer) if each.account == account), None)
        if found is None:
            raise Missing
        if accepted:
            seat(writer, account, found.name, "player")
            writer.con.execute(applications.delete().where(_of(pen.game, account)))
        else:
            refusal = applications.update().values(declined=writer.time, text="")
            writer.con.execute(refusal.where(_of(pen.game, account)))

    pen.write(["answer", account, accepted], decide)


def own_application(con: sa.Connection, game: str, account: str) -> Application | None:
    lapsed = applications.c.declined.between(1, int(time.time()) - DAYS_AFTER_A_NO * 24 * 3600)
    row = con.execute(_APPLICATIONS.where(_of(game, account), ~lapsed)).first()
    return Application(*row) if row else None


def waiting_for(visit: Visit) -> list[Application]:
    visit.require_gm()
    return _waiting(visit.con, visit.id)


def waiting_counts(con: sa.Connection, games: Iterable[str]) -> dict[str, int]:
    """For games that the caller knows the visitor to be a GM of."""
    counts = _APPLICATIONS.with_only_columns(applications.c.game, sa.func.count()).where(_is_waiting())
    return dict(con.execute(counts.where(applications.c.game.in_(games)).group_by(applications.c.game)).all())


def _waiting(con: sa.Connection, game: str) -> list[Application]:
    query = _APPLICATIONS.where(applications.c.game == game, _is_waiting()).order_by(applications.c.created)
    return [Application(*row) for row in con.execute(query)]


def _is_waiting() -> sa.ColumnElement[bool]:
    return sa.and_(applications.c.declined == 0, in_good_standing(int(time.time())))


def _of(game: str, account: str) -> sa.ColumnElement[bool]:
    return sa.and_(applications.c.game == game, applications.c.account == account)
