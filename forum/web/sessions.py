"""Keeps a visitor's session in a signed cookie."""

import time
from collections.abc import Hashable
from copy import deepcopy
from typing import Any

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from events.store.memory import Memory
from forum.web.headers import cookies_may_be_hidden


class CookieSessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._checked: Memory[Hashable, dict[str, Any]] = Memory(256)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """A good cookie is checked once a minute. Its sign-in is still looked up for every request."""
        key = request.cookies.get(self.get_cookie_name(app)), time.time() // 60
        if held := self._checked.get(key):
            return self.session_class(deepcopy(held))
        if session := super().open_session(app, request):
            self._checked.put(key, deepcopy(dict(session)))
        return session

    def get_cookie_name(self, app: Flask) -> str:
        """A session that begins while cookies may be hidden has a spare name, so it replaces no sign-in."""
        usual = super().get_cookie_name(app)
        spare = f"{usual}-spare"
        began_so = cookies_may_be_hidden() or spare in request.cookies
        return spare if began_so and usual not in request.cookies else usual
