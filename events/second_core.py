"""Gives part of a command's work to another process. Whatever that fails to do, the command does itself."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")

WORTH_SHARING = 4000
"""Events. Fewer are done before another process has started."""


def is_worth_sharing(events: int) -> bool:
    return events >= WORTH_SHARING and (os.cpu_count() or 1) > 1


def collect_seldom() -> None:
    """For a process that reads a whole log, which makes millions of objects and hardly any cycles."""
    gc.freeze()
    gc.set_threshold(50_000)


@contextmanager
def meanwhile(job: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Gives a way to wait for the job's result, which is None if it failed. Job and result must pickle.

    The process never outlives the block, nor this one.
    """
    # A fork would inherit open databases, and the locks that other threads hold.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(job, theirs), daemon=True)

    def result() -> T | None:
        with suppress(EOFError):
            done: T = ours.recv()
            return done
        return None

    with ours:
        with theirs, suppress(OSError):
            process.start()
        try:
            yield result
        finally:
            if process.is_alive():
                process.kill()
                process.join()


def _run(job: Callable[[], object], parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()
    with suppress(Exception):  # The parent meets the same trouble, and reports it.
        parent.send(job())


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
