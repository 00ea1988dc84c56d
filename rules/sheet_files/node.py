"""A place in a JSON file. Other programs leave out or null whatever is unset, so both read as empty."""

import re
from collections.abc import Iterator
from typing import NoReturn

from rules.names import plain, quoted
from rules.refusal import Refused

LONGEST_NAME = 80
LONGEST_LIST = 5_000
LARGEST_NUMBER = 10**15

_NUMBER = re.compile(r"[+-]?\d{1,15}(\.\d{1,20})?")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Node:
    """A value of the wrong kind is refused, by its path in the file."""

    __slots__ = ("path", "value")

    def __init__(self, value: object, path: str = "") -> None:
        self.value, self.path = value, path

    def __bool__(self) -> bool:
        return bool(self.value) and self.value != "0"

    def __getitem__(self, path: str) -> "Node":
        """`path` is a field, or several with dots between them."""
        node = self
        for field in path.split("."):
            node = Node(node._object().get(field), f"{node.path}.{field}" if node.path else field)
        return node

    def __iter__(self) -> Iterator["Node"]:
        items = self.value or []
        if not isinstance(items, list):
            self.refuse("a list")
        if len(items) > LONGEST_LIST:
            self.refuse(f"a list of at most {LONGEST_LIST:,} things")
        return (Node(item, f"{self.path}[{place}]") for place, item in enumerate(items) if item is not None)

    def at(self, place: int) -> "Node":
        path = f"{self.path}[{place}]"
        return next((item for item in self if item.path == path), Node(None, path))

    def fields(self) -> dict[str, "Node"]:
        if len(found := self._object()) > LONGEST_LIST:
            self.refuse(f"an object of at most {LONGEST_LIST:,} fields")
        return {name: Node(value, f"{self.path}.{name}") for name, value in found.items()}

    def has(self, *fields: str) -> bool:
        """Whether this is an object with all of `fields`. It never refuses."""
        return isinstance(self.value, dict) and all(field in self.value for field in fields)

    @property
    def unset(self) -> bool:
        return self.value is None or self.value == ""

    def flag(self) -> bool:
        if self.value not in (None, "", True, False):
            self.refuse("true or false")
        return bool(self.value)

    def text(self, longest: int = LONGEST_NAME) -> str:
        """One line, cut to `longest` characters."""
        if isinstance(self.value, dict | list):
            self.refuse("text")
        text = "" if self.value is None else str(self.value)
        return " ".join(_UNPRINTABLE.sub(" ", text[: longest * 10]).split())[:longest]

    def number(self, default: float | None = None) -> float:
        """Without a `default`, the number has to be there."""
        value = self.value
        if self.unset and default is not None:
            return default
        if isinstance(value, str) and _NUMBER.fullmatch(digits := plain(value[:40]).strip()):
            value = float(digits)
        if not isinstance(value, int | float) or abs(value) > LARGEST_NUMBER:
            self.refuse("a number")
        return float(value)

    def whole(self, default: int | None = None) -> int:
        if not (number := float(self.number(default))).is_integer():
            self.refuse("a whole number")
        return int(number)

    def within(self, least: int, most: int, default: int | None = None) -> int:
        if not least <= (number := self.whole(default)) <= most:
            self.refuse(f"from {least:,} to {most:,}")
        return number

    def refuse(self, wanted: str) -> NoReturn:
        place = quoted(self.path[-60:]) if self.path else "the top"
        if self.unset:
            raise Refused(f"This file has nothing at {place}, which should be {wanted}.")
        raise Refused(f"In this file, {place} should be {wanted}.")

    def _object(self) -> dict[str, object]:
        found = self.value or {}
        if not isinstance(found, dict):
            self.refuse("an object")
        return found
