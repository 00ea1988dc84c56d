"""An import leaves the seats empty. A GM hands each person a link, which gives them theirs once."""

import secrets
import time
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace
from werkzeug.exceptions import NotFound

from events.errors import Missing
from events.game.changes import MemberSeated
from events.game.reader import Reader
from events.game.state import Member
from events.site import Site
from events.store.database import upsert
from events.store.log import read_head
from events.view import GameView
from events.writing.writer import Actor, Writer
from forum.audit.archives.tables import seat_links
from forum.people.admissions.invites import LIFETIME
from forum.web.account import Account
from rules.audience import TABLE
from rules.refusal import Refused

_SPENT = "This link has been used, or has expired. Ask the game's GM for a new one."


class EmptySeat(NamedTuple):
    member: int
    name: str
    role: str
    characters: list[str]
    code: str = ""
    expires: int = 0


class Offered(NamedTuple):
    """What a link tells someone who isn't in its game yet."""

    game: str
    name: str
    seat: EmptySeat


def empty_seats(view: GameView) -> list[EmptySeat]:
    """With their links, which are for GMs."""
    view.require_gm()
    view.preload_names()
    query = sa.select(seat_links).where(seat_links.c.game == view.id, seat_links.c.expires > view.time)
    links = {row.member: (row.code, row.expires) for row in view.con.execute(query)}
    seats = filter(_is_empty, view.state.game.members.values())
    return [_describe(view, seat, *links.get(seat.id, ())) for seat in seats]


def make_link(actor: Actor, member: int) -> None:
    def decide(writer: Writer) -> None:
        writer.require_gm()
        if not _is_empty(writer.state.game.members.get(member)):
            raise Missing
        store_link(writer.con, actor.game, member)

    actor.write("seat link", decide)


def store_link(con: sa.Connection, game: str, member: int) -> str:
    """Gives the code of a link that takes the place of the seat's earlier one."""
    code, expires = secrets.token_urlsafe(16), int(time.time()) + LIFETIME
    upsert(con, seat_links, [{"game": game, "member": member, "code": code, "expires": expires}])
    return code


def offered(site: Site, code: str) -> Offered:
    with site.database.read() as con:
        game, member = _linked(con, code)
        view = GameView(site, con, read_head(con, game), {}, "")
        view = view.seen_by(Reader.onlooker(view.state))
        return Offered(game, view.name, _describe(view, _still_empty(view, member)))


def claim(site: Site, code: str, account: Account) -> str:
    """Gives the game's id. The seat takes the account's name, so that nobody passes for someone else."""
    with site.database.read() as con:
        game, _ = _linked(con, code)

    def decide(writer: Writer) -> None:
        seat = _still_empty(writer, _linked(writer.con, code)[1])
        other = writer.state.game.member_of(account.id)
        if other and other.role != "gone":
            raise Refused("You are in this game already. To take this place instead, leave the game first.")
        known = writer.seen_by(Reader.onlooker(writer.state)).member_name(seat.id)
        name = seat.name if known == account.name else writer.store_text(account.name, TABLE)
        seats = [
            *([replace(other, account="")] if other else []),
            replace(seat, account=account.id, name=name),
        ]
        writer.append("change", *(MemberSeated(TABLE, seat.id, each) for each in seats))
        writer.con.execute(seat_links.delete().where(seat_links.c.code == code))

    Actor(site, game, account.id).write("claim", decide)
    return game


def _is_empty(seat: Member | None) -> bool:
    return seat is not None and not seat.account and seat.role != "gone"


def _still_empty(view: GameView, member: int) -> Member:
    if not _is_empty(seat := view.state.game.members[member]):
        raise NotFound(_SPENT)
    return seat


def _describe(view: GameView, seat: Member, code: str = "", expires: int = 0) -> EmptySeat:
    played = (
        c for c in view.state.table.characters.values() if c.player == seat.id and c.status != "retired"
    )
    names = [view.character_name(character.id) for character in played]
    return EmptySeat(seat.id, view.member_name(seat.id), seat.role, names, code, expires)


def _linked(con: sa.Connection, code: str) -> tuple[str, int]:
    query = sa.select(seat_links).where(seat_links.c.code == code, seat_links.c.expires > time.time())
    if (row := con.execute(query).first()) is None:
        raise NotFound(_SPENT)
    return row.game, row.member
