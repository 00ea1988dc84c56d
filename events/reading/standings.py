"""Sheets and conflict cards, drawn from the states that the workers replayed."""

from typing import Any

import sqlalchemy as sa
from msgspec import json

from events.errors import Missing
from events.projections.advance import replayed_state
from events.projections.record import RECORD, conflicts
from events.visit import Visit
from rules.audience import key
from rules.views import Card, Sheet


def replayed_sheet(visit: Visit, character: int) -> Sheet | None:
    """None where the sheet is hidden from this reader."""
    table = replayed_state(visit.con, visit.head, visit.builds[RECORD.name]).table
    if character not in table.characters:
        raise Missing
    if not visit.reader.sees(key("sheet", character)):
        return None
    return visit.system.sheet(visit.scene(table=table), character)


def conflict_cards(visit: Visit, before: int | None = None, most: int = 20) -> tuple[list[Card], int | None]:
    """Running and finished conflicts with ids below `before`, newest first, and the next `before`."""
    query = sa.select(conflicts.c.id, conflicts.c.state).where(conflicts.c.build == visit.build(RECORD))
    if before is not None:
        query = query.where(conflicts.c.id < before)
    rows = visit.con.execute(query.order_by(conflicts.c.id.desc()).limit(most + 1)).all()
    cards = [card for conflict, state in rows[:most] if (card := _card(visit, conflict, state))]
    return cards, rows[most - 1].id if len(rows) > most else None


def conflict_card(visit: Visit, conflict: int) -> Card:
    cards, _ = conflict_cards(visit, conflict + 1, 1)
    if not cards or cards[0].id != conflict:
        raise Missing
    return cards[0]


def _card(visit: Visit, conflict: int, state: bytes) -> Card | None:
    table: Any = visit.state.table
    if conflict not in table.conflict_ids():
        table = json.decode(state, type=type(table))
    return next((card for card in visit.system.cards(visit.scene(table=table)) if card.id == conflict), None)
