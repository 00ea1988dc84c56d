from contextlib import suppress
from textwrap import shorten

import sqlalchemy as sa
from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.errors import Rebuilding
from events.projections.record import RECORD, entries
from events.reading.entries import read_entries
from events.reading.standings import replayed_sheet
from events.writing.actions import review_form, save_form, saved_fields, take_action
from events.writing.reviews import asked_sheet, review_of
from forum.play.blanks.questions import filled, offered
from forum.play.characters.history import history_page
from forum.play.characters.prose import sheet_prose
from forum.play.characters.roster import form_name, keep_review, made_at, saved_message
from forum.play.characters.starting import Start, start_from
from forum.web.context import actor, local_path, view_game
from forum.web.refs import Ref
from forum.web.submission import form_page, typed, version
from rules.table.characters.fallen import fallen_npcs
from rules.table.sheets.state import draft_of

pages = Blueprint("characters", __name__)
pages.add_app_template_global(asked_sheet)
pages.add_app_template_global(sheet_prose)


@pages.get("/games/<game:game>/characters")
def roster(game: str) -> str:
    with view_game(game) as seen:
        seen.preload_names()
        return render_template("play/characters/roster.html", game=seen, fallen=fallen_npcs(seen.scene()))


@pages.get("/characters/<ref:character>")
def show(character: Ref) -> str:
    with view_game(character.game, RECORD) as seen:
        seen.preload_names()
        sheet = replayed_sheet(seen, character.number)
        scene = seen.scene()
        scene.offers_for = character.number
        offers = seen.system.offers(scene) if seen.reader.plays else ()
        review = review_of(seen, character.number)
        html = render_template(
            "play/characters/character.html",
            game=seen,
            character=seen.characters[character.number],
            waiting=draft_of(seen.state.table, character.number),
            sheet=sheet,
            offers=[offer for offer in offers if offer.button and offer.character == character.number],
            history=history_page(
                seen, request.args.get("before", ""), entries.c.character == character.number
            ),
        )
    keep_review(review)
    return html


@pages.get("/games/<game:game>/ledger")
def ledger(game: str) -> str:
    with view_game(game, RECORD) as seen:
        history = history_page(seen, request.args.get("before", ""), entries.c.ledger == sa.true())
        return render_template("play/characters/ledger.html", game=seen, history=history)


@pages.route("/games/<game:game>/forms/<code:name>", methods=["GET", "POST"])
def fill(game: str, name: str, character: int = 0) -> ResponseReturnValue:
    """The builder, and the house rules. `check` shows the points left and saves nothing."""
    answers = (
        {f[2:]: value for f, value in request.form.items() if f.startswith("f.")} if request.form else None
    )

    def submit() -> str:
        position = save_form(actor(game), name, character, answers or {}, version())
        with view_game(game) as seen:
            saved = character or made_at(seen, position)
            flash(saved_message(seen, saved))
        return url_for("characters.show", character=Ref(game, saved)) if saved else request.path

    def draw(error: str) -> str:
        with view_game(game) as seen:
            start = Start(answers)
            if name == "character" and not character and request.form.get("check") != "live":
                start = start_from(seen, answers, request.args.get("start", ""), sure="sure" in request.args)
            form = review_form(seen, name, character, start.answers)
            fields = saved_fields(seen, name, character)
            return render_template(
                "play/characters/form.html",
                game=seen,
                form=form,
                fields=fields,
                start=start,
                name=name,
                error=error,
            )

    return draw("") if answers is None or "check" in request.form else form_page(submit, draw)


@pages.route("/characters/<ref:character>/edit", methods=["GET", "POST"])
def edit(character: Ref) -> ResponseReturnValue:
    with view_game(character.game) as seen:
        name = form_name(seen, character.number)
    return fill(character.game, name, character.number)


@pages.post("/games/<game:game>/actions")
def act(game: str) -> ResponseReturnValue:
    tag = request.form.get("tag", "")
    if "answered" in request.form:
        with view_game(game) as seen:
            tag = filled(offered(seen, tag), request.form)
        g.typed = tag
    position = take_action(actor(game), tag, typed("version"))
    with suppress(Rebuilding), view_game(game, RECORD) as seen:
        told = read_entries(seen, entries.c.position == position)
        flash(shorten(" ".join(line.text for line in reversed(told)), 240, placeholder="…") or "Done.")
    return redirect(local_path(request.form.get("next", url_for("threads.index", game=game))), 303)
