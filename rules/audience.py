"""Audiences: fixed labels that say who may read something, resolved against today's game.

A label is clauses joined by `&`, and a clause is keys joined by `|`. A reader needs one key of every clause.
GMs are in every audience.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

Audience = str
KeyKind = Literal[
    "member",  # that member
    "character",  # whoever plays that character
    "sheet",  # whoever plays it, and everyone once its sheet is shown
    "seal",  # everyone, once that seal is lifted
    "roll",  # everyone, once that roll is revealed
    "thread",  # whoever may read that thread
    "post",  # everyone, until that post is deleted
]

TABLE: Audience = "table"
GMS: Audience = "gms"


def key(kind: KeyKind, number: int) -> Audience:
    return f"{kind}:{number}"


def both(*audiences: Audience) -> Audience:
    """Those who are in all of `audiences`."""
    clauses = (clause for audience in audiences for clause in audience.split("&") if clause != TABLE)
    return "&".join(dict.fromkeys(clauses)) or TABLE


def either(audience: Audience, *keys: Audience) -> Audience:
    """`audience`, and also the holders of any of `keys`."""
    if audience == TABLE:
        return TABLE
    return "&".join("|".join(dict.fromkeys([*clause.split("|"), *keys])) for clause in audience.split("&"))


def admits(audience: Audience, holds: Callable[[str, int], bool]) -> bool:
    """Whether someone who isn't a GM is in `audience`. `table` and `gms` are asked for with the number 0."""
    return all(any(holds(kind, number) for kind, number in clause) for clause in _clauses(audience))


@lru_cache(maxsize=8192)
def _clauses(audience: Audience) -> tuple[tuple[tuple[str, int], ...], ...]:
    return tuple(
        tuple((kind, int(number or 0)) for kind, _, number in (k.partition(":") for k in clause.split("|")))
        for clause in audience.split("&")
    )
