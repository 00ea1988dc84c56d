from typing import Annotated

from flask import url_for
from msgspec import Meta, Struct

from events.errors import Missing
from forum.directory import applications, listings
from forum.directory.listings import Listing, Shelf
from forum.directory.views import visitor_id
from forum.web.api import call
from forum.web.context import absolute, pen, signed_in, site, visit


class Browsing(Struct):
    show: Shelf = "recruiting"
    system: str = ""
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


class ApplicationOut(Struct):
    account: str
    name: str
    text: str
    created: int
    declined: int
    """When, or 0 while it waits."""


class ApplicationList(Struct):
    applications: list[ApplicationOut]


class Decision(Struct):
    accepted: bool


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
def apply(game: str, body: NewApplication) -> ApplicationOut:
    """Apply to play, or rewrite your application."""
    applications.apply(site(), game, signed_in().id, body.text)
    return show_application(game)


@call("GET", "/directory/<game:game>/application")
def show_application(game: str) -> ApplicationOut:
    """Get your application, while it waits or after it was declined."""
    with site().database.read() as con:
        if (found := applications.own_application(con, game, signed_in().id)) is None:
            raise Missing
    return ApplicationOut(*found)


@call("DELETE", "/directory/<game:game>/application", 204)
def withdraw(game: str) -> None:
    """Withdraw your application."""
    applications.withdraw(site(), game, signed_in().id)


@call("GET", "/games/<game:game>/applications")
def list_applications(game: str) -> ApplicationList:
    """List the applications that wait for an answer, as a GM."""
    with visit(game) as seen:
        return ApplicationList([ApplicationOut(*each) for each in applications.waiting_for(seen)])


@call("POST", "/games/<game:game>/applications/<code:account>", 204)
def answer(game: str, account: str, body: Decision) -> None:
    """Seat an applicant as a player, or decline."""
    applications.answer(pen(game), account, accepted=body.accepted)


def _listing_out(listing: Listing) -> ListingOut:
    flags = listing.public, listing.recruiting, listing.archived
    return ListingOut(*listing.blurb, *flags, listing.posts_a_week)
