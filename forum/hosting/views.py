import logging
import time

import sqlalchemy as sa
from flask import Blueprint, Response, g, render_template, request
from flask.blueprints import BlueprintSetupState

from events.store.tables import games
from forum.admin.access import signed_in_admin
from forum.hosting.condition import read_condition
from forum.web.context import site, visitor

logger = logging.getLogger(__name__)

pages = Blueprint("hosting", __name__)


@pages.get("/healthz")
def health() -> Response:
    """Ready for requests. That takes the database, and neither Redis nor a worker."""
    try:
        with site().database.read() as con:
            con.execute(sa.select(games.c.id).limit(1))
    except sa.exc.SQLAlchemyError as error:
        logger.error("The database can't be used: %s", error)
        return Response("The database can't be reached.\n", 503, mimetype="text/plain")
    return alive()


@pages.get("/livez")
def alive() -> Response:
    return Response("ok\n", mimetype="text/plain")


@pages.get("/admin/health")
def condition() -> Response:
    signed_in_admin()
    page = render_template("hosting/health.html", condition=read_condition(site()))
    return Response(page, headers={"Cache-Control": "no-store"})


@pages.record_once
def log_requests(state: BlueprintSetupState) -> None:
    if logger.isEnabledFor(logging.INFO):
        state.app.url_value_preprocessor(lambda *_: g.setdefault("began", time.monotonic()))
        state.app.after_request(_log_request)


def _log_request(response: Response) -> Response:
    """By its route's pattern, since addresses hold invite codes, reset links and searches."""
    if request.endpoint in ("hosting.health", "hosting.alive"):
        return response
    account = visitor()
    fields = {
        "method": request.method,
        "route": request.url_rule.rule if request.url_rule else None,
        "status": response.status_code,
        "ms": round((time.monotonic() - g.began) * 1000, 1),
        "account": account.id if account else None,
    }
    logger.info("request", extra={"fields": fields})
    return response
