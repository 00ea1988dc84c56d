"""Sets an account's email address, which counts only once a link sent there has been opened."""

import secrets
import time
from typing import NamedTuple

import sqlalchemy as sa

from events.site import Site
from events.store.database import insert_new
from forum.people.accounts.accounts import confirm_password
from forum.people.accounts.credentials import digest, revoke_all
from forum.people.inbox.preferences import DAY, choose
from forum.people.mail.outbox import NO_ADDRESS, mail_is_set_up, send_later, warn_owner
from forum.people.mail.spelling import checked_address
from forum.people.mail.tables import addresses
from forum.web.account import Account
from rules.refusal import Refused

MOST_ASKS = 5

_CONFIRM = """The account {name} at {url} asked to use this address. If it is yours, confirm it here:

{url}/notifications/address/{code}

The link works for a day. If you didn't ask for this, do nothing, and the address won't be used.
"""


class Addresses(NamedTuple):
    confirmed: str = ""
    unconfirmed: str = ""
    for_resets: str = ""


def read_addresses(con: sa.Connection, account: str) -> Addresses:
    mine = sa.select(*(addresses.c[name] for name in Addresses._fields)).where(addresses.c.account == account)
    return Addresses(*con.execute(mine).first() or ())


def ask_to_confirm(site: Site, account: Account, typed: str, password: str) -> None:
    """Takes the password, since whoever holds the address can reset it."""
    if not mail_is_set_up():
        raise Refused("This site sends no email. Its host can set that up.")
    address, code, now = checked_address(typed), secrets.token_urlsafe(24), int(time.time())
    confirm_password(site, account, password)
    asks = sa.case((addresses.c.asked < now - DAY, 1), else_=addresses.c.asks + 1)
    ask = (
        _update(account)
        .where(asks <= MOST_ASKS)
        .values(unconfirmed=address, digest=digest(code), asked=now, asks=asks)
    )
    with site.database.write() as con:
        insert_new(con, addresses, {"account": account.id, **NO_ADDRESS})
        if not con.execute(ask).rowcount:
            raise Refused(f"You have asked for {MOST_ASKS} links in a row. Use the latest, or wait a day.")
        body = _CONFIRM.format(name=account.name, url=site.settings.url, code=code)
        send_later(con, address, "Confirm your email address", body)


def confirm(site: Site, account: Account, code: str) -> None:
    """A first address turns emails on. Another ends the reset links, which may lie in the old one's inbox."""
    fresh = addresses.c.digest == digest(code), addresses.c.asked >= int(time.time()) - DAY
    take = _update(account).where(*fresh)
    take = take.values(confirmed=addresses.c.unconfirmed, unconfirmed="", for_resets="", digest=b"")
    with site.database.write() as con:
        old = read_addresses(con, account.id)
        if (old.confirmed or old.for_resets) != old.unconfirmed:
            warn_owner(con, account.id, "Your email address was changed", "This one gets no more email.")
            revoke_all(con, account, "reset")
        if not con.execute(take).rowcount:
            raise Refused("That link is used, out of date or for another account. Ask for a new one.")
        if not old.confirmed:
            choose(con, account.id, "at_once")


def remove_address(site: Site, account: Account) -> None:
    with site.database.write() as con:
        warn_owner(con, account.id, "Your email address was removed", "This one gets no more email.")
        con.execute(_update(account).values(confirmed="", unconfirmed="", for_resets="", digest=b""))
        revoke_all(con, account, "reset")
        choose(con, account.id, "off")


def _update(account: Account) -> sa.Update:
    return addresses.update().where(addresses.c.account == account.id)
