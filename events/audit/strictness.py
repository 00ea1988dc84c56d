"""Finds JSON that says more than was decoded from it. Only text that isn't in our own spelling comes here."""

import json
from typing import Any

from msgspec import Struct


def parse_once(text: str | bytes) -> Any:
    """Raises ValueError for a field that is given twice, since readers disagree on which one counts."""
    return json.loads(text, object_pairs_hook=_fields)


def require_known(given: Any, decoded: Any) -> None:
    """Raises ValueError for anything in `given` that has no place in `decoded`."""
    if isinstance(decoded, Struct):
        names = decoded.__struct_fields__
        if isinstance(given, list) and len(given) > len(names):
            raise ValueError("a list is too long")
        for name, value in given.items() if isinstance(given, dict) else zip(names, given, strict=False):
            if name in names:
                require_known(value, getattr(decoded, name))
            elif name != decoded.__struct_config__.tag_field:
                raise ValueError(f"the field {name[:40]!r} is unknown")
    elif isinstance(decoded, dict):
        require_known(list(given.values()), list(decoded.values()))
    elif isinstance(decoded, list | tuple):
        for pair in zip(given, decoded, strict=True):
            require_known(*pair)


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a field is given twice")
    return fields
