"""Hands one encrypted message to a push service. Only a worker that has a push to send loads this."""

import re
from typing import Any

import requests
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from events.site import Site
from forum.notices.push.keys import signing_key
from forum.notices.push.services import service_of
from forum.people.mail.undelivered import Undelivered
from rules.refusal import Refused

TIMEOUT = 10


class Gone(Undelivered):
    """The subscription will never work again."""


class _Direct(requests.Session):
    """Follows no redirect, and takes no proxy or password from the environment."""

    def __init__(self) -> None:
        super().__init__()
        self.trust_env = False

    def get_redirect_target(self, resp: requests.Response) -> None:
        return None


def post_push(site: Site, device: Any, message: bytes, seconds: int) -> None:
    """Raises `Undelivered`. The service keeps the message so many `seconds` for a device that is off."""
    try:
        service_of(device.endpoint)
    except Refused:
        raise Gone("The site no longer allows the push service.", final=True) from None
    try:
        with _Direct() as session:
            webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
                message.decode(),
                # Its strict reading refuses a host name that has no dot.
                Vapid(signing_key(site), {"no-strict": True}),
                {"sub": f"https://{device.sender}"},
                timeout=TIMEOUT,
                ttl=seconds,
                headers={"Urgency": "high"},
                requests_session=session,
            )
    except requests.Timeout:
        raise Undelivered("The push service didn't answer in time.") from None
    except requests.RequestException as error:
        raise Undelivered(f"The push service can't be reached ({type(error).__name__}).") from None
    except WebPushException as error:
        raise _refusal(error.response) from None


def _refusal(answer: Any) -> Undelivered:
    status, wait = answer.status_code, re.match("[0-9]{1,9}", answer.headers.get("Retry-After", ""))
    kind = Gone if status in (404, 410) else Undelivered
    passing = status in (408, 429) or status >= 500
    return kind(f"The push service answered {status}.", final=not passing, wait=int(wait[0]) if wait else 0)
