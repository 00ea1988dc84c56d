"""A page with a form that posts to itself."""

from collections.abc import Callable
from typing import Any, get_args

from flask import redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from rules.refusal import Refused


def form_page(submit: Callable[[], str], show: Callable[[str], str]) -> ResponseReturnValue:
    """`submit` gives the address to go on to. `show` draws the page, with the refusal if there was one."""
    if request.method != "POST":
        return show("")
    try:
        return redirect(submit(), 303)
    except Refused as refusal:
        return show(refusal.message), 422


def typed(name: str) -> str:
    return request.form.get(name, "")


def chosen(name: str, literal: Any) -> Any:
    """A field that has to be one of a `Literal`'s values."""
    if typed(name) not in get_args(literal):
        raise BadRequest(f"“{name}” must be one of {', '.join(get_args(literal))}.")
    return typed(name)
