"""Reading the wanted parts of a JSON file as they go by. The rest, such as contacts, is never built."""

from collections.abc import Collection, Iterator
from typing import Any, TextIO, TypeVar

import ijson
import msgspec

from events.transcripts.transcript import unreadable

DEEPEST = 64
LARGEST_PART = 8_000_000
END = "$"

_T = TypeVar("_T")
_Events = Iterator[tuple[str, Any]]


class _Metered:
    """The parser holds a whole string, and begins it afresh with each chunk, so it must be stopped early."""

    def __init__(self, file: TextIO) -> None:
        self.file, self.taken = file, 0

    def read(self, size: int) -> bytes:
        self.taken += size
        if self.taken > LARGEST_PART:
            raise unreadable(f"One message or value in this file has over {LARGEST_PART:,} characters.")
        return self.file.read(size).encode()


def parts(file: TextIO, wanted: Collection[str]) -> Iterator[tuple[str, Any]]:
    """Each value whose path is wanted, less its nulls. `*` is a list's item, and a last `$` is an end."""
    metered = _Metered(file)
    events: _Events = ijson.basic_parse(metered, use_float=True)
    above = {"", *(path[:at] for path in wanted for at, char in enumerate(path) if char == ".")}

    def walk(path: str, event: str, value: Any) -> Iterator[tuple[str, Any]]:
        metered.taken = 0
        stem = f"{path}." if path else ""
        if path in wanted:
            if event != "null":
                yield path, _built(events, event, value, 0)
        elif path not in above:
            _skip(events, event, metered)
        elif event in ("start_map", "start_array"):
            for inner, item in events:
                if inner in ("end_map", "end_array"):
                    break
                yield from (
                    walk(stem + item, *next(events)) if inner == "map_key" else walk(f"{stem}*", inner, item)
                )
            if stem + END in wanted:
                yield stem + END, None

    try:
        yield from walk("", *next(events))
        next(events, None)
    except ijson.JSONError as error:
        cut_off = "premature EOF" in str(error) or "Incomplete" in str(error)
        cause = "ends before its JSON does, so it was cut off" if cut_off else "has a fault in its JSON"
        raise unreadable(f"This file {cause}. Export it again.") from None


def shaped(value: Any, shape: type[_T], what: str) -> _T:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise unreadable(f"{what} isn't as it should be: {error}.") from None


def _built(events: _Events, event: str, value: Any, depth: int) -> Any:
    if event not in ("start_map", "start_array"):
        return value
    if depth == DEEPEST:
        raise unreadable(f"This file's JSON is nested more than {DEEPEST} deep.")
    members, items, key = {}, [], None
    for inner, item in events:
        if inner == "map_key":
            key = item
        elif inner == "end_map" or inner == "end_array":
            break
        elif inner != "null":
            if item is None:
                item = _built(events, inner, item, depth + 1)
            if key is None:
                items.append(item)
            else:
                members[key] = item
    return members if event == "start_map" else items


def _skip(events: _Events, event: str, metered: _Metered) -> None:
    depth = int(event.startswith("start"))
    while depth:
        inner, metered.taken = next(events)[0], 0
        depth += inner.startswith("start") - inner.startswith("end")
        if depth > DEEPEST:
            raise unreadable(f"This file's JSON is nested more than {DEEPEST} deep.")
