from flask import Blueprint, Response, abort, render_template, send_from_directory

from forum.hosting.help import manual

pages = Blueprint("help", __name__)


@pages.get("/help")
def index() -> str:
    return show("README")


@pages.get("/help/<code:page>")
def show(page: str) -> str:
    if page not in manual.page_names():
        abort(404)
    return render_template("hosting/help/help.html", page=manual.render(page), is_index=page == "README")


@pages.get("/help/pictures/<code:page>.webp")
def picture(page: str) -> Response:
    """A guide's picture has the guide's name."""
    return send_from_directory(manual.DOCS / "pictures", f"{page}.webp", mimetype="image/webp")
