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
    "name",  # those before whom an NPC has appeared under that name
    "npc",  # those who know that NPC by its present name
    "seal",  # everyone, once that seal is lifted
    "roll",  # everyone, once that roll is revealed
    "thread",  # whoever may read that thread
    "page",  # whoever may read that page of the wiki
    "post",  # everyone, until that post is deleted
]

TABLE: Audience = "table"
GMS: Audience = "gms"


def key(kind: KeyKind, number: int) -> Audience:
    return f"{kind}:{number}"


@lru_cache(maxsize=1024)
def both(*audiences: Audience) -> Audience:
    """Those who are in all of `audiences`."""
    clauses = dict.fromkeys("&".join(audiences).split("&"))
    clauses.pop(TABLE, None)
    return "&".join(clauses) or TABLE


def either(audience: Audience, *keys: Audience) -> Audience:
    """`audience`, and also the holders of any of `keys`."""
    if audience == TABLE:
        return TABLE
    clauses = audience.split("&")
    for index, clause in enumerate(clauses):
        clauses[index] = "|".join(dict.fromkeys([*clause.split("|"), *keys]))
    return "&".join(clauses)


def admits(audience: Audience, holds: Callable[[str, int], bool]) -> bool:
    """Whether someone who isn't a GM is in `audience`. `table` and `gms` are asked for with the number 0."""
    for clause in audience.split("&"):
        for each in clause.split("|"):
            kind, _, number = each.partition(":")
            if holds(kind, int(number or 0)):
                break
        else:
            return False
    return True
