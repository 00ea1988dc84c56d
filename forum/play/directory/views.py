from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Unauthorized

from events.reading.games import view_own_games
from events.view import GameView
from forum.people.accounts import browsers
from forum.people.accounts.newcomers import DAYS_HELD, Newcomer, introduced
from forum.people.accounts.registration import registration_mode
from forum.people.mail.outbox import mail_is_set_up
from forum.play.directory import answering, applying, listings
from forum.play.directory.applications import applications_by, waiting_counts
from forum.web.account import Account
from forum.web.context import actor, number_in, site, view_game, visitor
from forum.web.limits.declaring import limited
from forum.web.submission import form_page, typed, version
from rules.refusal import Refused

pages = Blueprint("directory", __name__)


@pages.app_template_global()
def applications_waiting(seen: GameView) -> int:
    return waiting_counts(seen.con, [seen.id]).get(seen.id, 0) if seen.reader.gm else 0


@pages.get("/directory")
def browse() -> str:
    section: listings.DirectorySection = "public" if request.args.get("show") == "public" else "recruiting"
    system, page = request.args.get("system", ""), number_in(request.args, "page") or 1
    found, more = listings.browse(site(), visitor_id(), section, system, page)
    applicant = visitor() or browsers.newcomer_here()
    with site().database.read() as con:
        applied = applications_by(con, applicant.id) if applicant else {}
    chosen = {"section": section, "system": system, "page": page, "applied": applied}
    choices = listings.rules_choices()
    return render_template("play/directory/index.html", listings=found, more=more, choices=choices, **chosen)


@pages.route("/directory/<game:game>", methods=["GET", "POST"])
@limited("ask")
def apply(game: str) -> ResponseReturnValue:
    def submit() -> str:
        applying.apply(site(), game, _applicant(), typed("text"), version())
        return _sent(game)

    return form_page(submit, lambda error: _listing_page(game, error))


@pages.route("/directory/<game:game>/newcomer", methods=["GET", "POST"])
@limited("newcomer")
def introduce(game: str) -> ResponseReturnValue:
    """The listing's form for someone with no account, apart because it has limits of its own."""
    if visitor():
        return apply(game)

    def submit() -> str:
        browsers.require_not_banned_here()
        newcomer = introduced(site(), typed("username"), typed("password"), typed("address"))
        applying.apply(site(), game, newcomer, typed("text"))
        browsers.start_applying(newcomer)
        return _sent(game)

    return form_page(submit, lambda error: _listing_page(game, error))


@pages.post("/directory/<game:game>/withdraw")
def withdraw(game: str) -> ResponseReturnValue:
    if visitor() or browsers.newcomer_here():
        applying.withdraw(site(), game, _applicant())
    elif not browsers.applied_here():
        raise Unauthorized
    flash(_after_withdrawing(game))
    return redirect(url_for("directory.browse"), 303)


@pages.post("/games/<game:game>/applications/<code:account>")
def answer(game: str, account: str) -> ResponseReturnValue:
    accepted = typed("answer") == "yes"
    answering.answer(actor(game), account, accepted=accepted, version=version())
    with view_game(game) as seen:
        seat = seen.state.game.member_of(account) if accepted else None
        flash(
            f"{seen.member_name(seat.id)} is now a player."
            if seat
            else "They will see that the answer is no."
        )
    return redirect(url_for("games.members", game=game), 303)


def visitor_id() -> str:
    return account.id if (account := visitor()) else ""


def _applicant() -> Account | Newcomer:
    if found := visitor() or browsers.newcomer_here():
        return found
    if browsers.applied_here() and not browsers.admitted_here():
        raise Refused("Your application was withdrawn or has expired. To apply again, choose a name below.")
    raise Unauthorized


def _after_withdrawing(game: str) -> str:
    """The page that had the button may be older than the GM's answer."""
    if name := browsers.admitted_here():
        return f"A GM had already said yes, so you have an account. Sign in as {name}."
    if (applicant := visitor() or browsers.newcomer_here()) is None:
        return "Your application is withdrawn. You had no other, so your name and password aren't kept."
    with site().database.read() as con:
        if game in applications_by(con, applicant.id):
            return "The GM had already declined your application."
        if any(seen.id == game and seen.reader.plays for seen in view_own_games(site(), con, applicant.id)):
            return "The GM had already said yes. You can leave the game from its Members page."
    return "Your application is withdrawn."


def _sent(game: str) -> str:
    flash("Your application is sent.")
    return url_for("directory.apply", game=game)


def _listing_page(game: str, error: str) -> str:
    applicant = visitor() or browsers.newcomer_here()
    admitted = "" if applicant else browsers.admitted_here()
    with site().database.read() as con:
        return render_template(
            "play/directory/listing.html",
            listing=listings.listing_of(site(), con, visitor_id(), game),
            applicant=applicant,
            application=applicant and applications_by(con, applicant.id).get(game),
            admitted=admitted,
            mode=registration_mode(con),
            mail=mail_is_set_up(),
            days_held=DAYS_HELD,
            error=error,
            con=con,
        )
