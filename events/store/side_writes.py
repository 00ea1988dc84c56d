"""Small writes that a page makes in passing, such as where its reader has got to. No page waits for one."""

import logging
import threading
from collections import deque
from collections.abc import Callable

import sqlalchemy as sa

from events.store.database import Database

logger = logging.getLogger(__name__)

SideWrite = Callable[[sa.Connection], object]

BRIEFLY, MOST_WAITING = 0.1, 1000


class SideWrites:
    """One that can't be written, as on a full disk, is dropped. So is one that the process's end finds."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._waiting: deque[SideWrite] = deque()

    def add(self, write: SideWrite) -> None:
        """Now, unless the database is busy, as through a purge. Then as soon as it is free."""
        if not self._waiting and self._attempt(write, BRIEFLY) is None:
            return
        with self._lock:
            if not self._waiting:
                threading.Thread(target=self._catch_up, name="side writes", daemon=True).start()
            if len(self._waiting) < MOST_WAITING:
                self._waiting.append(write)

    def _catch_up(self) -> None:
        while True:
            with self._lock:
                write = self._waiting[0]
            if error := self._attempt(write, None):
                logger.error("A reader's place or visit can't be recorded: %s", type(error).__name__)
            with self._lock:
                self._waiting.popleft()
                if not self._waiting:
                    return

    def _attempt(self, write: SideWrite, patience: float | None) -> Exception | None:
        try:
            with self._database.write(durable=False, patience=patience) as con:
                write(con)
        except Exception as error:  # Of any kind, or the thread would end and leave the rest waiting.
            return error
        return None
