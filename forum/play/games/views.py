from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.game.state import Role
from events.writing.games import SWITCHES, open_game, set_options, settings_of
from events.writing.members import changeable, characters_of, seat_of
from events.writing.presets import takes_presets
from forum.people.accounts.accounts import FOR_GOOD
from forum.people.accounts.registration import registration_mode
from forum.people.away.status import away_members
from forum.play.directory.applications import waiting_for
from forum.play.games import roles
from forum.play.games.bans import banned_members
from forum.play.invites.invites import open_invites
from forum.web.context import actor, idempotency_key, local_path, number_in, signed_in, site, view_game
from forum.web.limits.declaring import limited
from forum.web.submission import chosen, form_page, typed, version
from rules.registry import SYSTEMS

pages = Blueprint("games", __name__)


@pages.route("/games/new", methods=["GET", "POST"])
@limited("ask")
def new() -> ResponseReturnValue:
    account = signed_in()

    def submit() -> str:
        details = (typed("name"), typed("system"), typed("about"))
        # The menu is hidden, with whatever it was left at, while another system is chosen.
        system = SYSTEMS.get(typed("system"))
        preset = typed("preset") if system and takes_presets(system) else ""
        game = open_game(site(), account.id, account.name, *details, idempotency_key(), preset)
        return url_for("threads.index", game=game)

    return form_page(
        submit, lambda error: render_template("play/games/new.html", systems=SYSTEMS.values(), error=error)
    )


@pages.get("/games/<game:game>/members")
def members(game: str) -> str:
    with view_game(game) as seen:
        seen.preload_names()
        return render_template(
            "play/games/members.html",
            game=seen,
            away=away_members(seen) if seen.reader.member else {},
            banned=banned_members(seen),
            for_good=FOR_GOOD,
            invites=open_invites(seen),
            mode=registration_mode(seen.con),
            applications=waiting_for(seen) if seen.reader.gm else [],
        )


@pages.route("/games/<game:game>/members/<number:member>", methods=["GET", "POST"])
def change_role(game: str, member: int) -> ResponseReturnValue:
    """A GM's page for one member, and anyone's page for leaving."""

    def submit() -> str:
        role, heirs = chosen("role", Role), []
        with view_game(game) as seen:
            leaving = (member, role) == (seen.reader.member, "gone")
            if role in ("spectator", "gone"):
                own = characters_of(seen, member)
                heirs = [(c.id, number_in(request.form, f"heir.{c.id}") or 0) for c in own]
        roles.change_role(actor(game), member, role, heirs, version())
        flash("You have left the game." if leaving else "Saved.")
        return url_for("home.home") if leaving else url_for("games.members", game=game)

    def show(error: str) -> str:
        with view_game(game) as seen:
            found = changeable(seen, member, "gm" if seen.reader.gm else "gone")
            seen.preload_names()
            characters = characters_of(seen, member)
            return render_template(
                "play/games/member.html",
                game=seen,
                member=found,
                characters=characters,
                seat=seat_of(seen, member),
                error=error,
            )

    return form_page(submit, show)


@pages.route("/games/<game:game>/settings", methods=["GET", "POST"])
def settings(game: str) -> ResponseReturnValue:
    def submit() -> str:
        switches = {name: name in request.form for name in ("recruiting", "witness_gms")}
        set_options(
            actor(game), typed("name"), typed("about"), version(), request.form.get("colour"), **switches
        )
        flash("Saved.")
        return request.path

    return form_page(submit, lambda error: _for_gms(game, "play/games/settings.html", error))


@pages.get("/games/<game:game>/settings/public")
def publishing(game: str) -> str:
    return _for_gms(game, "play/games/publishing.html")


@pages.post("/games/<game:game>/settings/switch")
def switch(game: str) -> ResponseReturnValue:
    switches = {name: typed(name) == "on" for name in SWITCHES if name in request.form}
    set_options(actor(game), None, None, "", None, **switches)
    flash("The game is now in the directory." if switches.get("recruiting") else "Saved.")
    return redirect(local_path(typed("next") or url_for("games.settings", game=game)), 303)


def _for_gms(game: str, template: str, error: str = "") -> str:
    with view_game(game) as seen:
        seen.require_gm()
        return render_template(
            template, game=seen, options=seen.state.game.options, settings=settings_of(seen), error=error
        )
