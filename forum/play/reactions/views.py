from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from forum.play.reactions.reactions import SIGNS, react, stamp_of
from forum.web.context import actor
from forum.web.refs import Ref
from forum.web.submission import typed

pages = Blueprint("reactions", __name__)
pages.record_once(lambda state: state.app.jinja_env.globals.update(SIGNS=SIGNS, reactions_stamp=stamp_of))


@pages.post("/posts/<ref:post>/reactions")
def change(post: Ref) -> ResponseReturnValue:
    react(actor(post.game), post.number, typed("add") or typed("remove"), on="add" in request.form)
    return redirect(url_for("posts.permalink", post=post), 303)
