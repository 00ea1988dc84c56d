"""A deadline's post is logged under a GM, but repeats the words of whoever left its standing orders."""

import re
from collections.abc import Callable, Collection, Iterator

import sqlalchemy as sa

from events.game.state import State
from events.log.event import Event
from events.log.parts import Planned, Posted, Texts, first_text_id, position_of
from events.store.log import Head
from events.store.states import state_at
from events.writing.erasure import PartPosition, prose_of
from rules.audience import Audience
from rules.state import Table
from rules.table.turns.state import ORDERS, orders_of
from rules.texts import NO_TEXT, TextId

_OVERDUE = re.compile(r"overdue (?P<character>\d+)(?: (?P<verb>\w+))?(?: #(?P<card>\d+))?")
"""As `Wait.overdue_tag` writes it. Release 0.2.0 named no verb in a conflict, and no card in initiative."""


class OrderedWords:
    """Matches orders, known by their texts, with the posts that carried them out. It is quickest in order."""

    def __init__(self, head: Head) -> None:
        self._head, self._state = head, head.codec.start

    def left_in(self, con: sa.Connection, event: Event) -> set[TextId]:
        held = ORDERS.each(self._state_at(con, event.position + 1).table)
        texts = (order.text for waits in held for orders in waits.values() for order in orders)
        return {text for text in texts if position_of(text) == event.position}

    def quoted_in(self, con: sa.Connection, event: Event) -> list[tuple[TextId, Audience]]:
        """Those from which it took words, such as a label, and who may read them. Tags are the site's."""
        tags = {first_text_id(event.position, planned.tag) for planned in event.all(Planned)}
        return [
            (order, part.to) for _, part, order in self._carried_out(con, event) if part.texts.keys() - tags
        ]

    def repeats_in(
        self, con: sa.Connection, event: Event, wanted: Callable[[TextId], bool], in_play: Collection[TextId]
    ) -> list[PartPosition]:
        """In the order to erase them: a tag goes after its other texts, which are found by it."""
        found = {number for number, _, order in self._carried_out(con, event) if wanted(order)}
        return [place for place in prose_of(event, in_play) if place[1] in found][::-1] if found else []

    def _carried_out(self, con: sa.Connection, event: Event) -> Iterator[tuple[int, Texts, TextId]]:
        """Each part that came from an order, after its number and before that order."""
        posted = event.one(Posted)
        if not (posted and posted.overdue):
            return
        typed = {text_id: text for part in event.all(Texts) for text_id, text in part.texts.items()}
        table, order = self._state_at(con, event.position).table, NO_TEXT
        # A tag's texts follow its plan, and the first of them is the tag.
        for number, part in enumerate(event.parts):
            if isinstance(part, Planned):
                tag = _OVERDUE.search(typed.get(first_text_id(event.position, part.tag), ""))
                order = _order_named(table, tag, outdated=part.outdated) if tag else NO_TEXT
            elif order and isinstance(part, Texts):
                yield number, part, order

    def _state_at(self, con: sa.Connection, size: int) -> State:
        self._state = state_at(con, self._head, size, self._state if self._state.size <= size else None)
        return self._state


def _order_named(table: Table, tag: re.Match[str], *, outdated: bool) -> TextId:
    waits = (wait for wait in table.system.waits(table) if tag["card"] in (None, str(wait.card)))
    orders = (order for wait in waits for order in orders_of(table, wait, int(tag["character"])))
    only_one = outdated and tag["card"]
    return next((order.text for order in orders if only_one or order.verb == tag["verb"]), NO_TEXT)
