"""What every request passes through: who is asking, the CSRF check, and the security headers."""

from flask import Flask, Response, g, request, session
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import Unauthorized

from forum.accounts.credentials import account_with
from forum.web.context import site

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def install(app: Flask) -> None:
    # A post may take days to write, so its form's token lasts as long as the sign-in does.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    csrf = CSRFProtect(app)

    @app.before_request
    def identify() -> None:
        if request.endpoint in ("assets.asset", "hosting.health"):
            return
        if request.blueprint == "api" and request.authorization:
            g.account = account_with(site(), request.authorization.token or "", "token")
            if g.account is None:
                raise Unauthorized
            return
        if secret := session.get("secret"):
            g.account = account_with(site(), secret, "session")
        if request.endpoint and request.method not in ("GET", "HEAD", "OPTIONS"):
            if request.blueprint == "api" and g.get("account") is None:
                raise Unauthorized
            csrf.protect()

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.extend(HEADERS)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response
