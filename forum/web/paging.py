"""Lists in the API whose items may be large. One comes whole, or with `skip` in pages counted in bytes."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Annotated, TypeVar, cast
from urllib.parse import urlencode

from flask import request
from msgspec import UNSET, Meta, Raw, Struct, UnsetType, json

from forum.web.downloads import download
from forum.web.limits.turns import move_to

T = TypeVar("T", bound=Struct)

PAGE_BYTES = 500_000


class PageQuery(Struct):
    skip: Annotated[int, Meta(ge=0, le=10**9)] | UnsetType = UNSET
    """Asks for one page, after this many items. Without it, the answer holds them all."""


def listed(kind: type[T], items: Iterable[Struct], query: PageQuery) -> T:
    """`kind` has the list and `next` as its fields. `items` are those after the ones to skip."""
    encoded = map(json.encode, items)
    page = list(_first_page(encoded))
    if (following := next(encoded, None)) is None:
        return kind(page, None)
    if query.skip is not UNSET:
        return kind(page, f"{request.base_url}?{urlencode({**request.args, 'skip': query.skip + len(page)})}")
    move_to("views")

    def write(file: IO[bytes]) -> None:
        front, _, back = json.encode(kind([], None)).partition(b"[]")
        file.write(front + b"[" + b",".join(page))
        for item in chain([following], encoded):
            file.write(b"," + item)
        file.write(b"]" + back)

    return cast(T, download(write, "application/json"))


def _first_page(encoded: Iterator[bytes]) -> Iterator[Raw]:
    room = PAGE_BYTES
    while room > 0 and (item := next(encoded, None)):
        room -= len(item)
        yield Raw(item)
