"""What every request passes through: its host, who asks, their turn, the CSRF check, limits and repeats."""

from flask import Flask, Response, g, request, session
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import Unauthorized

from forum.people.accounts import limiting
from forum.people.accounts.credentials import account_with
from forum.web import headers, hosts
from forum.web.context import site, visitor
from forum.web.repeats import replaying
from forum.web.security_log import record

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}
# A browser fits a picture that is opened by itself to the window, and zooms it, with styles of its own.
_PICTURE_POLICY = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'"
_PICTURES = {"images.show", "moderation.picture"}

_IMPERSONAL = {
    "assets.asset",
    "hosting.health",
    "hosting.alive",
    "app.manifest",
    "app.service_worker",
    "app.offline",
}
SELF_PROVING = {
    "api.accounts_register",
    "api.accounts_login",
    "api.accounts_forgot",
    "api.accounts_reset",
    "api.directory_introduce",
    "api.directory_newcomer_list",
    "api.directory_newcomer_withdraw",
    "mail.unsubscribe",
}
"""Endpoints that act on what the request itself holds and never on a cookie, so forging one gains nothing."""

_NEVER_STORED = {"api", "accounts", "profile", "passkeys", "admin", "moderation"}


def install(app: Flask) -> None:
    # A post may take days to write, so its form's token lasts as long as the sign-in does.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    csrf = CSRFProtect(app)
    hosts.install(app, app.extensions["rollbook"].settings.url)

    @app.before_request
    def identify() -> None:
        """Refuses nothing, and leaves the body unread."""
        g.impersonal = request.endpoint in _IMPERSONAL
        if g.impersonal or request.endpoint in SELF_PROVING:
            return
        if request.blueprint == "api" and request.authorization:
            g.account = account_with(site(), request.authorization.token or "", "token")
        elif secret := session.get("secret"):
            g.account = account_with(site(), secret, "session")

    limiting.install_turns(app)
    app.before_request(replaying.replay)

    @app.before_request
    def admit() -> None:
        if g.impersonal:
            return
        headers.require_readable_headers()
        if request.endpoint in SELF_PROVING:
            return
        if request.blueprint == "api" and request.authorization:
            if g.account is None:
                record("wrong token")
                raise Unauthorized
            return
        if request.endpoint and request.method not in ("GET", "HEAD", "OPTIONS"):
            if request.blueprint == "api" and g.get("account") is None:
                raise Unauthorized
            headers.require_readable_cookies()
            try:
                csrf.protect()
            except CSRFError:
                record("form not from here")
                raise

    limiting.install(app)
    app.before_request(replaying.claim)
    app.after_request(replaying.keep)

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.extend(HEADERS)
        if request.endpoint in _PICTURES and response.status_code < 400:
            response.headers["Content-Security-Policy"] = _PICTURE_POLICY
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        secret = request.blueprint in _NEVER_STORED
        response.headers.setdefault("Cache-Control", "no-store" if secret else "private, no-cache")
        if response.status_code in (403, 429):
            account = visitor()
            record("forbidden" if response.status_code == 403 else "limited", account=account and account.id)
        return response
