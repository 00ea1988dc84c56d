from flask import Blueprint, render_template

from forum.accounts.accounts import any_accounts
from forum.accounts.registration import registration_mode
from forum.home.waiting import read_home
from forum.web.context import site, visitor

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    with site().database.read() as con:
        if (account := visitor()) is None:
            is_open = registration_mode(con) == "open"
            return render_template("home/welcome.html", set_up=any_accounts(con), is_open=is_open)
        return render_template("home/home.html", home=read_home(site(), con, account.id), con=con)
