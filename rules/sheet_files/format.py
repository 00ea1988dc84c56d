"""What a reader of one kind of file provides."""

from collections.abc import Callable

from msgspec import Struct

from rules.sheet_files.node import Node
from rules.sheet_files.sheet import OutsideSheet


class JsonFormat(Struct, frozen=True):
    """`title` completes "Rollbook reads …". `matches` never refuses, and `read` may."""

    title: str
    matches: Callable[[Node], bool]
    read: Callable[[Node], OutsideSheet]


class TextFormat(Struct, frozen=True):
    title: str
    matches: Callable[[str], bool]
    read: Callable[[str], OutsideSheet]
