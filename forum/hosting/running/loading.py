"""What the processes of `rollbook serve` need. Loaded before they are forked, it is in memory once for all.

Nothing here leaves a thread running or a connection open, since neither survives a fork.
"""

from functools import cache
from importlib import import_module

from flask import Flask

from events.game.codec import codec_for
from events.markup.parser import parser as markdown_parser
from events.site import Site
from events.store.states import code_stamp
from forum.app import create_app
from forum.features import feature_modules
from forum.hosting.running.logs import start_logging
from forum.hosting.running.startup import open_site
from forum.web.assets import asset_url
from rules.odds.prospect import reckoner_for
from rules.registry import SYSTEMS

# Celery imports these only as a worker starts, or as a task is first sent.
_OF_CELERY = (
    "celery.app.amqp",
    "celery.backends.base",
    "celery.events",
    "celery.apps.worker",
    "celery.worker.consumer",
    "celery.concurrency.thread",
    "events.workers.folder",
)


@cache
def loaded_site() -> Site:
    start_logging()
    site = open_site()
    site.database.engine.dispose()
    return site


@cache
def loaded_app() -> Flask:
    app = create_app(loaded_site())
    reckoner_for(0)  # Loads icepool, which would take all the time that a preview may spend on odds.
    return app


def load_all() -> None:
    app = loaded_app()
    app.url_map.update()
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)
    feature_modules("chores")
    for name in _OF_CELERY:
        import_module(name)
    for system in SYSTEMS:
        codec_for(system)
    markdown_parser()
    asset_url("site.css")
    # A child that starts after the files were upgraded still runs this code, and must stamp its work so.
    code_stamp()
    loaded_site().database.engine.dispose()
