"""Keeps uploads, exports and working copies from filling the disk, which would stop every game's posts."""

import errno
import shutil
from pathlib import Path
from tempfile import SpooledTemporaryFile, gettempdir
from typing import Any

KEPT_FREE = 100_000_000
"""Bytes."""

_CLAIMED_AT_ONCE = 2**20


class DiskFull(OSError):
    def __init__(self) -> None:
        super().__init__(errno.ENOSPC, "The server's disk is too full for a file of this size")


def require_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free - size < KEPT_FREE:
        raise DiskFull


class ScratchFile(SpooledTemporaryFile[bytes]):
    """Has no name, and goes to the disk only past `in_memory` bytes. A write may then raise `DiskFull`."""

    def __init__(self, folder: Path | None = None, in_memory: int = 2**18) -> None:
        self._folder, self._allowed = folder or Path(gettempdir()), in_memory
        super().__init__(in_memory, dir=str(self._folder))

    def write(self, data: Any) -> int:
        if (end := self.tell() + len(data)) > self._allowed:
            require_room(self._folder, len(data))
            self._allowed = end + _CLAIMED_AT_ONCE
            self.rollover()  # Or a large write would be copied into memory first.
        return super().write(data)
