import sqlalchemy as sa
from flask import Blueprint, Response

from events.store.tables import games
from forum.web.context import site

pages = Blueprint("hosting", __name__)


@pages.get("/healthz")
def health() -> Response:
    with site().database.read() as con:
        con.execute(sa.select(games.c.id).limit(1))
    return Response("ok\n", mimetype="text/plain")
