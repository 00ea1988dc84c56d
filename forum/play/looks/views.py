from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.game.state import COLOURS
from events.writing.colours import set_speech_colour
from events.writing.pictures import set_banner
from forum.play.images.encoding import LARGEST_UPLOAD
from forum.play.images.uploads import upload_banner
from forum.play.images.views import uploaded
from forum.play.looks.banners import look_of, read_banner, skyline
from forum.play.looks.cast import cast_of
from forum.play.looks.passage import latest_passage
from forum.web.context import actor, site, view_game, visitor
from forum.web.limits.declaring import limited
from forum.web.refs import Ref
from forum.web.sizes import accepts
from forum.web.submission import form_page, typed

pages = Blueprint("looks", __name__)
pages.record_once(lambda state: state.app.jinja_env.globals.update(COLOURS=COLOURS))
pages.add_app_template_global(look_of)
pages.add_app_template_global(skyline)
pages.add_app_template_global(cast_of)
pages.add_app_template_global(latest_passage)


@pages.get("/games/<game:game>/banner")
def banner(game: str) -> ResponseReturnValue:
    account = visitor()
    number, webp = read_banner(site(), game, account.id if account else "")
    response = Response(webp, mimetype="image/webp")
    response.set_etag(str(Ref(game, number)))
    return response.make_conditional(request)


@pages.post("/games/<game:game>/banner")
@accepts(LARGEST_UPLOAD)
@limited("upload")
def change_banner(game: str) -> ResponseReturnValue:
    def submit() -> str:
        if "remove" in request.form:
            set_banner(actor(game), None)
        else:
            upload_banner(actor(game), uploaded())
        flash("Saved.")
        return url_for("games.settings", game=game, _anchor="banner")

    def show(error: str) -> str:
        with view_game(game) as seen:
            seen.require_gm()
            return render_template("play/looks/banner.html", game=seen, error=error)

    return form_page(submit, show)


@pages.post("/characters/<ref:character>/colour")
def speech_colour(character: Ref) -> ResponseReturnValue:
    set_speech_colour(actor(character.game), character.number, typed("colour"))
    flash("Saved.")
    return redirect(url_for("characters.show", character=character), 303)
