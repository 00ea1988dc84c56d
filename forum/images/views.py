from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from events.projections.story import STORY
from events.reading.pictures import read_picture
from events.writing.pictures import set_portrait
from forum.images.encoding import LARGEST_UPLOAD
from forum.images.uploads import markdown_for, upload_picture, upload_portrait
from forum.web.context import pen, visit
from forum.web.refs import Ref
from forum.web.sizes import accepts
from rules.refusal import Refused

pages = Blueprint("images", __name__)


@pages.get("/images/<ref:picture>")
def show(picture: Ref) -> ResponseReturnValue:
    with visit(picture.game, STORY) as seen:
        response = Response(read_picture(seen, picture.number).webp, mimetype="image/webp")
    # A browser asks again each time, so that a picture closes when its post does.
    response.set_etag(str(picture))
    return response.make_conditional(request)


@pages.route("/games/<game:game>/images", methods=["GET", "POST"])
@accepts(LARGEST_UPLOAD)
def upload(game: str) -> ResponseReturnValue:
    picture, error = None, ""
    if request.method == "POST":
        try:
            picture = upload_picture(pen(game), _upload())
        except Refused as refusal:
            error = refusal.message
    with visit(game) as seen:
        seen.require_player()
        markdown = picture and markdown_for(picture)
        page = render_template(
            "images/upload.html", game=seen, picture=picture, markdown=markdown, error=error
        )
        return page, 422 if error else 200


@pages.post("/characters/<ref:character>/portrait")
@accepts(LARGEST_UPLOAD)
def portrait(character: Ref) -> ResponseReturnValue:
    if "remove" in request.form:
        set_portrait(pen(character.game), character.number, None)
    else:
        upload_portrait(pen(character.game), character.number, _upload())
    return redirect(f"/characters/{character}", 303)


def _upload() -> bytes:
    return request.files["picture"].read() if "picture" in request.files else b""
