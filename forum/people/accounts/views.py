import hmac

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from forum.people.accounts import browsers, registration, resets
from forum.people.accounts.accounts import authenticate
from forum.people.accounts.first_run import add_first_admin, setup_code
from forum.people.accounts.newcomers import newcomer_with
from forum.people.mail.outbox import mail_is_set_up
from forum.people.passkeys import proving
from forum.people.passkeys.held import read_held
from forum.web.context import absolute, local_path, site, visitor
from forum.web.limits.declaring import limited
from forum.web.submission import form_page, typed

pages = Blueprint("accounts", __name__)


@pages.route("/login", methods=["GET", "POST"])
@limited("sign-in")
def login() -> ResponseReturnValue:
    def submit() -> str:
        if newcomer := newcomer_with(site(), typed("username"), typed("password")):
            browsers.start_applying(newcomer)
            joining = _onward().startswith(("/directory", "/invites/", "/seats/"))
            return _onward() if joining else url_for("home.home")
        account = authenticate(site(), typed("username"), typed("password"))
        if proving.needs_second_factor(site(), account):
            browsers.start_second_step(account)
            return url_for("accounts.second_step", next=request.args.get("next"))
        browsers.start_session(account)
        return _onward()

    return form_page(submit, _login_page)


@pages.route("/login/passkey", methods=["GET", "POST"])
def use_passkey() -> ResponseReturnValue:
    def submit() -> str:
        browsers.start_session(proving.sign_in(site(), typed("passkey")))
        return _onward()

    return form_page(submit, _login_page)


@pages.route("/login/second-step", methods=["GET", "POST"])
@limited("password")
def second_step() -> ResponseReturnValue:
    if (account := browsers.at_second_step()) is None:
        if visitor():
            return redirect(_onward(), 303)
        flash("That sign-in has expired. Give your password again.")
        return redirect(url_for("accounts.login", next=_onward()), 303)

    def submit() -> str:
        proving.require_second_factor(site(), account, _proof())
        browsers.start_session(account)
        if not typed("recovery_code").strip():
            return _onward()
        flash("That recovery code is now used up. If a passkey is lost, add a new one and remove it.")
        return url_for("passkeys.show")

    def show(error: str) -> str:
        options = proving.second_factor_options(site(), account)
        return render_template(
            "people/accounts/second_step.html", error=error, account=account, options=options
        )

    return form_page(submit, show)


@pages.post("/logout")
def logout() -> ResponseReturnValue:
    browsers.end_session()
    return redirect(url_for("home.home"), 303)


@pages.route("/register", methods=["GET", "POST"])
@limited("register")
def register() -> ResponseReturnValue:
    invite = request.args.get("invite", "")

    def submit() -> str:
        browsers.require_not_banned_here()
        browsers.start_session(registration.register(site(), typed("username"), typed("password"), invite))
        return _onward()

    def show(error: str) -> str:
        with site().database.read() as con:
            obstacle = registration.obstacle(con, invite)
        return render_template("people/accounts/register.html", error=error, obstacle=obstacle)

    return form_page(submit, show)


@pages.route("/setup/<code:code>", methods=["GET", "POST"])
@limited("register")
def setup(code: str) -> ResponseReturnValue:
    if not hmac.compare_digest(code, setup_code(site()) or ""):
        abort(404)

    def submit() -> str:
        browsers.start_session(add_first_admin(site(), typed("username"), typed("password")))
        return url_for("home.home")

    return form_page(submit, lambda error: render_template("people/accounts/setup.html", error=error))


@pages.route("/reset", methods=["GET", "POST"])
@limited("forgot")
def forgot() -> ResponseReturnValue:
    def submit() -> str:
        resets.mail_reset_link(site(), typed("username"), absolute(url_for("home.home")))
        flash("If that matches an account with an email address, a link is on its way. It works for an hour.")
        return url_for("accounts.login")

    return form_page(
        submit,
        lambda error: render_template("people/accounts/forgot.html", error=error, mail=mail_is_set_up()),
    )


@pages.route("/reset/<code:code>", methods=["GET", "POST"])
@limited("password")
def reset(code: str) -> ResponseReturnValue:
    account = resets.account_to_reset(site(), code)

    def submit() -> str:
        own = browsers.belongs_to(account)
        browsers.start_session(
            resets.reset_password(site(), code, typed("password"), _proof(), own_browser=own)
        )
        flash("Your password is changed. Your other sign-ins and your API tokens have ended.")
        return url_for("home.home")

    def show(error: str) -> str:
        with site().database.read() as con:
            held = read_held(con, account.id)
        shown = {"account": account, "held": held, "options": proving.second_factor_options(site(), account)}
        return render_template("people/accounts/reset.html", error=error, **shown)

    return form_page(submit, show)


def _login_page(error: str) -> str:
    with site().database.read() as con:
        mode = registration.registration_mode(con)
    name, options = request.form.get("username") or browsers.admitted_here(), proving.sign_in_options()
    return render_template("people/accounts/login.html", error=error, mode=mode, name=name, options=options)


def _proof() -> proving.Proof:
    return proving.Proof(typed("passkey"), typed("recovery_code"))


def _onward() -> str:
    return local_path(request.args.get("next", ""))
