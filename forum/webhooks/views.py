from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from forum.web.context import pen, visit
from forum.webhooks.hooks import remove_webhook, set_webhook, webhook_status
from rules.refusal import Refused

pages = Blueprint("webhooks", __name__)


@pages.route("/games/<game:game>/webhook", methods=["GET", "POST"])
def show(game: str) -> ResponseReturnValue:
    error = ""
    if request.method == "POST":
        try:
            set_webhook(pen(game), request.form.get("url", ""))
        except Refused as refusal:
            error = refusal.message
        else:
            flash("Saved. A first message should reach the channel in a few seconds.")
            return redirect(request.path, 303)
    with visit(game) as seen:
        page = render_template("webhooks/webhook.html", game=seen, hook=webhook_status(seen), error=error)
        return page, 422 if error else 200


@pages.post("/games/<game:game>/webhook/remove")
def remove(game: str) -> ResponseReturnValue:
    remove_webhook(pen(game))
    flash("The webhook is removed.")
    return redirect(f"/games/{game}/webhook", 303)
