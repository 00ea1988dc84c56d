"""What templates can call. A template is named by its path under `forum/`."""

import secrets
import time
import zlib
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path

from flask import Flask, current_app, session
from flask_wtf.csrf import generate_csrf
from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from events.store.memory import Memory
from events.writing.clashes import version_of
from forum.web.assets import asset_url
from forum.web.compiling import QuickEnvironment
from forum.web.context import absolute, visitor
from forum.web.refs import Ref
from forum.web.stencils import filled, hole
from forum.web.submission import version_to_send
from rules.wording import counted

HUES = 8

_tokens: Memory[Hashable, str] = Memory(1024)
_drawn: Memory[Hashable, Markup] = Memory(400_000, lambda html: 300 + len(html))


def install(app: Flask) -> None:
    app.jinja_environment = QuickEnvironment
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_loader = FileSystemLoader(Path(__file__).parent.parent)
    app.jinja_env.globals.update(asset=asset_url, drawn=drawn, hole=hole, visitor=visitor)
    app.jinja_env.globals.update(form_guard=form_guard, form_token=form_token)
    app.jinja_env.globals.update(version_of=version_of, version_to_send=version_to_send)
    app.jinja_env.globals.update(url_for=_remembering_url_for(app), Ref=Ref)
    app.jinja_env.filters.update(absolute=absolute, when=when, hue=hue, counted=counted, filled=filled)


def _remembering_url_for(app: Flask) -> Callable[..., str]:
    """Flask's own reads the request, which a macro whose drawing is shared mustn't. This gives only paths."""
    routes = app.url_map.bind("")

    @lru_cache(maxsize=4096, typed=True)
    def url_for(endpoint: str, _anchor: str = "", **values: Hashable) -> str:
        return routes.build(endpoint, values) + (_anchor and f"#{_anchor}")

    return url_for


def drawn(macro: Macro, *arguments: Hashable) -> Markup:
    """Calls a macro that draws the same small thing again and again, and that reads only its arguments."""
    if (html := _drawn.get(key := (macro, arguments))) is None:
        _drawn.put(key, html := Markup(macro(*arguments)))
    return html


def form_token() -> str:
    """The CSRF token, signed once for each session. It has no time limit, so the same one goes on working."""
    if raw := session.get("csrf_token"):
        return _tokens.recall((current_app.secret_key, raw), generate_csrf)
    return str(generate_csrf())


def form_guard() -> Markup:
    """Goes in every form that posts: the CSRF token, and the key that makes sending it twice harmless."""
    fields = '<input type="hidden" name="csrf_token" value="{}"><input type="hidden" name="key" value="{}">'
    return Markup(fields.format(form_token(), secrets.token_urlsafe(12)))  # Both are Base64.


def when(seconds: int) -> Markup:
    """In UTC, which a script turns into the reader's zone."""
    moment = time.gmtime(seconds)
    return Markup(
        time.strftime(f'<time datetime="%Y-%m-%dT%H:%M:%SZ">{moment.tm_mday} %b %Y, %H:%M UTC</time>', moment)
    )


def hue(name: str) -> str:
    return f"hue-{zlib.crc32(name.encode()) % HUES}"
