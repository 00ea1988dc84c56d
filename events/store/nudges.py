"""Wakes a waiting thread, in this process or in any that is forked from it."""

import os
import select
import weakref
from contextlib import suppress


class Nudges:
    """Only a hint to look again. Unlike a lock, it leaves nothing held by a process that is killed."""

    def __init__(self) -> None:
        self._heard, self._sent = ends = os.pipe()
        for end in ends:
            os.set_blocking(end, False)
            weakref.finalize(self, os.close, end).atexit = False

    def send(self) -> None:
        with suppress(BlockingIOError):  # The pipe is full of nudges that nobody waited for.
            os.write(self._sent, b".")

    def wait(self, seconds: float) -> None:
        """Returns at once if a nudge has been sent since anyone last waited."""
        pipe = select.poll()
        pipe.register(self._heard, select.POLLIN)
        if pipe.poll(seconds * 1000):
            with suppress(BlockingIOError):  # Another took it.
                os.read(self._heard, 2**16)
