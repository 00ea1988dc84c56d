from flask import Blueprint, redirect, request, session
from flask.typing import ResponseReturnValue

from forum.accounts.views import local_path
from forum.viewing.eyes import through_eyes_of
from forum.web.context import signed_in, visit

pages = Blueprint("viewing", __name__)


@pages.post("/games/<game:game>/view-as/<number:member>")
def begin(game: str, member: int) -> ResponseReturnValue:
    signed_in()
    session.pop("viewing", None)
    with visit(game) as own:
        through_eyes_of(own, member)
    session["viewing"] = (game, member)
    return redirect(local_path(request.form.get("next", f"/games/{game}")), 303)


@pages.post("/view-as-myself")
def end() -> ResponseReturnValue:
    session.pop("viewing", None)
    return redirect(local_path(request.form.get("next", "")), 303)
