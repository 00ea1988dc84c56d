"""Finds a roll in the log by its number."""

import sqlalchemy as sa

from events.errors import Missing
from events.game.rolls import LoggedRoll, as_past, roll_in
from events.store.log import Head, find_closing, find_declaration, read_event
from rules.scene import PastRoll


def logged_roll(con: sa.Connection, head: Head, rolls: int, number: int) -> LoggedRoll:
    """`rolls` is how many numbers the game has given out."""
    position = find_declaration(con, head.id, number) if 1 <= number <= rolls else None
    if position is None:
        raise Missing
    declared = read_event(con, head, position)
    closing = find_closing(con, head.id, position)
    closed = None if closing is None else read_event(con, head, closing)
    return roll_in(declared, closed, number)


def past_roll(con: sa.Connection, head: Head, rolls: int, number: int) -> PastRoll | None:
    try:
        return as_past(logged_roll(con, head, rolls, number), number)
    except Missing:
        return None
