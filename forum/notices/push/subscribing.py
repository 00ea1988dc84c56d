"""Turns pushes on and off for one sign-in, which `secret` is the secret of."""

import re
import time
from base64 import urlsafe_b64decode

import sqlalchemy as sa
from cryptography.hazmat.primitives.asymmetric import ec
from msgspec import Struct

from events.site import Site
from events.store.database import insert_unless_there
from forum.notices.push.keys import public_key
from forum.notices.push.services import service_of
from forum.notices.push.tables import devices, pushes
from forum.people.accounts.credentials import digest
from forum.people.accounts.tables import credentials
from forum.people.mail.retrying import retry_now
from rules.refusal import Refused

TEST = "test"


class SubscriptionKeys(Struct):
    p256dh: str
    auth: str


class Subscription(Struct):
    """As a browser's `PushSubscription` gives it."""

    endpoint: str
    keys: SubscriptionKeys


class PushStatus(Struct):
    key: str
    """The site's, for a browser to subscribe with."""
    on: bool
    waiting: bool
    failure: str
    """Why the last push didn't arrive, or empty."""


def status(site: Site, secret: str) -> PushStatus:
    with site.database.read() as con:
        failure = con.scalar(sa.select(devices.c.failure).where(devices.c.session == digest(secret)))
        waiting = con.scalar(sa.select(sa.exists().where(pushes.c.session == digest(secret))))
    return PushStatus(public_key(site), failure is not None, bool(waiting), failure or "")


def subscribe(site: Site, secret: str, given: Subscription, sender: str) -> None:
    """Takes the place of the sign-in's earlier subscription, and of any other sign-in on the same browser."""
    service, session = service_of(given.endpoint), digest(secret)
    _require_usable(given.keys)
    row = {
        "session": session,
        "endpoint": given.endpoint,
        "p256dh": given.keys.p256dh,
        "auth": given.keys.auth,
    }
    same = sa.and_(*(devices.c[name] == value for name, value in row.items()))
    rivals = (devices.c.session == session) | (devices.c.endpoint == given.endpoint)
    with site.database.write() as con:
        if not con.scalar(sa.select(sa.exists().where(credentials.c.digest == session))):
            raise Refused("Pushes go to a browser that is signed in, and not to an API token.")
        con.execute(devices.delete().where(rivals, ~same))
        fresh = {"service": service, "sender": sender, "failure": "", "due": 0, "tries": 0}
        insert_unless_there(con, devices, [row | fresh])


def unsubscribe(site: Site, secret: str) -> None:
    with site.database.write() as con:
        con.execute(devices.delete().where(devices.c.session == digest(secret)))


def ask_for_test(site: Site, secret: str) -> None:
    own = devices.c.session == digest(secret)
    with site.database.write() as con:
        if not con.execute(devices.update().where(own).values(failure="")).rowcount:
            raise Refused("Pushes are off on this device. Turn them on first.")
        test = {"session": digest(secret), "game": "", "position": 0, "kind": TEST, "time": int(time.time())}
        insert_unless_there(con, pushes, [test])
        retry_now(con, devices, own)


def _require_usable(keys: SubscriptionKeys) -> None:
    unusable = Refused("The subscription's keys must be a P-256 point and 16 bytes, in base64url.")
    if not (
        re.fullmatch(r"[\w-]{87}=?", keys.p256dh, re.A) and re.fullmatch(r"[\w-]{22}(==)?", keys.auth, re.A)
    ):
        raise unusable
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{keys.p256dh}="))
    except ValueError:
        raise unusable from None
