"""Moves a body to or from a client by the web server's callbacks, which all come on one thread."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from granian.rsgi import HTTPProtocol

from events.disk import ScratchFile

IN_MEMORY = 2**19
"""Bytes of a request's body. The longest post fits, so it can be given back even when the disk is full."""

LONGEST_SILENCE, SLOWEST = 60, 500
"""A sender may fall this many seconds behind this many bytes a second."""

LONGEST_STALL = 300
"""Seconds. The buffers on the way hide minutes of a slow reader's progress."""

Callback = Callable[[], None]


class Deadlines:
    """Each wait for a client ends once: by `cancel`, or by running out."""

    def __init__(self) -> None:
        self._due: dict[object, tuple[float, Callback]] = {}
        threading.Thread(target=self._watch, name="deadlines", daemon=True).start()

    def set(self, wait: object, due: float, give_up: Callback) -> None:
        self._due[wait] = due, give_up

    def cancel(self, wait: object) -> bool:
        """False if it has run out."""
        return self._due.pop(wait, None) is not None

    def expire(self, now: float) -> None:
        for wait, (due, _) in self._due.copy().items():
            if due <= now and (found := self._due.pop(wait, None)):
                found[1]()

    def _watch(self) -> None:
        while True:
            time.sleep(5)
            self.expire(time.monotonic())


class Incoming:
    """A request's body. `failed` is given a status and a message if it will never be whole."""

    def __init__(
        self, protocol: HTTPProtocol, deadlines: Deadlines, folder: Path, failed: Callable[[int, str], None]
    ) -> None:
        self.file = ScratchFile(folder, IN_MEMORY)
        self.size, self.whole = 0, False
        self._reader, self._deadlines, self._failed = protocol.reader(), deadlines, failed

    def receive(self, most: int, then: Callback) -> None:
        """Until it is whole, or has passed `most` bytes."""
        self._most, self._then, self._due = most, then, time.monotonic() + LONGEST_SILENCE
        self._read()

    def close(self) -> None:
        """The server hangs up on a body that was refused only when nothing refers to its reader."""
        del self._reader
        self._abort: Callback = lambda: None
        self.file.close()

    def _read(self) -> None:
        self._deadlines.set(self, self._due, self._too_slow)
        self._abort = self._reader.read(self._arrived, self._broken)

    def _arrived(self, data: bytes, last: bool) -> None:
        if not self._deadlines.cancel(self):
            return
        if not self._kept(data):
            self._failed(503, "The server's disk is full. It is safe to send the same thing again.")
            return
        self.size, self.whole = self.size + len(data), last
        self._due = min(self._due + len(data) / SLOWEST, time.monotonic() + LONGEST_SILENCE)
        if last or self.size > self._most:
            self._then()
        else:
            self._read()

    def _kept(self, data: bytes) -> bool:
        try:
            self.file.write(data)
            self.file.flush()
        except OSError:
            return False
        return True

    def _broken(self) -> None:
        if self._deadlines.cancel(self):
            self._failed(400, "The request broke off before its end. Nothing was done.")

    def _too_slow(self) -> None:
        self._abort()
        self._failed(
            408, "The request took too long to arrive. Nothing was done. Go back, and send it again."
        )


class Outgoing:
    """An answer's body. `failed` is called if the client leaves, or stops reading."""

    def __init__(
        self,
        protocol: HTTPProtocol,
        status: int,
        headers: list[tuple[str, str]],
        deadlines: Deadlines,
        failed: Callback,
    ) -> None:
        self._writer, self._deadlines, self._failed = protocol.writer(status, headers), deadlines, failed

    def send(self, piece: bytes, then: Callback) -> bool:
        """True if there was room for it. If not, `then` is called once there has been."""

        def taken() -> None:
            if self._deadlines.cancel(self):
                then()

        def lost() -> None:
            if self._deadlines.cancel(self):
                self.break_off()

        self._deadlines.set(self, time.monotonic() + LONGEST_STALL, self.break_off)
        return self._writer.write_bytes(piece, taken, lost) is None and self._deadlines.cancel(self)

    def finish(self) -> None:
        """The server ends the body when nothing refers to its writer."""
        del self._writer

    def break_off(self) -> None:
        """So that the client can't take a part for the whole."""
        self._writer.abort()
        self._failed()
