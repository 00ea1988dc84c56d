"""A deadline's post is logged under a GM, but repeats the words of whoever left its standing orders."""

import re
from collections.abc import Collection, Container, Iterator

import sqlalchemy as sa

from events.game.state import State
from events.log.event import Event
from events.log.parts import Planned, Posted, Texts, first_text_id, position_of
from events.store.log import Head, read_event
from events.store.states import state_at
from events.writing.erasure import PartPosition, prose_of
from rules.state import Table
from rules.table.turns.state import ORDERS, orders_of
from rules.texts import NO_TEXT, TextId

_OVERDUE = re.compile(r"overdue (?P<character>\d+)(?: (?P<verb>\w+))?(?: #(?P<card>\d+))?")
"""As `Wait.overdue_tag` writes it. Release 0.2.0 named no verb in a conflict, and no card in initiative."""


class OrderedWords:
    """Matches orders with the posts that carried them out. It is quickest when events come in order."""

    def __init__(self, head: Head) -> None:
        self._head, self._state = head, head.codec.start

    def are_left_in(self, con: sa.Connection, event: Event) -> bool:
        held = ORDERS.each(self._state_at(con, event.position + 1).table)
        texts = (order.text for waits in held for orders in waits.values() for order in orders)
        return event.position in map(position_of, texts)

    def repeats_in(
        self, con: sa.Connection, event: Event, left_at: Container[int], in_play: Collection[TextId]
    ) -> list[PartPosition]:
        """Of the orders left by those events. A tag comes after its other texts, which are found by it."""
        found = {number for number, words in self._sources(con, event) if position_of(words) in left_at}
        return [place for place in prose_of(event, in_play) if place[1] in found][::-1]

    def behind(self, con: sa.Connection, event: Event) -> Iterator[PartPosition]:
        """Where the orders that the event carried out keep their words."""
        for words in dict.fromkeys(words for _, words in self._sources(con, event)):
            left = read_event(con, self._head, position_of(words))
            for number, part in enumerate(left.parts):
                if isinstance(part, Texts) and words in part.texts:
                    yield left.position, number

    def _sources(self, con: sa.Connection, event: Event) -> Iterator[tuple[int, TextId]]:
        """The number of each part that repeats an order, and that order's words."""
        posted = event.one(Posted)
        if not (posted and posted.overdue):
            return
        typed = {text_id: text for part in event.all(Texts) for text_id, text in part.texts.items()}
        table, words = self._state_at(con, event.position).table, NO_TEXT
        # A tag's texts follow its plan, and the first of them is the tag.
        for number, part in enumerate(event.parts):
            if isinstance(part, Planned):
                tag = _OVERDUE.search(typed.get(first_text_id(event.position, part.tag), ""))
                words = _words_of(table, tag, outdated=part.outdated) if tag else NO_TEXT
            elif words and isinstance(part, Texts):
                yield number, words

    def _state_at(self, con: sa.Connection, size: int) -> State:
        self._state = state_at(con, self._head, size, self._state if self._state.size <= size else None)
        return self._state


def _words_of(table: Table, tag: re.Match[str], *, outdated: bool) -> TextId:
    waits = (wait for wait in table.system.waits(table) if tag["card"] in (None, str(wait.card)))
    orders = (order for wait in waits for order in orders_of(table, wait, int(tag["character"])))
    only_one = outdated and tag["card"]
    return next((order.text for order in orders if only_one or order.verb == tag["verb"]), NO_TEXT)
