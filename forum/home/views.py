from flask import Blueprint, render_template

from forum.accounts.accounts import any_accounts
from forum.accounts.browsers import admitted_here, newcomer_here
from forum.accounts.registration import registration_mode
from forum.directory.applications import named_applications
from forum.home.waiting import read_home
from forum.web.context import site, visitor

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    if account := visitor():
        with site().database.read() as con:
            return render_template("home/home.html", home=read_home(site(), con, account), con=con)
    newcomer, admitted = newcomer_here(), admitted_here()
    with site().database.read() as con:
        if newcomer:
            applications = named_applications(site(), con, newcomer.id)
            return render_template("home/newcomer.html", name=newcomer.name, applications=applications)
        is_open = registration_mode(con) == "open"
        return render_template(
            "home/welcome.html", set_up=any_accounts(con), is_open=is_open, admitted=admitted
        )
