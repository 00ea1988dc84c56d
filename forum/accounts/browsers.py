"""The browser's side of signing in: its session, and the mark of having signed in here before."""

import re
import secrets
from datetime import timedelta

from flask import Response, after_this_request, current_app, request, session
from itsdangerous import BadData, URLSafeSerializer

from forum.accounts import credentials
from forum.accounts.accounts import Account, name_key
from forum.web.context import site

_MARK = "rollbook-known"

# The first that matches wins, since most browsers also name the others.
_BROWSERS = {"Edge": "Edg", "Firefox": "Firefox|FxiOS", "Chrome": "Chrome|CriOS", "Safari": "Safari"}
_DEVICES = ("Android", "iPhone", "iPad", "Mac", "Windows", "Linux")


def start_session(account: Account) -> None:
    end_session()
    session["secret"] = credentials.issue(site(), account, "session", _described(request.user_agent.string))
    session.permanent = True
    mark = _marks().dumps([name_key(account.name), secrets.token_hex(8)])

    @after_this_request
    def leave_mark(response: Response) -> Response:
        lasting = timedelta(days=400)
        response.set_cookie(
            _MARK, mark, lasting, path="/login", secure=request.is_secure, httponly=True, samesite="Strict"
        )
        return response


def end_session() -> None:
    if secret := session.get("secret"):
        credentials.revoke(site(), secret)
    session.clear()


def session_secret() -> str:
    return str(session.get("secret", ""))


def known_browser(name: str) -> str:
    """This browser's id, if `name` was the last to sign in with it. It grants nothing but its own limit."""
    try:
        marked, browser = _marks().loads(request.cookies.get(_MARK, ""))
    except BadData:
        return ""
    return str(browser) if marked == name_key(name) else ""


def _marks() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=_MARK)


def _described(agent: str) -> str:
    browser = next((name for name, sign in _BROWSERS.items() if re.search(sign, agent)), "A browser")
    device = next((name for name in _DEVICES if name in agent), "")
    return f"{browser} on {device}" if device else browser
