from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from forum.accounts.registration import registration_mode
from forum.directory import applications, listings
from forum.web.context import number_in, pen, signed_in, site, visitor
from forum.web.submission import form_page, typed
from rules.registry import SYSTEMS

pages = Blueprint("directory", __name__)


@pages.get("/directory")
def browse() -> str:
    shelf: listings.Shelf = "public" if request.args.get("show") == "public" else "recruiting"
    system, page = request.args.get("system", ""), number_in(request.args, "page") or 1
    found, more = listings.browse(site(), visitor_id(), shelf, system, page)
    chosen = {"shelf": shelf, "system": system, "page": page}
    return render_template("directory/index.html", listings=found, more=more, systems=SYSTEMS, **chosen)


@pages.route("/directory/<game:game>", methods=["GET", "POST"])
def apply(game: str) -> ResponseReturnValue:
    def submit() -> str:
        applications.apply(site(), game, signed_in().id, typed("text"))
        flash("Sent. If a GM says yes, the game will appear on your front page.")
        return request.path

    def show(error: str) -> str:
        with site().database.read() as con:
            return render_template(
                "directory/listing.html",
                listing=listings.listing_of(site(), con, visitor_id(), game),
                application=applications.own_application(con, game, visitor_id()),
                mode=registration_mode(con),
                error=error,
            )

    return form_page(submit, show)


@pages.post("/directory/<game:game>/withdraw")
def withdraw(game: str) -> ResponseReturnValue:
    applications.withdraw(site(), game, signed_in().id)
    flash("Your application is withdrawn.")
    return redirect("/directory", 303)


@pages.post("/games/<game:game>/applications/<code:account>")
def answer(game: str, account: str) -> ResponseReturnValue:
    accepted = typed("answer") == "yes"
    applications.answer(pen(game), account, accepted=accepted)
    flash("They are now a player." if accepted else "They will see that the answer is no.")
    return redirect(f"/games/{game}/members", 303)


def visitor_id() -> str:
    return account.id if (account := visitor()) else ""
