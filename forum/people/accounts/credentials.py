"""Sign-ins, API tokens and reset links: random secrets that the server can revoke."""

import secrets
import time
from hashlib import sha256
from typing import Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given

from events.errors import Missing
from events.site import Site
from events.store.queries import Query
from forum.people.accounts.accounts import ACCOUNT_COLUMNS, in_good_standing
from forum.people.accounts.tables import accounts, credentials
from forum.web.account import Account
from forum.web.security_log import record

CredentialKind = Literal["session", "token", "reset", "second step"]
"""A `second step` is held by a browser that has given the password, and has yet to give a passkey."""

DAY = 24 * 3600
LIFETIMES: dict[CredentialKind, int] = {"session": 30 * DAY, "reset": 3600, "second step": 1800}


class Credential(NamedTuple):
    id: str
    name: str
    created: int
    used: int
    """Up to a day behind, since reading a page shouldn't mean a write."""
    current: bool


_UNEXPIRED = sa.or_(credentials.c.expires.is_(None), credentials.c.expires > given("now"))
_HOLDER = Query(
    sa.select(credentials.c.used, *ACCOUNT_COLUMNS)
    .join_from(credentials, accounts)
    .where(credentials.c.digest == given("digest"), credentials.c.kind == given("kind"))
    .where(_UNEXPIRED, in_good_standing(given("now")))
)


def issue(
    site: Site, account: Account, kind: CredentialKind, name: str = "", lifetime: int | None = None
) -> str:
    secret, now = f"rb_{secrets.token_urlsafe(32)}", int(time.time())
    lifetime = lifetime or LIFETIMES.get(kind)
    row = {"digest": digest(secret), "account": account.id, "kind": kind, "id": secrets.token_hex(8)}
    times = {"created": now, "used": now, "expires": lifetime and now + lifetime}
    with site.database.write() as con:
        con.execute(credentials.insert(), row | times | {"name": name})
    record(f"{kind} issued", account=account.id, credential=row["id"])
    return secret


def account_with(site: Site, secret: str, kind: CredentialKind) -> Account | None:
    now = int(time.time())
    with site.database.read() as con:
        row = _HOLDER.first(con, {"digest": digest(secret), "kind": kind, "now": now})
    if row is None:
        return None
    used, account, name, admin = row
    if used < now - DAY:
        visit = credentials.update().where(credentials.c.digest == digest(secret)).values(used=now)
        site.side_writes.add(lambda con: con.execute(visit))
    return Account(account, name, bool(admin))


def held_by(site: Site, account: Account, kind: CredentialKind, current: str = "") -> list[Credential]:
    """Newest first. `current` is the secret that the asker came with."""
    columns = credentials.c.id, credentials.c.name, credentials.c.created, credentials.c.used
    query = sa.select(*columns, credentials.c.digest == digest(current)).where(
        credentials.c.account == account.id, credentials.c.kind == kind, _UNEXPIRED
    )
    with site.database.read() as con:
        rows = con.execute(query.order_by(credentials.c.created.desc()), {"now": int(time.time())})
        return [Credential(*row) for row in rows]


def revoke(site: Site, secret: str) -> None:
    with site.database.write() as con:
        con.execute(credentials.delete().where(credentials.c.digest == digest(secret)))


def revoke_one(site: Site, account: Account, kind: CredentialKind, credential: str) -> None:
    own = credentials.delete().where(credentials.c.account == account.id, credentials.c.kind == kind)
    with site.database.write() as con:
        if not con.execute(own.where(credentials.c.id == credential)).rowcount:
            raise Missing
    record(f"{kind} revoked", account=account.id, credential=credential)


def revoke_all(con: sa.Connection, account: Account, *kinds: CredentialKind, keep: str = "") -> None:
    own = credentials.delete().where(credentials.c.account == account.id, credentials.c.kind.in_(kinds))
    con.execute(own.where(credentials.c.digest != digest(keep)))


def digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
