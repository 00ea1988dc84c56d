"""kombu's filesystem transport, made safe from a kill or a full disk.

The original writes each message and its routing table in place, and a worker dies on reading half of one.
"""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Every process declares the same one queue, so the routing table can stay in memory.
    supports_fanout = False

    def get_table(self, exchange: str) -> Any:
        return virtual.Channel.get_table(self, exchange)

    def _put(self, queue: str, payload: dict[str, Any], **_: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.draft")
        try:
            draft.write_text(dumps(payload))
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Another worker may take it first, and a power cut may have left it empty.
            with suppress(FileNotFoundError, ValueError):
                message = path.read_bytes()
                path.unlink()
                return loads(message)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
