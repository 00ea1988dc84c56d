"""What SQLite needs to be safe and quick under several writers."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any, cast

import sqlalchemy as sa

from events.errors import CannotStart
from events.store.nudges import Nudges

OLDEST = (3, 35, 0)
"""The first release with RETURNING."""

PATIENCE = 30
"""Seconds that SQLite waits for a lock."""

LONGEST_LOG = 16 * 2**20
"""Bytes to which the write-ahead log's file is cut back, whenever the log starts again from the top."""

_PRAGMAS = (
    "synchronous = FULL",  # a roll lost to a power cut would be a free reroll
    "foreign_keys = ON",
    "recursive_triggers = ON",  # or INSERT OR REPLACE would pass the append-only triggers
    "secure_delete = ON",  # erased text must not linger in free pages
    "wal_autocheckpoint = 0",  # SQLite's own checkpoints race with commits: see `events.store.checkpoints`
    "cache_size = -512",  # KiB for each connection; the system has the file cached too, once for them all
    "cache_spill = 2000",  # pages that a large transaction may hold all the same
)


def engine_for(url: sa.URL) -> sa.Engine:
    _require_capable()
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
        self._released = Nudges()

    @contextmanager
    def transaction(
        self, con: sa.Connection, durable: bool = True, patience: float | None = None
    ) -> Iterator[None]:
        connection, patience = driver(con), patience or PATIENCE
        if not self._turn.acquire(timeout=patience):
            raise _wrapped("BEGIN IMMEDIATE", sqlite3.OperationalError("database is locked"))
        try:
            connection.execute("PRAGMA busy_timeout = 0")
            with nullcontext() if durable else _unsynced(connection), con.begin():
                self._begin(connection, patience)
                yield
        finally:
            self._released.send()
            self._turn.release()
            connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000}")

    def _begin(self, connection: sqlite3.Connection, patience: float) -> None:
        """SQLite's own wait sleeps for 1 to 100 ms at a time, and a post holds the lock for about one."""
        began = time.monotonic()
        while True:
            try:
                connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                waited = time.monotonic() - began
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or waited > patience:
                    raise _wrapped("BEGIN IMMEDIATE", error) from error
                # The lock's holder may be another program, which sends no nudge.
                self._released.wait(min(0.001 + waited / 200, 0.005))


def _require_capable() -> None:
    with closing(sqlite3.connect(":memory:")) as probe:
        searches = probe.execute("SELECT sqlite_compileoption_used('ENABLE_FTS5')").fetchone()[0]
    if sqlite3.sqlite_version_info < OLDEST or not searches:
        raise CannotStart(
            f"Rollbook needs SQLite {OLDEST[0]}.{OLDEST[1]} or later, with FTS5, and this Python has "
            f"{sqlite3.sqlite_version}{'' if searches else ' without it'}. Upgrade the system, or install "
            "Rollbook with a newer build of Python."
        )


@contextmanager
def _unsynced(connection: sqlite3.Connection) -> Iterator[None]:
    """The next durable commit syncs the whole log, and so this one too."""
    connection.execute("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        connection.rollback()  # If a commit failed. The setting can't be changed inside a transaction.
        connection.execute("PRAGMA synchronous = FULL")


def _wrapped(sql: str, error: sqlite3.Error) -> Exception:
    """Callers know a database's errors only as SQLAlchemy gives them."""
    return sa.exc.DBAPIError.instance(sql, None, error, sqlite3.Error)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in (*_PRAGMAS, f"journal_size_limit = {LONGEST_LOG}"):
        connection.execute(f"PRAGMA {pragma}")
