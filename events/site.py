"""One installation, wired up: its database, its key and its line to the workers."""

from collections.abc import Callable
from functools import cached_property

from events.keys import private_key
from events.log.checkpoint import Signer
from events.settings import Settings
from events.store.database import Database
from events.store.side_writes import SideWrites
from events.store.states import States
from events.store.texts import text_memory
from events.workers.bell import Bell

BULKY = 2_000_000
"""Bytes of stored posts or events. Reading more is slow work."""


class Site:
    def __init__(self, settings: Settings) -> None:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.settings = settings
        self.database = Database(settings.database)
        self.side_writes = SideWrites(self.database)
        self.states = States()
        self.texts = text_memory()
        self.bell = Bell(settings)
        self.before_bulky_read: Callable[[], None] = lambda: None
        """The web server has such a read start again where its reader can run only one at a time."""

    @cached_property
    def signer(self) -> Signer:
        return Signer(private_key(self.settings.data, "signing"))

    def close(self) -> None:
        self.bell.close()
        self.database.engine.dispose()
