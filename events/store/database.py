"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, cast

import sqlalchemy as sa

_PRAGMAS = (
    "synchronous = FULL",  # a roll lost to a power cut would be a free reroll
    "foreign_keys = ON",
    "recursive_triggers = ON",  # or INSERT OR REPLACE would pass the append-only triggers
    "secure_delete = ON",  # erased text must not linger in free pages
)


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.sqlite = url.get_backend_name() == "sqlite"
        if self.sqlite:
            # The driver's own transactions begin too late, and lose updates.
            arguments = {"isolation_level": None, "timeout": 30}
            self.engine = sa.create_engine(url, connect_args=arguments, max_overflow=-1, hide_parameters=True)
            sa.event.listen(self.engine, "connect", _configure)
        else:
            self.engine = sa.create_engine(
                url, connect_args={"connect_timeout": 5}, pool_pre_ping=True, hide_parameters=True
            )

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One consistent view of the database."""
        with self.engine.connect() as con:
            if self.sqlite:
                _begin(con, "BEGIN")
            else:
                con.execution_options(isolation_level="REPEATABLE READ")
            yield con

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that commits unless it raises. On SQLite it holds the one write lock."""
        with self.engine.begin() as con:
            if self.sqlite:
                _begin(con, "BEGIN IMMEDIATE")
            yield con


def upsert(con: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Writes whole rows, replacing any that have the same primary key."""
    if rows:
        con.execute(_insert(table, replace=True), rows)


def insert_new(con: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> bool:
    """Writes a whole row, unless that would break a unique key."""
    return bool(con.execute(_insert(table, replace=False), row).rowcount)


@cache
def _insert(table: sa.Table, *, replace: bool) -> sa.TextClause:
    # Both engines spell this alike, and SQLAlchemy's own construct for it is compiled anew on every use.
    names = [f'"{c.name}"' for c in table.c]
    keys = [f'"{c.name}"' for c in table.primary_key]
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    action = f"({', '.join(keys)}) DO UPDATE SET {changes}" if replace and changes else "DO NOTHING"
    values = ", ".join(f":{c.name}" for c in table.c)
    return sa.text(f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({values}) ON CONFLICT {action}")


def _begin(con: sa.Connection, statement: str) -> None:
    """Straight to the driver, which is quicker, so its error has to be wrapped as any other would be."""
    try:
        cast(sqlite3.Connection, con.connection.driver_connection).execute(statement)
    except sqlite3.OperationalError as error:
        raise sa.exc.OperationalError(statement, None, error) from error


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
