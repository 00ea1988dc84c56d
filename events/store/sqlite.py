"""What SQLite needs to be safe and quick under several writers."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import sqlalchemy as sa

PATIENCE = 30
"""Seconds that SQLite waits for a lock."""

REWIND_AFTER = 3000
"""Rows that a process changes between rewinds of the write-ahead log. A post changes about fifteen."""
_REWIND_PATIENCE = 0.01

_PRAGMAS = (
    "synchronous = FULL",  # a roll lost to a power cut would be a free reroll
    "foreign_keys = ON",
    "recursive_triggers = ON",  # or INSERT OR REPLACE would pass the append-only triggers
    "secure_delete = ON",  # erased text must not linger in free pages
    "wal_autocheckpoint = 16000",  # pages; only for what the rewinds miss, such as a few very large rows
)


def engine_for(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        # The driver's own transactions begin too late, and lose updates.
        connect_args={"isolation_level": None, "timeout": PATIENCE},
        max_overflow=-1,
        # A connection's cache of pages is dropped when another has written, so the latest is the warmest.
        pool_use_lifo=True,
        hide_parameters=True,
    )
    sa.event.listen(engine, "connect", _configure)
    return engine


def driver(con: sa.Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, con.connection.driver_connection)


def execute(con: sa.Connection, sql: str, values: Any) -> tuple[list[Any], int]:
    """Gives the rows read and the number changed. Listeners hear of it, as of any other statement."""
    for listener in con.dispatch.before_cursor_execute:
        listener(con, None, sql, values, None, False)
    try:
        cursor = driver(con).execute(sql, values)
        return cursor.fetchall(), cursor.rowcount
    except sqlite3.Error as error:
        raise _wrapped(sql, error) from error


class Writers:
    """One process's turns at the one write lock."""

    def __init__(self) -> None:
        # Threads that polled SQLite instead would keep taking the interpreter from the one that writes.
        self._turn = threading.Lock()
        self._rows = 0

    @contextmanager
    def transaction(self, con: sa.Connection) -> Iterator[None]:
        connection = driver(con)
        changes = connection.total_changes
        if not self._turn.acquire(timeout=PATIENCE):
            raise _wrapped("BEGIN IMMEDIATE", sqlite3.OperationalError("database is locked"))
        try:
            with _waiting_at_most(connection, 0), con.begin():
                _begin(connection)
                yield
            self._rows += connection.total_changes - changes
        finally:
            self._turn.release()
        if self._rows >= REWIND_AFTER:
            self._rows = 0
            _rewind(connection)


def _rewind(connection: sqlite3.Connection) -> None:
    """Starts the write-ahead log again from the top, unless a long read is in the way.

    SQLite does that only when it is idle. While writers take turns it never is, so the file would grow,
    and each commit would pay for a checkpoint and for syncing a longer file.
    """
    with suppress(sqlite3.OperationalError), _waiting_at_most(connection, _REWIND_PATIENCE):
        # The first copies nearly everything, and holds up nobody.
        for mode in ("PASSIVE", "RESTART"):
            connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()


def _begin(connection: sqlite3.Connection) -> None:
    """SQLite's own wait sleeps for 1 to 100 ms at a time, and a post holds the lock for about one."""
    began = time.monotonic()
    while True:
        try:
            connection.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            waited = time.monotonic() - began
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or waited > PATIENCE:
                raise _wrapped("BEGIN IMMEDIATE", error) from error
            time.sleep(min(0.00005 + waited / 200, 0.005))


@contextmanager
def _waiting_at_most(connection: sqlite3.Connection, seconds: float) -> Iterator[None]:
    connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
    try:
        yield
    finally:
        connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")


def _wrapped(sql: str, error: sqlite3.Error) -> Exception:
    """Callers know a database's errors only as SQLAlchemy gives them."""
    return sa.exc.DBAPIError.instance(sql, None, error, sqlite3.Error)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
