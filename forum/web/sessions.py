"""Keeps a visitor's session in a signed cookie."""

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface

from forum.web.headers import cookies_may_be_hidden


class CookieSessions(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        """A session that begins while cookies may be hidden has a spare name, so it replaces no sign-in."""
        usual = super().get_cookie_name(app)
        spare = f"{usual}-spare"
        began_so = cookies_may_be_hidden() or spare in request.cookies
        return spare if began_so and usual not in request.cookies else usual
