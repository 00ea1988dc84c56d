from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from events.reading.calls import answerer
from events.writing.calls import make_call, withdraw_call
from forum.away.status import away_members
from forum.calls import nudges
from forum.calls.answering import answer_call
from forum.calls.cards import call_cards
from forum.calls.turns import turns_by_member
from forum.web.context import number_in, pen, visit
from forum.web.refs import Ref
from rules.refusal import Refused

pages = Blueprint("calls", __name__)
pages.add_app_template_global(call_cards)


@pages.get("/games/<game:game>/calls")
def index(game: str) -> str:
    with visit(game) as seen:
        seen.preload_names()
        away, turns = away_members(seen), turns_by_member(seen) if seen.reader.gm else {}
        cards = call_cards(seen, away=away)
        return render_template("calls/index.html", game=seen, cards=cards, away=away, turns=turns)


@pages.route("/threads/<ref:thread>/calls/new", methods=["GET", "POST"])
def new(thread: Ref) -> ResponseReturnValue:
    error, form = "", request.form
    if not all(each.isascii() and each.isdigit() and len(each) < 10 for each in form.getlist("character")):
        raise BadRequest("“character” must be a whole number.")
    chosen = [int(each) for each in form.getlist("character")]
    if request.method == "POST":
        try:
            call = make_call(
                pen(thread.game), thread.number, chosen, form.get("tag", ""), form.get("note", "")
            )
            return redirect(f"/threads/{thread}?page=last#call-{call}", 303)
        except Refused as refusal:
            error = str(refusal)
    with visit(thread.game) as seen:
        seen.require_gm()
        found = seen.thread(thread.number)
        seen.preload_names([found.title])
        players = {c: m for c in seen.state.table.characters if (m := answerer(seen.state, c, found.id))}
        shown = {"thread": found, "players": players, "away": away_members(seen), "chosen": chosen}
        page = render_template("calls/new.html", game=seen, error=error, **shown)
        return page, 422 if error else 200


@pages.post("/games/<game:game>/calls/<number:number>/answer")
def answer(game: str, number: int) -> ResponseReturnValue:
    post = answer_call(pen(game), number, number_in(request.form, "character") or 0)
    return redirect(f"/posts/{Ref(game, post)}", 303)


@pages.post("/games/<game:game>/calls/<number:number>/nudge")
def nudge(game: str, number: int) -> ResponseReturnValue:
    nudges.nudge(pen(game), number)
    flash("Nudged. Anyone who is away is left in peace.")
    return redirect(f"/games/{game}/calls", 303)


@pages.post("/games/<game:game>/calls/<number:number>/withdraw")
def withdraw(game: str, number: int) -> ResponseReturnValue:
    character = number_in(request.form, "character") or 0
    withdraw_call(pen(game), number, character)
    flash("The call no longer waits for that character." if character else "The call is withdrawn.")
    return redirect(f"/games/{game}/calls", 303)
