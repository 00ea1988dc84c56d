from msgspec import Struct

from forum.games.api import GameOut, show_game
from forum.invites import invites
from forum.web.api import call
from forum.web.context import absolute, pen, signed_in, site


class InviteOut(Struct):
    code: str
    url: str
    expires: int


@call("POST", "/games/<game:game>/invites", 201)
def make_invite(game: str) -> InviteOut:
    """Make an invite, which anyone can use for two weeks."""
    invite = invites.make_invite(pen(game))
    return InviteOut(invite.code, absolute(f"/invites/{invite.code}"), invite.expires)


@call("DELETE", "/games/<game:game>/invites", 204)
def revoke_invites(game: str) -> None:
    """Withdraw all of the game's invites."""
    invites.revoke_invites(pen(game))


@call("POST", "/invites/<code:code>")
def accept_invite(code: str) -> GameOut:
    """Join a game as a player."""
    return show_game(invites.accept(site(), code, signed_in()))
