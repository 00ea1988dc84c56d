"""Turns a refusal or a failure into a page, or into JSON for the API. Whatever was typed is given back."""

import logging
from pathlib import PurePosixPath
from urllib.parse import urlencode

import sqlalchemy as sa
from flask import Flask, current_app, g, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge, Unauthorized

from events.disk import DiskFull
from events.errors import Forbidden, KeyReused, Missing, Rebuilding, Unreadable
from events.markup import TagError
from events.writing.clashes import Clash
from events.writing.posts import Overtaken
from forum.web.context import local_path, visitor
from rules.refusal import Refused

logger = logging.getLogger(__name__)

TITLES = {
    400: "That didn't go through",
    401: "Sign in first",
    403: "Not allowed",
    404: "Not found",
    409: "Already sent",
    413: "Too large",
    422: "That can't be done",
    429: "Too fast",
    503: "Not just now",
}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _answer)


def explain(error: Exception) -> tuple[int, str]:
    match error:
        case Clash():
            return 409, str(error)
        case Refused():
            return 422, str(error)
        case NotFound() if error.description != NotFound.description:
            return 404, str(error.description)
        case Missing() | NotFound():
            return 404, "There is nothing here, or it belongs to a game that you aren't in."
        case Forbidden():
            return 403, str(error)
        case KeyReused():
            return 409, "This request's key was already used for something else. Nothing new was saved."
        case Overtaken():
            return 412, "Someone has posted since you last looked. Nothing new was saved."
        case Rebuilding():
            return 503, "This game is being rebuilt from its log. Try again in a moment."
        case DiskFull():
            logger.error("A file was refused, since the disk is nearly full.")
            return 503, f"{error.strerror}. Ask the site's admin to make room, and try again."
        case Unreadable():
            return 503, str(error)
        case Unauthorized():
            return (
                401,
                "You aren't signed in." if not _for_api() else "Send a valid Authorization: Bearer token.",
            )
        case CSRFError():
            return (
                400,
                "This form is from an earlier sign-in, or from another site. Reload its page and retry.",
            )
        case RequestEntityTooLarge():
            return 413, f"A request here can be {request.max_content_length or 0:,} bytes at most."
        case HTTPException():
            return error.code or 500, error.description or ""
        case sa.exc.OperationalError() | sa.exc.TimeoutError():
            logger.error("The database can't be used: %s", error)
            return 503, "The database can't be reached or is full. It is safe to send the same thing again."
    logger.error("A request to %s failed.", request.endpoint, exc_info=error)
    return 500, "Something went wrong on the server. It is safe to send the same thing again."


def _answer(error: Exception) -> ResponseReturnValue:
    if isinstance(error, MethodNotAllowed) and request.method == "GET" and not _for_api():
        return redirect(_page_above(request.path))
    status, message = explain(error)
    headers = (
        {k: v for k, v in error.get_headers() if k != "Content-Type"}
        if isinstance(error, HTTPException)
        else {}
    )
    if isinstance(error, Rebuilding):
        headers["Retry-After"] = "2"
    if _for_api():
        if status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        details: dict[str, object] = {"fixes": error.fixes} if isinstance(error, Refused) else {}
        if isinstance(error, TagError):
            fixes = [*error.fixes, error.as_text] if error.as_text else error.fixes
            details |= {"fixes": fixes, "start": error.start, "end": error.end, "as_text": error.as_text}
        if isinstance(error, Clash):
            found = [{"field": d.label, "yours": d.yours, "saved": d.saved} for d in error.differences]
            details |= {"differences": found, "version": error.version}
        return jsonify(message=message, **details), status, headers
    if request.method == "GET" and visitor() is None and isinstance(error, Unauthorized | Missing):
        return redirect(f"/login?{urlencode({'next': request.full_path.removesuffix('?')})}")
    unread = status == 413 or isinstance(error, DiskFull)
    typed = "" if unread else request.form.get("text", g.get("typed", ""))
    clash = error if isinstance(error, Clash) else None
    title = "It has changed" if clash else TITLES.get(status, "Something went wrong")
    page = render_template("web/error.html", title=title, message=message, typed=typed, found=clash)
    return page, status, headers


def _page_above(path: str) -> str:
    """A phone that restores a tab asks for the address that a form was sent to, which may have no page."""
    routes = current_app.url_map.bind("")
    above = map(str, PurePosixPath(path).parents)
    return local_path(next((each for each in above if routes.test(each, "GET")), "/"))


def _for_api() -> bool:
    return request.path.startswith("/api/")
