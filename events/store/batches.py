"""How much is read, held or deleted at once. One event or row can be ten thousand times another's size."""

from collections.abc import Iterable

import sqlalchemy as sa

MOST_BYTES = 1_000_000
"""As stored. Decoded, dice take some twenty times that."""


def how_many_fit(weights: Iterable[int]) -> int:
    """Of the first, and at least one if there are any."""
    count = total = 0
    for weight in weights:
        total += weight
        if count and total > MOST_BYTES:
            break
        count += 1
    return count


def row_weight(table: sa.Table) -> sa.ColumnElement[int]:
    """Neither engine has to fetch a binary value to give its length."""
    long = (column for column in table.c if isinstance(column.type, sa.LargeBinary | sa.Text))
    return sum((sa.func.coalesce(sa.func.length(column), 0) for column in long), start=sa.literal(1))
