"""Counts in the database, which every process on every machine shares, with Redis or without."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from events.store.database import Database
from forum.web.limits.tables import counters


class Limit(NamedTuple):
    """At most `most` in a window, which opens at the first use and lasts `seconds`."""

    what: str
    most: int
    seconds: int


class Charge(NamedTuple):
    limit: Limit
    key: bytes
    amount: int = 1


class Exceeded(Exception):
    def __init__(self, limit: Limit, wait: int) -> None:
        self.limit, self.wait = limit, wait


_ADD = sa.text("""
    INSERT INTO rate_counters AS counter (key, used, expires) VALUES (:key, :amount, :expires)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN counter.expires > :now THEN counter.used ELSE 0 END + excluded.used,
        expires = CASE WHEN counter.expires > :now THEN counter.expires ELSE excluded.expires END
    RETURNING used, expires
""")


def charge(
    database: Database, charges: Sequence[Charge], *, owed: bool = False, patience: float | None = None
) -> None:
    """Takes all of them or none, so a refused request uses up nothing. What is `owed` is never refused."""
    now = int(time.time())
    with database.write(patience=patience) as con:
        exceeded = []
        for limit, key, amount in _in_lock_order(charges):
            values = {"key": key, "amount": amount, "now": now, "expires": now + limit.seconds}
            used, expires = con.execute(_ADD, values).one()
            if used > limit.most and not owed:
                exceeded.append(Exceeded(limit, expires - now))
        if exceeded:
            raise max(exceeded, key=lambda each: each.wait)


def refund(database: Database, charges: Sequence[Charge]) -> None:
    with database.write() as con:
        for _, key, amount in _in_lock_order(charges):
            counted = counters.update().where(counters.c.key == key, counters.c.used >= amount)
            con.execute(counted.values(used=counters.c.used - amount))


def _in_lock_order(charges: Sequence[Charge]) -> list[Charge]:
    return sorted(charges, key=lambda each: each.key)
