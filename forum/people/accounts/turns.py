"""Makes one account's tabs and devices write one at a time."""

import sqlalchemy as sa

from events.errors import Missing
from events.store.queries import Query
from forum.people.accounts.tables import accounts

_LOCK = Query(
    sa.select(accounts.c.id).where(accounts.c.id == sa.bindparam("id")).with_for_update(key_share=True)
)


def take_turn(con: sa.Connection, account: str) -> None:
    """Holds the account's row until the transaction ends."""
    if _LOCK.scalar(con, {"id": account}) is None:
        raise Missing
