"""Child processes that share their parent's memory, are started again if they die, and never outlive it."""

import ctypes
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Any, Final

logger = logging.getLogger(__name__)

START_METHOD: Final = "fork" if sys.platform == "linux" else "spawn"
"""A forked child shares all that was loaded before it. macOS's own libraries don't survive a fork."""
PATIENCE = 10
"""Seconds that a process gets to finish its work after it is asked to stop."""
PAUSE = 1
"""Seconds before a child is started again."""

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def share_memory() -> None:
    """Call once all that the children need is loaded, with no thread running and no connection open."""
    gc.collect()
    gc.freeze()  # A collection writes to each object that it looks at, which would copy its page.
    libc = ctypes.CDLL(None)
    if hasattr(libc, "malloc_trim"):
        # Or glibc keeps a heap for each thread, with the 19 MiB of a password's hashing in each.
        for option, value in ((_M_ARENA_MAX, 1), (_M_MMAP_THRESHOLD, 2**19), (_M_TRIM_THRESHOLD, 2**20)):
            libc.mallopt(option, value)
        libc.malloc_trim(0)
    # The parent's threads only wait and log. A fork in the middle of a line would leave the stream locked.
    for handler in logging.root.handlers:
        os.register_at_fork(before=handler.acquire, after_in_parent=handler.release)


@contextmanager
def supervised(work: Callable[[int], None]) -> Iterator[None]:
    """Keeps `work` running in a child, in this process group. It is given this process's id."""
    stopping = threading.Event()

    def mind(child: BaseProcess | None) -> None:
        while True:
            if child:
                while child.is_alive() and not stopping.wait(0.2):
                    pass
                _stop(child)
            if stopping.wait(PAUSE):
                return
            if child:
                logger.warning("The worker ended with status %s, and is being started again.", child.exitcode)
            child = _start(work)

    # The first is forked before the server opens a socket, which it would otherwise hold for ever.
    thread = threading.Thread(target=mind, args=[_start(work)], name="minder")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def end_with(parent: int) -> None:
    """Stops this process once `parent` has gone, even if it was killed outright."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(PATIENCE)
        os._exit(1)

    # Ctrl-C reaches the whole group, and the parent passes it on. Of two signals at once, another thread can
    # take both, and leave the main one asleep.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    for each in (signal.SIGTERM, signal.SIGHUP):
        if callable(signal.getsignal(each)):  # The parent's handler, which a fork inherits.
            signal.signal(each, signal.SIG_DFL)
    threading.Thread(target=watch, name="orphan", daemon=True).start()


def _start(work: Callable[[int], None]) -> BaseProcess | None:
    context: Any = multiprocessing.get_context(START_METHOD)
    child: BaseProcess = context.Process(target=work, args=[os.getpid()])
    try:
        child.start()
    except OSError as error:
        # A machine that is short of memory may have enough in a moment.
        logger.warning("The worker can't be started, and will be tried again: %s", error)
        return None
    return child


def _stop(child: BaseProcess) -> None:
    child.terminate()
    child.join(PATIENCE)
    child.kill()
    child.join()
