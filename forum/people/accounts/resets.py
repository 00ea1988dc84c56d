"""Changes a password: knowing the old one, or by a link that works once."""

import sqlalchemy as sa
from werkzeug.exceptions import NotFound

from events.site import Site
from forum.people.accounts import credentials, passwords, tables
from forum.people.accounts.accounts import ACCOUNT_COLUMNS, confirm_password, name_key
from forum.people.mail.outbox import RESET_ADDRESS, mail_is_set_up, send_later, warn_owner
from forum.people.mail.spelling import checked_address
from forum.people.mail.tables import addresses
from forum.people.passkeys.held import drop_passkeys
from forum.people.passkeys.proving import Proof, require_second_factor
from forum.web.account import Account
from forum.web.security_log import record
from rules.refusal import Refused

MOST_AT_ONE_ADDRESS = 10
"""Accounts that get a link when an address is given. A family may share one."""

_SPENT = "This reset link has expired or was used. Ask for a new one."
_UNCONFIRMED = "to an unconfirmed address"
"""The name of such a link. The address may be a mistyped one, so reading its mail isn't proof enough."""
_OWN_BROWSER = (
    "This address was never confirmed, so the link works only in a browser that {name} applied with or was "
    "the last to sign in with. Copy it into one, or ask the site's admin for a link."
)
_LINK = """\
Someone asked to reset the password of {name} on Rollbook. To choose a new one, open this within an hour:

{link}

If it wasn't you, do nothing, and your password stays as it is.
"""


def change_password(site: Site, account: Account, old: str, new: str, keep: str = "") -> None:
    """Ends every sign-in but the one whose secret is `keep`."""
    confirm_password(site, account, old)
    hashed = passwords.hash_new(new, account.name)
    with site.database.write() as con:
        credentials.revoke_all(con, account, "session", "reset", "second step", keep=keep)
        _save(con, account, hashed)
    record("password changed", account=account.id)


def handed_reset_path(site: Site, account: Account) -> str:
    """For an admin to pass on, which takes longer than mail does."""
    return f"/reset/{credentials.issue(site, account, 'reset', lifetime=credentials.DAY)}"


def mail_reset_link(site: Site, typed: str, site_url: str) -> None:
    """Takes a name or an address, and answers alike whoever has it. Earlier links go on working."""
    if not mail_is_set_up():
        raise Refused("This site sends no email. Ask its admin for a reset link.")
    asked = asked_for(typed)
    meant = sa.func.lower(RESET_ADDRESS) == asked if "@" in asked else tables.accounts.c.folded == asked
    query = sa.select(*ACCOUNT_COLUMNS, RESET_ADDRESS, addresses.c.confirmed)
    query = query.join_from(tables.accounts, addresses)
    query = query.where(meant, RESET_ADDRESS != "", ~tables.accounts.c.leaving)
    with site.database.read() as con:
        found = con.execute(query.order_by(tables.accounts.c.created).limit(MOST_AT_ONE_ADDRESS)).all()
    for *columns, address, confirmed in found:
        account = Account(*columns)
        code = credentials.issue(site, account, "reset", "" if confirmed else _UNCONFIRMED)
        letter = _LINK if confirmed else f"{_LINK}\n{_OWN_BROWSER}\n"
        letter = letter.format(name=account.name, link=f"{site_url.rstrip('/')}/reset/{code}")
        with site.database.write() as con:
            # A change of address ends only the links that were made before it.
            if con.scalar(sa.select(RESET_ADDRESS).where(addresses.c.account == account.id)) == address:
                send_later(con, address, "Reset your password", letter)


def asked_for(typed: str) -> str:
    """The address or the name, the same however it was spelled."""
    name = name_key(typed).removeprefix("@")
    return checked_address(typed).lower() if "@" in name else name


def account_to_reset(site: Site, code: str) -> Account:
    if (account := credentials.account_with(site, code, "reset")) is None:
        raise NotFound(_SPENT)
    return account


def reset_password(
    site: Site, code: str, password: str, proof: Proof, *, own_browser: bool = False
) -> Account:
    """Someone else may have had the account, so all else that opens it ends.

    A second factor has to be given, and then the passkeys stay: a password alone couldn't have added one.
    A link to an unconfirmed address needs the account's `own_browser`, and then confirms that address.
    """
    account = account_to_reset(site, code)
    links = credentials.held_by(site, account, "reset", code)
    unconfirmed = any(each.current and each.name == _UNCONFIRMED for each in links)
    if unconfirmed and not own_browser:
        record("reset from a strange browser", account=account.id)
        raise Refused(_OWN_BROWSER.format(name=account.name))
    hashed = passwords.hash_new(password, account.name)
    guarded = require_second_factor(site, account, proof)
    spend = tables.credentials.delete().where(tables.credentials.c.digest == credentials.digest(code))
    with site.database.write() as con:
        if not con.execute(spend).rowcount:
            raise NotFound(_SPENT)
        credentials.revoke_all(con, account, "session", "token", "reset", "second step")
        if not guarded:
            drop_passkeys(con, account.id)
        if unconfirmed:
            kept = addresses.update().where(addresses.c.account == account.id, addresses.c.for_resets != "")
            con.execute(kept.values(confirmed=addresses.c.for_resets, for_resets=""))
        _save(con, account, hashed)
    record("password reset", account=account.id)
    return account


def _save(con: sa.Connection, account: Account, hashed: str) -> None:
    con.execute(tables.accounts.update().where(tables.accounts.c.id == account.id).values(password=hashed))
    warn_owner(con, account.id, "Your password was changed", "Your other sign-ins were ended.")
