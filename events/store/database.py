"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal, cast

import sqlalchemy as sa

PATIENCE = 30
"""Seconds that SQLite waits for a lock."""

_ROWS_AT_ONCE = 32
_Clash = Literal["fail", "replace", "skip"]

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
            arguments = {"isolation_level": None, "timeout": PATIENCE}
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
                _driver(con).execute("BEGIN")
            else:
                con.execution_options(isolation_level="REPEATABLE READ")
            yield con

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that commits unless it raises. On SQLite it holds the one write lock."""
        with self.engine.begin() as con:
            if self.sqlite:
                _take_write_lock(_driver(con))
            yield con


def insert(con: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Writes whole rows."""
    _write_rows(con, table, rows, "fail")


def upsert(con: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Writes whole rows, replacing any that have the same primary key."""
    _write_rows(con, table, rows, "replace")


def insert_new(con: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> bool:
    """Writes a whole row, unless that would break a unique key."""
    sql = _insert(table, "skip", con.dialect.name, 1)
    return bool(con.exec_driver_sql(sql, tuple(row[name] for name in _names(table))).rowcount)


def _write_rows(
    con: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]], clash: _Clash
) -> None:
    dialect, names = con.dialect.name, _names(table)
    if dialect == "sqlite":
        # Its driver gives up the interpreter for each row of an `executemany`, with the write lock held.
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[first : first + _ROWS_AT_ONCE]
            values = tuple([row[name] for row in some for name in names])
            con.exec_driver_sql(_insert(table, clash, dialect, len(some)), values)
    elif rows:
        each = [tuple([row[name] for name in names]) for row in rows]
        con.exec_driver_sql(_insert(table, clash, dialect, 1), each)


@cache
def _names(table: sa.Table) -> list[str]:
    return table.c.keys()


@cache
def _insert(table: sa.Table, clash: _Clash, dialect: str, rows: int) -> str:
    # Both engines spell this alike, and SQLAlchemy's own construct for it is compiled anew on every use.
    names = [f'"{c.name}"' for c in table.c]
    keys = [f'"{c.name}"' for c in table.primary_key]
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    action = (
        f"({', '.join(keys)}) DO UPDATE SET {changes}" if clash == "replace" and changes else "DO NOTHING"
    )
    row = f"({', '.join(['?' if dialect == 'sqlite' else '%s'] * len(names))})"
    sql = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES {', '.join([row] * rows)}"
    return sql if clash == "fail" else f"{sql} ON CONFLICT {action}"


def _driver(con: sa.Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, con.connection.driver_connection)


def _take_write_lock(connection: sqlite3.Connection) -> None:
    """SQLite's own wait sleeps for 1 to 100 ms at a time, and a post holds the lock for about one."""
    began = time.monotonic()
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - began
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or waited > PATIENCE:
                    # Its callers know a database's errors only as SQLAlchemy wraps them.
                    raise sa.exc.OperationalError("BEGIN IMMEDIATE", None, error) from error
                time.sleep(min(0.0001 + waited / 200, 0.005))
    finally:
        connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
