from flask import url_for
from msgspec import Struct

from forum.people.admissions.invites import Invite, InvitedAs
from forum.play.games.api import GameOut, show_game
from forum.play.invites import invites
from forum.web.api import call
from forum.web.context import absolute, actor, signed_in, site, view_game


class NewInvite(Struct):
    role: InvitedAs = "player"


class InviteOut(Struct):
    code: str
    url: str
    expires: int
    role: InvitedAs


class InviteList(Struct):
    invites: list[InviteOut]


class InvitationOut(Struct):
    role: InvitedAs
    game: str
    name: str
    about: str
    system: str
    gms: list[str]


@call("POST", "/games/<game:game>/invites", 201)
def make_invite(game: str, body: NewInvite) -> InviteOut:
    """Make an invite, which anyone can use for two weeks."""
    return _invite_out(invites.make_invite(actor(game), body.role))


@call("GET", "/games/<game:game>/invites")
def list_invites(game: str) -> InviteList:
    """List the game's open invites, as a GM."""
    with view_game(game) as seen:
        seen.require_gm()
        return InviteList([_invite_out(invite) for invite in invites.open_invites(seen)])


@call("DELETE", "/games/<game:game>/invites", 204)
def revoke_invites(game: str) -> None:
    """Withdraw all of the game's invites."""
    invites.revoke_invites(actor(game))


@call("DELETE", "/games/<game:game>/invites/<code:code>", 204)
def revoke_invite(game: str, code: str) -> None:
    """Withdraw one invite."""
    invites.revoke_invites(actor(game), code)


@call("GET", "/invites/<code:code>")
def show_invite(code: str) -> InvitationOut:
    """Get what an invite is to."""
    invite, blurb = invites.invitation(site(), code)
    return InvitationOut(invite.role, *blurb.words)


@call("POST", "/invites/<code:code>")
def accept_invite(code: str) -> GameOut:
    """Join a game, in the role that the invite gives."""
    return show_game(invites.accept(site(), code, signed_in()))


def _invite_out(invite: Invite) -> InviteOut:
    return InviteOut(
        invite.code, absolute(url_for("invites.accept", code=invite.code)), invite.expires, invite.role
    )
