"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal

import sqlalchemy as sa

from events.store import sqlite
from events.store.checkpoints import Checkpoints

_ROWS_AT_ONCE = 32
_Clash = Literal["fail", "replace", "skip"]


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.sqlite = url.get_backend_name() == "sqlite"
        if self.sqlite:
            self.engine, self._writers = sqlite.engine_for(url), sqlite.Writers()
            self._checkpoints = Checkpoints(self.engine, self._writers)
        else:
            self.engine = sa.create_engine(
                url, connect_args={"connect_timeout": 5}, pool_pre_ping=True, hide_parameters=True
            )

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One consistent view of the database."""
        with self.engine.connect() as con:
            if self.sqlite:
                sqlite.driver(con).execute("BEGIN")
            else:
                con.execution_options(isolation_level="REPEATABLE READ")
            yield con
            if not self.sqlite:
                # A rollback would make psycopg drop its prepared statements, to be planned all over again.
                con.commit()

    @contextmanager
    def write(self, *, durable: bool = True, patience: float | None = None) -> Iterator[sa.Connection]:
        """A transaction that commits unless it raises. On SQLite it holds the one write lock.

        One that isn't `durable` doesn't wait for SQLite's disk, so a power cut may undo it, whole.
        `patience` is for a caller that can wait only so many seconds for that lock.
        """
        if self.sqlite and patience is None:
            self._checkpoints.keep_log_short()
        with (
            self.engine.connect() as con,
            self._writers.transaction(con, durable, patience) if self.sqlite else con.begin(),
        ):
            yield con

    def size(self) -> int:
        """In bytes."""
        of_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        with self.read() as con:
            query = of_sqlite if self.sqlite else "SELECT pg_database_size(current_database())"
            return int(con.exec_driver_sql(query).scalar_one())

    def empty_write_ahead_log(self, tries: int = 2) -> bool:
        """SQLite's, which keeps old pages. False if a reader still needs it."""
        return self._checkpoints.empty_log(tries)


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


def insert_unless_there(con: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Writes whole rows, leaving out any that would break a unique key."""
    _write_rows(con, table, rows, "skip")


def _write_rows(
    con: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]], clash: _Clash
) -> None:
    dialect, names = con.dialect.name, _names(table)
    if dialect == "sqlite":
        # Its driver gives up the interpreter for each row of an `executemany`, with the write lock held.
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[first : first + _ROWS_AT_ONCE]
            values = tuple([row[name] for row in some for name in names])
            sqlite.execute(con, _insert(table, clash, dialect, len(some)), values)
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
