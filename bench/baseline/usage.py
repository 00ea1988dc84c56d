"""What the processes of a server have used, as Linux counts it."""

import ctypes
import time

import psutil

_libc = ctypes.CDLL(None)


class Usage:
    def __init__(self, pid: int) -> None:
        root = psutil.Process(pid)
        self._all = [root, *root.children(recursive=True)]
        # The worker is the one that gives way.
        self._web = [each for each in self._all if each.nice() == root.nice()]

    def cpu(self) -> float:
        return sum(map(_cpu, self._all))

    def web_cpu(self) -> float:
        return sum(map(_cpu, self._web))

    def memory(self) -> int:
        """The proportional set size, in which a page that processes share is counted once."""
        return sum(each.memory_full_info().pss for each in self._all)

    def await_rest(self) -> None:
        """Until the worker has done all that the requests left for it."""
        before = 0.0
        while (now := self.cpu()) - before > 0.04:
            before = now
            time.sleep(0.6)


def _cpu(process: psutil.Process) -> float:
    """psutil counts in hundredths of a second, which is longer than a request."""
    clock = ctypes.c_int()
    assert not _libc.clock_getcpuclockid(process.pid, ctypes.byref(clock)), "a process has ended"
    return time.clock_gettime(clock.value)
