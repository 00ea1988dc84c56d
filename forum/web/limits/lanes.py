"""Shares a process's threads out between the people who ask for them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable

Job = Callable[[], None]


class Lane:
    """A few threads. Each person has one job running at most, and then goes to the back of the line."""

    def __init__(self, name: str, threads: int) -> None:
        self._name, self._unstarted, self._idle = name, threads, 0
        self._changed = threading.Condition()
        self._jobs: dict[Hashable, deque[Job]] = {}
        """Of everyone who is in line or being served."""
        self._line: deque[Hashable] = deque()

    def add(self, who: Hashable, job: Job) -> None:
        """`job` must not raise."""
        with self._changed:
            if who in self._jobs:
                self._jobs[who].append(job)
                return
            self._jobs[who] = deque([job])
            self._line.append(who)
            if len(self._line) > self._idle and self._unstarted:
                self._unstarted -= 1
                threading.Thread(target=self._serve, name=self._name, daemon=True).start()
            self._changed.notify()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._idle += 1
                self._changed.wait_for(lambda: self._line)
                self._idle -= 1
                who = self._line.popleft()
            self._jobs[who].popleft()()
            with self._changed:
                if self._jobs[who]:
                    self._line.append(who)
                else:
                    del self._jobs[who]


class Shares:
    """Lets each person have `most` of the threads that ordinary requests run on."""

    def __init__(self, most: int, quick: float) -> None:
        self._most, self._quick = most, quick
        self._changed = threading.Condition()
        self._began: dict[str, list[float]] = {}

    def take(self, who: str) -> float | None:
        """What to give back, or None if they have their share. Requests that may yet be quick are awaited."""
        with self._changed:
            while len(running := self._began.setdefault(who, [])) >= self._most:
                if (left := running[0] + self._quick - time.monotonic()) <= 0:
                    return None
                self._changed.wait(left)
            running.append(began := time.monotonic())
            return began

    def give_back(self, who: str, began: float) -> None:
        with self._changed:
            self._began[who].remove(began)
            if not self._began[who]:
                del self._began[who]
            self._changed.notify_all()


class SingleFile:
    """Runs jobs one after another, on the thread that is already at work, whose caches are warm.

    Nobody waits behind a job that has run for `quick` seconds, or for longer than that.
    """

    def __init__(self, quick: float) -> None:
        self._quick, self._lock = quick, threading.Lock()
        self._waiting: deque[Job] = deque()
        self._began: float | None = None
        """When the job that is running did."""

    def run(self, job: Job) -> None:
        """`job` must not raise."""
        with self._lock:
            if (began := self._began) is None:
                self._began = time.monotonic()
            else:
                self._waiting.append(job)
        if began is None:
            job()
            while waiting := self._next():
                waiting()
        else:
            # Waking this thread when its job is taken would interrupt the one that took it.
            time.sleep(max(began + self._quick - time.monotonic(), 0))
            if self._take_back(job):
                job()

    def _next(self) -> Job | None:
        with self._lock:
            self._began = time.monotonic() if self._waiting else None
            return self._waiting.popleft() if self._waiting else None

    def _take_back(self, job: Job) -> bool:
        with self._lock:
            if is_left := job in self._waiting:
                self._waiting.remove(job)
            return is_left
