"""Sheets and conflict cards, drawn from the states that the workers replayed."""

import sqlalchemy as sa

from events.errors import Missing
from events.game.codec import table_in
from events.projections.builds import builds
from events.projections.record import RECORD, conflicts
from events.view import GameView
from rules.audience import key
from rules.views import Card, Sheet


def replayed_sheet(view: GameView, character: int) -> Sheet | None:
    """None where the sheet is hidden from this reader."""
    saved = view.con.execute(sa.select(builds.c.state).where(builds.c.id == view.build(RECORD))).scalar_one()
    table = view.head.codec.table_to_read(table_in(saved))
    if character not in table.characters or character not in view.characters:
        raise Missing
    if not view.reader.sees(key("sheet", character)):
        return None
    return view.system.sheet(view.scene(table=table), character)


def conflict_cards(
    view: GameView, before: int | None = None, most: int = 20
) -> tuple[list[Card], int | None]:
    """Running and finished conflicts with ids below `before`, newest first, and the next `before`."""
    query = sa.select(conflicts.c.id, conflicts.c.state).where(conflicts.c.build == view.build(RECORD))
    if before is not None:
        query = query.where(conflicts.c.id < before)
    rows = view.con.execute(query.order_by(conflicts.c.id.desc()).limit(most + 1)).all()
    cards = [card for conflict, state in rows[:most] if (card := _card(view, conflict, state))]
    return cards, rows[most - 1].id if len(rows) > most else None


def conflict_card(view: GameView, conflict: int) -> Card:
    cards, _ = conflict_cards(view, conflict + 1, 1)
    if not cards or cards[0].id != conflict:
        raise Missing
    return cards[0]


def _card(view: GameView, conflict: int, state: bytes) -> Card | None:
    table = view.state.table
    if conflict not in view.system.card_ids(table):
        table = view.head.codec.table_to_read(state)
    scene = view.scene(table=table)
    scene.only_card = conflict
    return next((card for card in view.system.cards(scene) if card.id == conflict), None)
