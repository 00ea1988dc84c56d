from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from events.projections.story import STORY
from events.reading.pictures import read_picture
from events.writing.pictures import set_portrait
from forum.play.images.encoding import LARGEST_UPLOAD
from forum.play.images.uploads import markdown_for, upload_picture, upload_portrait
from forum.web.context import actor, number_in, view_game
from forum.web.limits.declaring import limited
from forum.web.refs import Ref
from forum.web.sizes import accepts
from forum.web.submission import form_page, typed

pages = Blueprint("images", __name__)
pages.record_once(lambda state: state.app.jinja_env.globals.update(largest_upload=LARGEST_UPLOAD))


@pages.get("/images/<ref:picture>")
def show(picture: Ref) -> ResponseReturnValue:
    with view_game(picture.game, STORY) as seen:
        response = Response(read_picture(seen, picture.number).webp, mimetype="image/webp")
    # A browser asks again each time, so that a picture closes when its post does.
    response.set_etag(str(picture))
    return response.make_conditional(request)


@pages.route("/games/<game:game>/images", methods=["GET", "POST"])
@accepts(LARGEST_UPLOAD)
@limited("upload")
def upload(game: str) -> ResponseReturnValue:
    def submit() -> str:
        return f"{request.path}?added={upload_picture(actor(game), uploaded()).number}"

    def show(error: str) -> str:
        with view_game(game, STORY) as seen:
            seen.require_player()
            picture = None
            if not error and (added := number_in(request.args, "added")):
                read_picture(seen, added)
                picture = Ref(game, added)
            markdown = picture and markdown_for(picture)
            return render_template(
                "play/images/upload.html", game=seen, picture=picture, markdown=markdown, error=error
            )

    return form_page(submit, show)


@pages.post("/characters/<ref:character>/portrait")
@accepts(LARGEST_UPLOAD)
@limited("upload")
def portrait(character: Ref) -> ResponseReturnValue:
    def submit() -> str:
        if "remove" in request.form:
            set_portrait(actor(character.game), character.number, None, typed("version"))
        else:
            upload_portrait(actor(character.game), character.number, uploaded(), typed("version"))
        return url_for("characters.show", character=character)

    def show(error: str) -> str:
        with view_game(character.game) as seen:
            return render_template("play/images/portrait.html", game=seen, character=character, error=error)

    return form_page(submit, show)


def uploaded() -> bytes:
    return request.files["picture"].read() if "picture" in request.files else b""
