"""Makes accounts and checks their passwords."""

import re
import secrets
import time
import unicodedata
from functools import cache
from typing import NamedTuple

import sqlalchemy as sa
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from events.site import Site
from events.store.database import insert_new
from forum.accounts.tables import accounts
from rules.names import fold
from rules.refusal import Refused

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 1024

# OWASP's Argon2id profile, which a small server can afford on every sign-in.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


class Account(NamedTuple):
    id: str
    name: str
    admin: bool


ACCOUNT_COLUMNS = [accounts.c[name] for name in Account._fields]


def add_account(
    site: Site, name: str, password: str, *, admin: bool = False, only_first: bool = False
) -> Account:
    """With `only_first`, refuses if the site has any account."""
    account = Account(secrets.token_hex(10), _checked_name(name), admin)
    row = {"folded": fold(account.name), "password": hash_password(password), "created": int(time.time())}
    with site.database.write() as con:
        if only_first and not site.database.sqlite:
            con.exec_driver_sql("LOCK TABLE accounts IN SHARE ROW EXCLUSIVE MODE")
        if only_first and any_accounts(con):
            raise Refused("This site is set up already. Sign in instead.")
        if not insert_new(con, accounts, account._asdict() | row):
            raise Refused(f"The name {account.name} is taken.")
    return account


def any_accounts(con: sa.Connection) -> bool:
    return con.scalar(sa.select(accounts.c.id).limit(1)) is not None


def account_named(site: Site, name: str) -> Account | None:
    with site.database.read() as con:
        row = con.execute(sa.select(*ACCOUNT_COLUMNS).where(_named(name))).first()
    return Account(*row) if row else None


def authenticate(site: Site, name: str, password: str) -> Account:
    with site.database.read() as con:
        row = con.execute(sa.select(accounts.c.password, *ACCOUNT_COLUMNS).where(_named(name))).first()
    typed = _normal(password[: LONGEST_PASSWORD + 1])
    try:
        # An unknown name takes as long as a wrong password.
        if _hasher.verify(row.password if row else _decoy(), typed) and row:
            return Account(*row[1:])
    except VerificationError:
        pass
    raise Refused("That name and password don't match an account.")


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refused(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD:,} characters.")
    return _hasher.hash(_normal(password))


def _checked_name(name: str) -> str:
    name = unicodedata.normalize("NFKC", name).strip()
    if not re.fullmatch(r"\w([\w.-]{0,30}\w)?", name) or not fold(name):
        raise Refused("A name is 1 to 32 letters, digits or underscores, with any dots or hyphens inside it.")
    return name


def _named(name: str) -> sa.ColumnElement[bool]:
    return accounts.c.folded == fold(name[:100].replace("\0", ""))


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFC", password)


@cache
def _decoy() -> str:
    return _hasher.hash(secrets.token_hex())
