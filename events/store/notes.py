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


class Notes:
    """A note that can't be written, as on a full disk, is dropped. So is one that the process's end finds."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._waiting: deque[SideWrite] = deque()

    def write(self, note: SideWrite) -> None:
        """Now, unless the database is busy, as through a purge. Then as soon as it is free."""
        if not self._waiting and self._attempt(note, BRIEFLY) is None:
            return
        with self._lock:
            if not self._waiting:
                threading.Thread(target=self._catch_up, name="notes", daemon=True).start()
            if len(self._waiting) < MOST_WAITING:
                self._waiting.append(note)

    def _catch_up(self) -> None:
        while True:
            with self._lock:
                note = self._waiting[0]
            if error := self._attempt(note, None):
                logger.error("A reader's place or visit can't be recorded: %s", type(error).__name__)
            with self._lock:
                self._waiting.popleft()
                if not self._waiting:
                    return

    def _attempt(self, note: SideWrite, patience: float | None) -> Exception | None:
        try:
            with self._database.write(durable=False, patience=patience) as con:
                note(con)
        except sa.exc.SQLAlchemyError as error:
            return error
        return None
