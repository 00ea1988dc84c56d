from collections.abc import Mapping
from typing import Annotated, Any

from flask import url_for
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from events.game.state import Role
from events.reading.games import view_own_games
from events.view import GameView
from events.writing.clashes import version_of
from events.writing.games import open_game, set_options, settings_of
from events.writing.members import seat_of
from forum.play.games import roles
from forum.play.games.bans import banned_members
from forum.web.api import call
from forum.web.context import absolute, actor, idempotency_key, signed_in, site, view_game
from forum.web.limits.declaring import limited
from forum.web.refs import Ref


class NewGame(Struct):
    name: str
    system: str
    about: str = ""
    preset: str = ""
    """For Freeform, the `name` of one that `/presets` lists."""


class GameChange(Struct):
    name: str | None = None
    about: str | None = None
    colour: str | None = None
    """red, orange, gold, green, teal, blue, purple, pink or slate. Empty leaves it to the site."""
    public: bool | None = None
    """Anyone can read what a spectator can, of what is written from now on."""
    earlier_public: bool | None = None
    """Opens what was written before the game was made public, too."""
    recruiting: bool | None = None
    """The directory shows its name, description, system, GMs and posting rate, and takes applications."""
    archived: bool | None = None
    witness_gms: bool | None = None
    version: str = ""


class Bequest(Struct):
    character: Annotated[int, Meta(ge=1, le=999_999_999)]
    member: Annotated[int, Meta(ge=0, le=999_999_999)]


class RoleChange(Struct):
    role: Role
    hand_over: list[Bequest] = []
    """Who gets the characters of a member who stops playing. The rest go to the GMs."""
    version: str = ""


class MemberOut(Struct):
    id: int
    name: str
    role: Role
    version: str
    banned_until: int | UnsetType = UNSET
    """While a member is banned from the site. Only a GM who gets the one game is told."""


class GameOut(Struct):
    id: str
    url: str
    name: str
    about: str
    colour: str
    banner: str | None
    """Its address."""
    system: str
    member: int
    """The caller's id among `members`, or 0."""
    members: list[MemberOut]
    public: bool
    earlier_public: bool
    recruiting: bool
    archived: bool
    witness_gms: bool
    version: str


class GameList(Struct):
    games: list[GameOut]


def game_out(seen: GameView, banned: Mapping[int, int] = {}) -> GameOut:
    seen.preload_names()
    members = [
        MemberOut(
            m.id, seen.member_name(m.id), m.role, version_of(seat_of(seen, m.id)), banned.get(m.id, UNSET)
        )
        for m in seen.state.game.members.values()
        if m.role != "gone"
    ]
    settings, banner = settings_of(seen), seen.state.game.banner
    own: dict[str, Any] = {
        "system": seen.system.key,
        "banner": absolute(url_for("images.show", picture=Ref(seen.id, banner))) if banner else None,
        "member": seen.reader.member,
        "version": version_of(settings),
    }
    return GameOut(
        seen.id, absolute(url_for("threads.index", game=seen.id)), members=members, **settings | own
    )


@call("GET", "/games")
def list_games() -> GameList:
    """List the games that you are in."""
    with site().database.read() as con:
        return GameList([game_out(seen) for seen in view_own_games(site(), con, signed_in().id)])


@call("POST", "/games", 201)
@limited("ask")
def create_game(body: NewGame) -> GameOut:
    """Open a private game, as its GM."""
    account = signed_in()
    details = body.name, body.system, body.about
    return show_game(open_game(site(), account.id, account.name, *details, idempotency_key(), body.preset))


@call("GET", "/games/<game:game>")
def show_game(game: str) -> GameOut:
    """Get a game and its members."""
    with view_game(game) as seen:
        return game_out(seen, banned_members(seen))


@call("PATCH", "/games/<game:game>")
def change_game(game: str, body: GameChange) -> GameOut:
    """Change a game's settings."""
    set_options(actor(game), **{name: value for name, value in asdict(body).items() if value is not None})
    return show_game(game)


@call("PATCH", "/games/<game:game>/members/<number:member>", 204)
def change_role(game: str, member: int, body: RoleChange) -> None:
    """Change a member's role. `gone` is leaving or removal, and a removal withdraws the invites."""
    roles.change_role(
        actor(game),
        member,
        body.role,
        [(each.character, each.member) for each in body.hand_over],
        body.version,
    )
