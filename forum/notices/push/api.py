from urllib.parse import urlsplit

from flask import request

from forum.notices.push import subscribing
from forum.notices.push.subscribing import PushStatus, Subscription
from forum.people.accounts.browsers import session_secret
from forum.web.api import call
from forum.web.context import signed_in, site
from forum.web.limits.declaring import limited


@call("GET", "/push")
def show_push() -> PushStatus:
    """Get the site's key for web push, and whether this browser is sent pushes."""
    return subscribing.status(site(), _sign_in())


@call("PUT", "/push", 204)
def turn_on_push(body: Subscription) -> None:
    """Have pushes sent to this browser until its sign-in ends. An API token can't."""
    subscribing.subscribe(site(), _sign_in(), body, urlsplit(request.host_url).hostname or "")


@call("DELETE", "/push", 204)
def turn_off_push() -> None:
    """Stop pushes to this browser."""
    subscribing.unsubscribe(site(), _sign_in())


@call("POST", "/push/test", 204)
@limited("test")
def send_test_push() -> None:
    """Have a worker send this browser a test."""
    subscribing.ask_for_test(site(), _sign_in())


def _sign_in() -> str:
    signed_in()
    return "" if request.authorization else session_secret()
