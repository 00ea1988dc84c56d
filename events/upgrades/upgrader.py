"""Turns an old command, step or fact, as decoded JSON, into today's.

A type whose tag is still in use is unchanged. For any other there is a method that is named after it, such as
`fact_sheet_changed`. Each system has a subclass of `TableUpgrader`, in the file that has its key.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec import Struct, convert

from rules.audience import Audience
from rules.moves import Command, Entry, Fact, Source, Step
from rules.state import Table
from rules.stored import StoredTypes
from rules.texts import NO_TEXT, TextId

Old = dict[str, Any]

Teller = Callable[[Table, Table], Entry | None]
"""Words a fact as its release did, given the tables before and after it."""


class Place(NamedTuple):
    """Where an old fact is in its log."""

    position: int
    tag: int
    to: Audience

    @property
    def mark(self) -> int:
        """Stands for the tag's roll, whose number an old fact doesn't hold."""
        return -(self.position << 10 | self.tag) - 1


class Worded(NamedTuple):
    """A fact that isn't to be told in today's words. With no `teller`, it isn't told at all."""

    fact: Fact
    teller: Teller | None = None


def modifiers_in(traits: Iterable[list[Any]]) -> tuple[Source, ...]:
    return tuple(Source(name, value) for kind, name, value, *_ in traits if kind == "modifier")


def told(fact: Fact, text: str, character: int = 0, conflict: int = 0, **marks: Any) -> Worded:
    """With the sentence that was stored, if one was."""
    entry = Entry(text, character, conflict, **marks) if text else None
    return Worded(fact, lambda before, after: entry)


def last_text(phrase: str) -> TextId:
    """The label or reason with which a stored sentence ends."""
    found = re.search(r": \{(\d+)\}$", phrase)
    return int(found[1]) if found else NO_TEXT


class Upgrader:
    def __init__(self, types: StoredTypes) -> None:
        self._types = types

    def command(self, old: Old) -> Command:
        upgraded: Command = self._upgrade("command", Command, old)
        return upgraded

    def step(self, old: Old) -> Step:
        upgraded: Step = self._upgrade("step", Step, old)
        return upgraded

    def facts(self, old: Old, at: Place) -> list[Worded | Fact]:
        """A method may give one, or a list."""
        upgraded = self._upgrade("fact", Fact, old, at)
        return upgraded if isinstance(upgraded, list) else [upgraded]

    def _upgrade(self, family: str, base: type[Struct], old: Old, *more: Place) -> Any:
        name, _, version = old[family].partition("/")
        method = getattr(self, f"{family}_{name.replace('-', '_')}", None)
        if version != "1":
            raise ValueError(f"no earlier release wrote a {old[family]}")
        return method(old, *more) if method else convert(old, self._types.union(base))
