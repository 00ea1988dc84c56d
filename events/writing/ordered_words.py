"""A deadline's post is logged under a GM, but repeats the words of whoever left its standing orders."""

from collections.abc import Collection

from events.log.event import Event
from events.log.parts import Facts, Planned, Posted, Texts, first_text_id
from events.writing.erasure import PartPosition, prose_of
from rules.table.turns.orders import OrdersChanged
from rules.texts import TextId


def orders_left_in(event: Event) -> set[tuple[str, ...]]:
    """The character and the verb of each, as `Wait.overdue_tag` writes them."""
    facts = (fact for part in event.all(Facts) for fact in part.facts if isinstance(fact, OrdersChanged))
    return {(str(fact.character), fact.orders[-1].verb) for fact in facts if fact.orders and not fact.failed}


class OrderedWords:
    """Finds the repeats of the orders that are being erased. Events must come in order."""

    def __init__(self) -> None:
        self._erasing: set[tuple[str, ...]] = set()

    def note(self, event: Event, *, erasing: bool) -> None:
        """An order takes the place of the last with its character and its verb."""
        left = orders_left_in(event)
        self._erasing = self._erasing | left if erasing else self._erasing - left

    def repeats_in(self, event: Event, in_play: Collection[TextId]) -> list[PartPosition]:
        """In the order to erase them: a tag goes after its other texts, which are found by it."""
        posted = event.one(Posted)
        if not (posted and posted.overdue):
            return []
        typed = {text_id: text for part in event.all(Texts) for text_id, text in part.texts.items()}
        found, tag = set(), ""
        # A tag's texts follow its plan, and the first of them is the tag.
        for number, part in enumerate(event.parts):
            if isinstance(part, Planned):
                tag = typed.get(first_text_id(event.position, part.tag), "")
            elif isinstance(part, Texts) and tuple(tag.split()[1:3]) in self._erasing:
                found.add(number)
        return [place for place in prose_of(event, in_play) if place[1] in found][::-1]
