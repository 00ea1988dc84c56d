"""A bounded cache that threads can share without a lock."""

from collections.abc import Callable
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
