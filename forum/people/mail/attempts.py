"""Sends a letter and remembers how that went, so that a failure is seen by whoever can mend it."""

import hmac
import logging
import time
from typing import NamedTuple

import sqlalchemy as sa

from events.keys import private_key
from events.site import Site
from events.store.database import upsert
from forum.people.mail.composing import Letter
from forum.people.mail.refusals import Unsent
from forum.people.mail.settings import MailServer
from forum.people.mail.smtp import send
from forum.people.mail.tables import attempts

logger = logging.getLogger(__name__)

KEPT_FOR = 30 * 24 * 3600
TOO_MANY_TO_BE_CHANCE = 3
"""Recipients refused in a row. A server that delivers only to its own machine blames each of them."""


class MailFailure(NamedTuple):
    time: int
    explanation: str


class MailStanding(NamedTuple):
    delivered: int
    """When the server last took a letter, or 0."""
    failure: MailFailure | None
    """The latest of those that the host has to look into."""


def deliver(site: Site, server: MailServer, letter: Letter) -> str:
    """Gives the server's answer, or raises `Unsent`."""
    try:
        answer = send(server, letter)
    except Unsent as error:
        _note(site, letter.to, error.fault, error.explanation)
        raise
    except Exception as error:
        logger.exception("A letter can't be sent.")
        failure = Unsent("policy", f"Rollbook failed to send an email ({type(error).__name__}).")
        _note(site, letter.to, failure.fault, failure.explanation)
        raise failure from None
    _note(site, letter.to, "", "")
    return answer


def mail_standing(con: sa.Connection) -> MailStanding:
    delivered = con.scalar(sa.select(sa.func.max(attempts.c.time)).where(attempts.c.fault == "")) or 0
    standing = (attempts.c.fault == "policy") | (attempts.c.time > delivered)
    failed = con.execute(sa.select(attempts).where(standing).order_by(attempts.c.time.desc())).all()
    the_hosts = [each for each in failed if each.fault != "recipient"]
    if the_hosts or len(failed) < (TOO_MANY_TO_BE_CHANCE if delivered else 1):
        failed = the_hosts
    latest = MailFailure(int(failed[0].time), failed[0].explanation) if failed else None
    return MailStanding(int(delivered), latest)


def fault_for(site: Site, con: sa.Connection, address: str) -> str:
    """A `Fault`, if the last letter to `address` didn't go."""
    return con.scalar(sa.select(attempts.c.fault).where(attempts.c.recipient == _key(site, address))) or ""


def forget_the_hosts_faults(con: sa.Connection) -> None:
    con.execute(attempts.delete().where(attempts.c.fault.in_(("server", "policy"))))


def _note(site: Site, address: str, fault: str, explanation: str) -> None:
    now = time.time()
    row = {"recipient": _key(site, address), "fault": fault, "explanation": explanation}
    with site.database.write() as con:
        upsert(con, attempts, [row | {"time": now, "expires": int(now) + KEPT_FOR}])


def _key(site: Site, address: str) -> bytes:
    return hmac.digest(private_key(site.settings.data, "sessions"), f"mail/{address}".encode(), "sha256")[:16]
