"""Wires the features into one Flask app."""

from collections.abc import Iterable
from contextlib import closing
from datetime import timedelta
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response

from events.keys import private_key
from events.site import Site
from forum import guards
from forum.features import feature_modules
from forum.web import api, assets, errors, sizes, templating
from forum.web.limits.turns import move_bulky_read
from forum.web.refs import CONVERTERS
from forum.web.sessions import CookieSessions


class _Response(Response):
    def get_app_iter(self, environ: WSGIEnvironment) -> Iterable[bytes]:
        """The server sends a list in one piece, and anything else through a channel, a piece at a time."""
        body = super().get_app_iter(environ)
        if not self.is_sequence:
            return body
        with closing(self):
            return list(body)


def create_app(site: Site) -> Flask:
    app = Flask("forum", static_folder=None)
    app.response_class = _Response
    app.extensions["rollbook"] = site
    site.before_bulky_read = move_bulky_read
    app.config.update(
        SECRET_KEY=private_key(site.settings.data, "sessions"),
        SESSION_COOKIE_NAME="rollbook",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
    )
    app.session_interface = CookieSessions()
    app.url_map.converters.update(CONVERTERS)
    for concern in (templating, sizes, guards, errors):
        concern.install(app)
    feature_modules("api")
    for blueprint in (assets.pages, api.blueprint, *(views.pages for views in feature_modules("views"))):
        app.register_blueprint(blueprint)
    return app
