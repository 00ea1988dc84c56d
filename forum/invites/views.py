from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from forum.accounts.accounts import add_account
from forum.accounts.views import start_session
from forum.invites import invites
from forum.web.context import pen, site, visitor
from rules.refusal import Refused

pages = Blueprint("invites", __name__)


@pages.post("/games/<game:game>/invites")
def make(game: str) -> ResponseReturnValue:
    invites.make_invite(pen(game))
    return redirect(f"/games/{game}/members#invites", 303)


@pages.post("/games/<game:game>/invites/revoke")
def revoke(game: str) -> ResponseReturnValue:
    invites.revoke_invites(pen(game))
    flash("The invite links no longer work.")
    return redirect(f"/games/{game}/members", 303)


@pages.route("/invites/<code:code>", methods=["GET", "POST"])
def accept(code: str) -> ResponseReturnValue:
    invitation = invites.invitation(site(), code)
    if request.method != "POST":
        return render_template("invites/invite.html", invitation=invitation, error="")
    try:
        if (account := visitor()) is None:
            account = add_account(site(), request.form.get("username", ""), request.form.get("password", ""))
            start_session(account)
        return redirect(f"/games/{invites.accept(site(), code, account)}", 303)
    except Refused as refusal:
        return render_template("invites/invite.html", invitation=invitation, error=refusal.message), 422
