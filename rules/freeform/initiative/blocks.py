"""Who is up together: one seat, the allies who are next to each other in the order, or a whole side."""

from itertools import takewhile

from rules.freeform.initiative.order import Initiative, Seat
from rules.state import Table
from rules.table.house.switches import in_force, rule

BLOCKS, SIDES = "Allies in a row act together", "Each side acts together"
ORDER_RULES = (
    rule(
        BLOCKS,
        "Those who are next to each other in the order share a turn. Otherwise they go one at a time.",
    ),
    rule(
        SIDES,
        "The whole side with the best initiative goes first, and then the whole of the other.",
    ),
)


def side_of(table: Table, seat: Seat) -> bool:
    """Sides go by who is waited for: the players, or the GM."""
    return bool(table.characters[seat.characters[0]].player)


def block_from(table: Table, fight: Initiative, character: int) -> tuple[int, ...]:
    first, *later = fight.seats[fight.place(character) :]
    together = in_force(table, BLOCKS) or in_force(table, SIDES)
    allies = takewhile(lambda seat: together and side_of(table, seat) == side_of(table, first), later)
    return tuple(one for seat in (first, *allies) for one in seat.characters)


def by_side(table: Table, fight: Initiative, leader: Seat) -> tuple[Seat, ...]:
    """Its seats, with the leader's side first if the game plays by sides."""
    if not in_force(table, SIDES):
        return fight.seats
    return tuple(sorted(fight.seats, key=lambda seat: side_of(table, seat) != side_of(table, leader)))
