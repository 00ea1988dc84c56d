"""Bounded caches that threads can share, and read without a lock."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memory(Generic[K, V]):
    """Holds about twice `size` in weight. What goes unused while `size` of others arrive is forgotten."""

    def __init__(self, size: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        self._size, self._weigh, self._weight = size, weigh, 0
        self._young: dict[K, V] = {}
        self._old: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        value = self._young.get(key)
        if value is None and (value := self._old.get(key)) is not None:
            self.put(key, value)
        return value

    def put(self, key: K, value: V) -> None:
        if self._weight >= self._size:
            self._old, self._young, self._weight = self._young, {}, 0
        if key not in self._young:
            self._weight += self._weigh(value)
        self._young[key] = value

    def recall(self, key: K, make: Callable[[], V]) -> V:
        if (value := self.get(key)) is None:
            self.put(key, value := make())
        return value


class FifoMemory(Generic[K, V]):
    """Holds `size` in weight at most, and forgets the oldest first, however often it is used."""

    def __init__(self, size: int, weigh: Callable[[V], int]) -> None:
        self._size, self._weigh, self._weight = size, weigh, 0
        self._held: OrderedDict[K, V] = OrderedDict()
        self._putting = Lock()

    def get(self, key: K) -> V | None:
        return self._held.get(key)

    def put(self, key: K, value: V) -> None:
        """A key that is there keeps its value."""
        with self._putting:
            if key not in self._held:
                self._held[key] = value
                self._weight += self._weigh(value)
            while self._weight > self._size:
                self._weight -= self._weigh(self._held.popitem(last=False)[1])
