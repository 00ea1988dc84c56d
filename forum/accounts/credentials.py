"""Sign-ins and API tokens: random secrets that the server can revoke."""

import secrets
import time
from hashlib import sha256
from typing import Literal

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.site import Site
from forum.accounts.accounts import ACCOUNT_COLUMNS, Account
from forum.accounts.tables import credentials

Kind = Literal["session", "token"]

SESSION_SECONDS = 30 * 24 * 3600

_HOLDER = (
    sa.select(*ACCOUNT_COLUMNS)
    .join(credentials)
    .where(credentials.c.digest == given("digest"), credentials.c.kind == given("kind"))
    .where(sa.or_(credentials.c.expires.is_(None), credentials.c.expires > given("now")))
)


def issue(site: Site, account: Account, kind: Kind) -> str:
    secret, now = f"rb_{secrets.token_urlsafe(32)}", int(time.time())
    row = {"digest": _digest(secret), "account": account.id, "kind": kind, "created": now}
    with site.database.write() as con:
        con.execute(
            credentials.delete().where(credentials.c.account == account.id, credentials.c.expires < now)
        )
        con.execute(
            credentials.insert(), row | {"expires": now + SESSION_SECONDS if kind == "session" else None}
        )
    return secret


def account_with(site: Site, secret: str, kind: Kind) -> Account | None:
    with site.database.read() as con:
        row = con.execute(_HOLDER, {"digest": _digest(secret), "kind": kind, "now": int(time.time())}).first()
    return Account(*row) if row else None


def revoke(site: Site, secret: str) -> None:
    with site.database.write() as con:
        con.execute(credentials.delete().where(credentials.c.digest == _digest(secret)))


def _digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
