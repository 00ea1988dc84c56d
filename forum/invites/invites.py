"""An invite is a link that lets anyone who has it join a game as a player, for two weeks."""

import secrets
import time
from typing import NamedTuple

import sqlalchemy as sa
from werkzeug.exceptions import NotFound

from events.game.reader import Reader
from events.site import Site
from events.store.log import read_head
from events.visit import Visit
from events.writing.members import seat
from events.writing.writer import Pen, Writer
from forum.accounts.accounts import Account
from forum.invites.tables import invites

LIFETIME = 14 * 24 * 3600


class Invite(NamedTuple):
    code: str
    game: str
    expires: int


class Invitation(NamedTuple):
    """What an invite tells someone who isn't in its game yet."""

    game: str
    name: str
    about: str
    system: str
    gms: list[str]


def make_invite(pen: Pen) -> Invite:
    invite = Invite(secrets.token_urlsafe(16), pen.game, int(time.time()) + LIFETIME)

    def decide(writer: Writer) -> None:
        writer.require_gm()
        writer.con.execute(invites.insert(), invite._asdict())

    pen.write("invite", decide)
    return invite


def revoke_invites(pen: Pen) -> None:
    def decide(writer: Writer) -> None:
        writer.require_gm()
        writer.con.execute(invites.delete().where(invites.c.game == pen.game))

    pen.write("revoke", decide)


def open_invites(visit: Visit) -> list[Invite]:
    if not visit.reader.gm:
        return []
    query = sa.select(invites).where(invites.c.game == visit.id, invites.c.expires > visit.time)
    return [Invite(*row) for row in visit.con.execute(query.order_by(invites.c.expires.desc()))]


def invitation(site: Site, code: str) -> Invitation:
    with site.database.read() as con:
        visit = Visit(site, con, read_head(con, _game_of(con, code)), {}, "")
        visit = visit.seen_by(Reader.onlooker(visit.state))
        game = visit.state.game
        gms = [visit.member_name(member.id) for member in game.members.values() if member.role == "gm"]
        return Invitation(visit.id, visit.name, visit.spell(game.options.about), visit.system.name, gms)


def accept(site: Site, code: str, account: Account) -> str:
    """Gives the game's id. Accepting twice changes nothing."""
    with site.database.read() as con:
        game = _game_of(con, code)
    Pen(site, game, account.id).write("join", lambda writer: seat(writer, account.id, account.name, "player"))
    return game


def _game_of(con: sa.Connection, code: str) -> str:
    game = con.scalar(
        sa.select(invites.c.game).where(invites.c.code == code, invites.c.expires > time.time())
    )
    if game is None:
        raise NotFound("This invite has expired or was withdrawn. Ask the game's GM for a new one.")
    return str(game)
