from typing import get_args

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from events.game.state import Role
from events.writing.games import open_game, set_options
from events.writing.members import set_role
from forum.invites.invites import open_invites
from forum.web.context import idempotency_key, pen, signed_in, site, visit
from rules.refusal import Refused
from rules.registry import SYSTEMS

pages = Blueprint("games", __name__)


@pages.route("/games/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    account, form = signed_in(), request.form
    if request.method != "POST":
        return render_template("games/new.html", systems=SYSTEMS.values(), error="")
    try:
        details = (form.get("name", ""), form.get("system", ""), form.get("about", ""))
        return redirect(
            f"/games/{open_game(site(), account.id, account.name, *details, idempotency_key())}", 303
        )
    except Refused as refusal:
        return render_template("games/new.html", systems=SYSTEMS.values(), error=refusal.message), 422


@pages.get("/games/<game:game>/members")
def members(game: str) -> str:
    with visit(game) as seen:
        seen.preload_names()
        return render_template("games/members.html", game=seen, invites=open_invites(seen))


@pages.post("/games/<game:game>/members/<number:member>")
def change_role(game: str, member: int) -> ResponseReturnValue:
    role = next((role for role in get_args(Role) if role == request.form.get("role")), None) or abort(400)
    set_role(pen(game), member, role)
    return redirect("/" if "leaving" in request.form else f"/games/{game}/members", 303)


@pages.route("/games/<game:game>/settings", methods=["GET", "POST"])
def settings(game: str) -> ResponseReturnValue:
    error = ""
    if request.method == "POST":
        try:
            set_options(pen(game), request.form.get("name", ""), request.form.get("about", ""))
            flash("Saved.")
            return redirect(f"/games/{game}/settings", 303)
        except Refused as refusal:
            error = refusal.message
    with visit(game) as seen:
        seen.require_gm()
        return render_template("games/settings.html", game=seen, error=error), 422 if error else 200
