import hmac

from flask import Blueprint, abort, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from forum.accounts import credentials
from forum.accounts.accounts import Account, add_account, authenticate
from forum.accounts.first_run import setup_code
from forum.web.context import site
from rules.refusal import Refused

pages = Blueprint("accounts", __name__)


@pages.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("accounts/login.html", error="")
    try:
        start_session(
            authenticate(site(), request.form.get("username", ""), request.form.get("password", ""))
        )
    except Refused as refusal:
        return render_template("accounts/login.html", error=refusal.message), 422
    return redirect(local_path(request.args.get("next", "")), 303)


@pages.post("/logout")
def logout() -> ResponseReturnValue:
    credentials.revoke(site(), session.get("secret", ""))
    session.clear()
    return redirect("/", 303)


@pages.route("/setup/<code:code>", methods=["GET", "POST"])
def setup(code: str) -> ResponseReturnValue:
    if not hmac.compare_digest(code, setup_code(site()) or ""):
        abort(404)
    if request.method != "POST":
        return render_template("accounts/setup.html", error="")
    try:
        name, password = request.form.get("username", ""), request.form.get("password", "")
        start_session(add_account(site(), name, password, admin=True, only_first=True))
    except Refused as refusal:
        return render_template("accounts/setup.html", error=refusal.message), 422
    return redirect("/", 303)


def start_session(account: Account) -> None:
    session.clear()
    session["secret"] = credentials.issue(site(), account, "session")
    session.permanent = True


def local_path(path: str) -> str:
    """`path` if it stays on this site, and otherwise the front page."""
    local = path.startswith("/") and not path.startswith("//") and "\\" not in path and path.isprintable()
    return path if local else "/"
