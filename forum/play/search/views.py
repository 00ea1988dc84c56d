import re
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from forum.play.search.marks import excerpt, marked
from forum.play.search.results import Search, own_games, search
from forum.web.context import view_game, visitor
from forum.web.limits.declaring import limited
from forum.web.refs import GAME
from rules.refusal import Refused

pages = Blueprint("search", __name__)


@pages.get("/search")
@limited("search", reads=True)
def page() -> ResponseReturnValue:
    typed = {name: request.args.get(name, "") for name in ("q", "game", "character", "author", "before")}
    asked = Search(rolled="rolled" in request.args, **typed)
    games = own_games() if visitor() or not asked.game else {}
    if asked.game not in games and re.fullmatch(GAME, asked.game):
        with view_game(asked.game) as seen:
            games[seen.id] = seen.name
    results, error = None, ""
    if asked.q.strip() or asked.character.strip() or asked.author.strip() or asked.rolled:
        try:
            results = search(asked)
        except Refused as refusal:
            error = refusal.message
    older = results and results.older and urlencode({**request.args, "before": results.older})
    shown = render_template(
        "play/search/search.html",
        asked=asked,
        games=games,
        results=results,
        marked=marked,
        excerpt=excerpt,
        older=older,
        error=error,
    )
    return shown, 422 if error else 200
