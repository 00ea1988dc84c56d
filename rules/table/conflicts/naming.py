"""What the game's own rulebook calls a conflict."""

from rules.table.rulebook import book_of
from rules.table.state import Table


def noun(state: Table) -> str:
    return book_of(state).conflict_noun


def numbered(state: Table, number: int) -> str:
    """Such as `contest #3`."""
    return f"{noun(state)} #{number}"


def exchange_noun(state: Table) -> str:
    return book_of(state).exchange_noun
