from datetime import timedelta
from typing import Literal, NamedTuple, get_args

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from forum.web.context import local_path
from forum.web.submission import chosen, typed

pages = Blueprint("display", __name__)

Theme = Literal["system", "light", "dark"]
TextSize = Literal["small", "usual", "large", "largest"]

COOKIE = "rollbook-display"
"""Apart from the session's, so that it outlasts signing out."""
KEPT = timedelta(days=400)


class Display(NamedTuple):
    theme: str
    text: str


@pages.app_template_global()
def display() -> Display:
    theme, _, text = request.cookies.get(COOKIE, "").partition(".")
    return Display(
        theme if theme in get_args(Theme) else "system", text if text in get_args(TextSize) else "usual"
    )


@pages.get("/display")
def show() -> str:
    back = request.args.get("next") or (request.referrer or "").removeprefix(request.host_url.rstrip("/"))
    return render_template("people/display/display.html", back=local_path(back))


@pages.post("/display")
def choose() -> ResponseReturnValue:
    response = redirect(url_for("display.show", next=local_path(typed("next"))), 303)
    choice = f"{chosen('theme', Theme)}.{chosen('text', TextSize)}"
    response.set_cookie(COOKIE, choice, KEPT, secure=request.is_secure, httponly=True, samesite="Lax")
    return response
