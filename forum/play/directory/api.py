from typing import Annotated

from flask import url_for
from msgspec import Meta, Struct

from events.errors import Missing
from events.writing.clashes import version_of
from forum.people.accounts.newcomers import Newcomer, introduced, newcomer_with
from forum.play.directory import answering, applying, listings
from forum.play.directory.applications import Application, applications_by, waiting_for
from forum.play.directory.listings import DirectorySection, Listing
from forum.play.directory.views import visitor_id
from forum.web.api import call
from forum.web.context import absolute, actor, signed_in, site, view_game
from forum.web.limits.declaring import limited
from rules.refusal import Refused


class Browsing(Struct):
    show: DirectorySection = "recruiting"
    system: str = ""
    """A system's key, or the `name` of a preset that `/presets` lists."""
    page: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class ListingOut(Struct):
    id: str
    name: str
    about: str
    system_name: str
    gms: list[str]
    public: bool
    recruiting: bool
    archived: bool
    posts_a_week: float
    """Over the last four weeks, in threads that aren't private."""


class Directory(Struct):
    games: list[ListingOut]
    next: str | None


class NewApplication(Struct):
    text: str
    version: str = ""


class NewcomerIn(Struct):
    username: str
    password: str


class Introduction(NewcomerIn):
    text: str
    address: str = ""
    """Where to mail the answer, on a site that sends mail."""


class ApplicationOut(Struct):
    game: str
    account: str
    name: str
    newcomer: bool
    """Has no account yet. `account` is the id that it will have."""
    text: str
    created: int
    declined: int
    """When, or 0 while it waits."""
    version: str


class ApplicationList(Struct):
    applications: list[ApplicationOut]


class ApplicationDecision(Struct):
    accepted: bool
    version: str = ""


@call("GET", "/directory")
def browse(query: Browsing) -> Directory:
    """List the games that are recruiting, or the public ones."""
    found, more = listings.browse(site(), visitor_id(), query.show, query.system, query.page)
    onward = url_for("api.directory_browse", show=query.show, system=query.system, page=query.page + 1)
    return Directory([_listing_out(listing) for listing in found], absolute(onward) if more else None)


@call("GET", "/directory/<game:game>")
def show_listing(game: str) -> ListingOut:
    """Get the listing of a game that is recruiting or public."""
    with site().database.read() as con:
        return _listing_out(listings.listing_of(site(), con, visitor_id(), game))


@call("PUT", "/directory/<game:game>/application")
@limited("ask")
def apply(game: str, body: NewApplication) -> ApplicationOut:
    """Apply to play, or rewrite your application."""
    applying.apply(site(), game, signed_in(), body.text, body.version)
    return show_application(game)


@call("GET", "/directory/<game:game>/application")
def show_application(game: str) -> ApplicationOut:
    """Get your application, while it waits or after it was declined."""
    return _own(signed_in().id, game)


@call("DELETE", "/directory/<game:game>/application", 204)
def withdraw(game: str) -> None:
    """Withdraw your application."""
    applying.withdraw(site(), game, signed_in())


@call("GET", "/me/applications")
def list_own() -> ApplicationList:
    """List your applications that wait, and those declined in the last 30 days."""
    return _all_own(signed_in().id)


@call("POST", "/directory/<game:game>/newcomer")
@limited("newcomer")
def introduce(game: str, body: Introduction) -> ApplicationOut:
    """Apply with no account, or rewrite that application. A GM's yes makes the account. Needs no token."""
    newcomer = introduced(site(), body.username, body.password, body.address)
    applying.apply(site(), game, newcomer, body.text)
    return _own(newcomer.id, game)


@call("POST", "/directory/<game:game>/newcomer/withdrawal", 204)
@limited("sign-in")
def newcomer_withdraw(game: str, body: NewcomerIn) -> None:
    """Withdraw an application that you made with no account. Needs no token."""
    applying.withdraw(site(), game, _newcomer(body))


@call("POST", "/newcomer/applications")
@limited("sign-in")
def newcomer_list(body: NewcomerIn) -> ApplicationList:
    """List the applications that you made with no account. Needs no token."""
    return _all_own(_newcomer(body).id)


@call("GET", "/games/<game:game>/applications")
def list_applications(game: str) -> ApplicationList:
    """List the applications that wait for an answer, as a GM."""
    with view_game(game) as seen:
        return ApplicationList([_application_out(each) for each in waiting_for(seen)])


@call("POST", "/games/<game:game>/applications/<code:account>", 204)
def answer(game: str, account: str, body: ApplicationDecision) -> None:
    """Seat an applicant as a player, which makes a newcomer's account, or decline."""
    answering.answer(actor(game), account, accepted=body.accepted, version=body.version)


def _newcomer(body: NewcomerIn) -> Newcomer:
    if (found := newcomer_with(site(), body.username, body.password)) is None:
        raise Refused("That name and password match no application. If you were accepted, sign in with them.")
    return found


def _own(applicant: str, game: str) -> ApplicationOut:
    if not (found := [each for each in _all_own(applicant).applications if each.game == game]):
        raise Missing
    return found[0]


def _all_own(applicant: str) -> ApplicationList:
    with site().database.read() as con:
        return ApplicationList([_application_out(each) for each in applications_by(con, applicant).values()])


def _application_out(application: Application) -> ApplicationOut:
    return ApplicationOut(*application, version_of(application.values))


def _listing_out(listing: Listing) -> ListingOut:
    flags = listing.public, listing.recruiting, listing.archived
    return ListingOut(*listing.blurb.words, *flags, listing.posts_a_week)
