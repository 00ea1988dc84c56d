from flask import Blueprint, render_template

from events.reading.games import visit_own_games
from forum.accounts.accounts import any_accounts
from forum.web.context import site, visitor

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    with site().database.read() as con:
        if (account := visitor()) is None:
            return render_template("home/welcome.html", set_up=any_accounts(con))
        games = sorted(visit_own_games(site(), con, account.id), key=lambda visit: visit.name.casefold())
        return render_template("home/home.html", games=games)
